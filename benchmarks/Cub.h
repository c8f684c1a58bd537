// The peer `cub`.

#ifndef WARPFOLD_BENCHMARKS_CUB_H
#define WARPFOLD_BENCHMARKS_CUB_H

#include "Cuda.h"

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

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_CUB_H
