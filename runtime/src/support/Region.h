// The bytes of a caller's buffer that a call touches.

#ifndef WARPFOLD_RUNTIME_SUPPORT_REGION_H
#define WARPFOLD_RUNTIME_SUPPORT_REGION_H

#include "support/Failure.h"

#include <algorithm>

namespace warpfold::runtime {

inline uint64_t addressOf(const void *pointer) {
  return reinterpret_cast<uintptr_t>(pointer);
}

struct Region {
  uint64_t begin = 0;
  uint64_t end = 0;

  std::byte *data() const { return reinterpret_cast<std::byte *>(begin); }
  size_t bytes() const { return end - begin; }
  wf_span span() const { return {data(), bytes()}; }

  bool overlaps(Region other) const {
    return std::max(begin, other.begin) < std::min(end, other.end);
  }
};

/// The first `bytes` of `buffer`, which must have them, aligned to a power of
/// two. Any buffer has 0 bytes.
inline Region claim(wf_span buffer, uint64_t bytes, uint64_t alignment,
                    std::string_view user) {
  if (bytes == 0)
    return {};
  uint64_t begin = addressOf(buffer.data);
  if (begin == 0)
    refuse(user, " needs ", bytes, " bytes, but its buffer is null");
  if (buffer.bytes < bytes)
    refuse(user, " needs ", bytes, " bytes, but its buffer has ", buffer.bytes);
  if (uint64_t excess = begin & (alignment - 1))
    refuse(user, " must be aligned to ", alignment,
           " bytes, but its address is off by ", excess);
  if (begin + bytes < begin)
    refuse(user, " needs ", bytes, " bytes, which pass the end of memory");
  return {begin, begin + bytes};
}

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_SUPPORT_REGION_H
