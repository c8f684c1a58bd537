// The peers `cub` and `cub-gpu-to-gpu`.

#ifndef WARPFOLD_BENCHMARKS_CUB_H
#define WARPFOLD_BENCHMARKS_CUB_H

#include "Cuda.h"

#include <functional>

namespace warpfold::bench {

/// cub::DeviceReduce::Sum, with its scratch allocated ahead.
class CubSum {
public:
  CubSum(int length, cudaStream_t stream);
  void operator()(const float *x, float *sum) const;

private:
  int length;
  cudaStream_t stream;
  DeviceArray<char> scratch;
};

using VectorSum = std::function<void(const float *x, int length, float *sum)>;

/// The sum that has the same bits on every GPU, with its scratch allocated
/// ahead. Null if CUB is older than 3.1, which brought that mode.
VectorSum cubGpuToGpuSum(cudaStream_t stream);

/// cub::DeviceSegmentedReduce::Sum, with its scratch allocated ahead.
class CubSegmentSums {
public:
  CubSegmentSums(const DeviceArray<int32_t> &offsets, cudaStream_t stream);
  void operator()(const float *x, float *sums) const;

private:
  void invoke(void *storage, size_t &bytes, const float *x, float *sums) const;

  DeviceArray<int32_t> offsets;
  cudaStream_t stream;
  DeviceArray<char> scratch;
};

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_CUB_H
