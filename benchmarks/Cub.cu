// Instantiates CUB's kernels, which only nvcc can.

#include "Cub.h"

#include <cub/device/device_reduce.cuh>

namespace warpfold::bench {

CubSum::CubSum(int length, cudaStream_t stream)
    : length(length), stream(stream) {
  const float *x = nullptr;
  float *sum = nullptr;
  size_t bytes = 0;
  check(cub::DeviceReduce::Sum(nullptr, bytes, x, sum, length, stream));
  scratch = DeviceArray<char>(bytes);
}

void CubSum::operator()(const float *x, float *sum) const {
  size_t bytes = scratch.bytes();
  check(cub::DeviceReduce::Sum(scratch.data(), bytes, x, sum, length, stream));
}

} // namespace warpfold::bench
