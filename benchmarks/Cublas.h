// The peer `cublas`.

#ifndef WARPFOLD_BENCHMARKS_CUBLAS_H
#define WARPFOLD_BENCHMARKS_CUBLAS_H

#include "Cuda.h"

#include <cublas_v2.h>

namespace warpfold::bench {

/// Reductions of contiguous vectors, which leave their results on the device.
class Cublas {
public:
  explicit Cublas(cudaStream_t stream);

  void asum(int length, const float *x, float *sum) const;
  void nrm2(int length, const float *x, float *norm) const;
  /// `position` counts from 1.
  void iamax(int length, const float *x, int32_t *position) const;
  void dot(int length, const float *x, const float *y, float *sum) const;

private:
  /// The size that cuBLAS's manual recommends for Hopper.
  DeviceArray<char> workspace{32 << 20};
  Owned<cublasHandle_t> handle;
};

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_CUBLAS_H
