// Runs an action when a scope ends, however it ends.

#ifndef WARPFOLD_RUNTIME_SUPPORT_SCOPEEXIT_H
#define WARPFOLD_RUNTIME_SUPPORT_SCOPEEXIT_H

namespace warpfold::runtime {

template <typename Action>
class ScopeExit {
public:
  explicit ScopeExit(Action action) : action(action) {}
  ScopeExit(const ScopeExit &) = delete;
  ~ScopeExit() { action(); }

private:
  Action action;
};

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_SUPPORT_SCOPEEXIT_H
