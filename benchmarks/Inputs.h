// Random dense inputs that no contestant finds in the cache.

#ifndef WARPFOLD_BENCHMARKS_INPUTS_H
#define WARPFOLD_BENCHMARKS_INPUTS_H

#include "Cuda.h"

#include <algorithm>

namespace warpfold::bench {

/// The same in every run. Uniform in [0, 1] for `__nv_bfloat16`, `float`,
/// `double` and the parts of a `Complex`, and over all values for `int8_t`.
template <typename T>
DeviceArray<T> randomArray(int64_t size, uint64_t seed);

/// Several times the L2 cache of any GPU.
inline constexpr int64_t bytesPastCache = int64_t(512) << 20;

/// Vectors of one length, for successive calls to rotate through.
template <typename T>
class InputPool {
public:
  explicit InputPool(int64_t length, uint64_t seed = 1)
      : length(length),
        stride((length + alignment - 1) / alignment * alignment),
        count(std::max<int64_t>(bytesPastCache / (stride * sizeof(T)), 1)),
        elements(randomArray<T>(count * stride, seed)) {}

  T *data(int64_t call) const {
    return elements.data() + call % count * stride;
  }

  wf_span span(int64_t call) const { return {data(call), length * sizeof(T)}; }

private:
  /// In elements: each vector starts as aligned as an allocation does.
  static constexpr int64_t alignment = 256 / sizeof(T);

  int64_t length;
  int64_t stride;
  int64_t count;
  DeviceArray<T> elements;
};

/// Displaces what the L2 cache holds. It only reads, so it leaves no lines that
/// the next kernel would have to write back.
class CacheEvictor {
public:
  void operator()(cudaStream_t stream) const;

private:
  DeviceArray<char> ballast{bytesPastCache};
};

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_INPUTS_H
