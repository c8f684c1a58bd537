// The divisions of conjugate gradients, for which cuBLAS has no call.

#ifndef WARPFOLD_BENCHMARKS_CGSCALARS_H
#define WARPFOLD_BENCHMARKS_CGSCALARS_H

#include "Cuda.h"

namespace warpfold::bench {

/// In device memory. `z` is the preconditioned `r`, and `q` is `A p`.
struct CgScalars {
  double rz, nextRz, pq;
  double alpha, minusAlpha, beta;
};

/// From `rz` and `pq`.
void computeAlpha(CgScalars *scalars, cudaStream_t stream);
/// From `rz` and `nextRz`, which then takes its place.
void computeBeta(CgScalars *scalars, cudaStream_t stream);

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_CGSCALARS_H
