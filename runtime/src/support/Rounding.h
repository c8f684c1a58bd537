// Rounds counts, which are never negative, upward.

#ifndef WARPFOLD_RUNTIME_SUPPORT_ROUNDING_H
#define WARPFOLD_RUNTIME_SUPPORT_ROUNDING_H

#include <cstdint>

namespace warpfold::runtime {

constexpr int64_t ceilDiv(int64_t count, int64_t unit) {
  return count / unit + (count % unit != 0);
}

constexpr int64_t roundUp(int64_t count, int64_t unit) {
  return ceilDiv(count, unit) * unit;
}

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_SUPPORT_ROUNDING_H
