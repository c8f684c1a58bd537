// The floating-point mode in which the host computes every result.

#ifndef WARPFOLD_RUNTIME_FORMAT_FLOATMODE_H
#define WARPFOLD_RUNTIME_FORMAT_FLOATMODE_H

#include <cfenv>

namespace warpfold::format {

/// While it lives, its thread rounds to nearest and keeps subnormals.
class DefaultFloatMode {
public:
  DefaultFloatMode() {
    std::fegetenv(&callers);
    std::fesetenv(FE_DFL_ENV);
  }
  DefaultFloatMode(const DefaultFloatMode &) = delete;
  ~DefaultFloatMode() { std::fesetenv(&callers); }

private:
  std::fenv_t callers;
};

} // namespace warpfold::format

#endif // WARPFOLD_RUNTIME_FORMAT_FLOATMODE_H
