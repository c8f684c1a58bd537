// Kernels of one thread, so that the host never waits for a scalar.

#include "CgScalars.h"

namespace warpfold::bench {
namespace {

__global__ void alphaKernel(CgScalars *scalars) {
  scalars->alpha = scalars->rz / scalars->pq;
  scalars->minusAlpha = -scalars->alpha;
}

__global__ void betaKernel(CgScalars *scalars) {
  scalars->beta = scalars->nextRz / scalars->rz;
  scalars->rz = scalars->nextRz;
}

} // namespace

void computeAlpha(CgScalars *scalars, cudaStream_t stream) {
  alphaKernel<<<1, 1, 0, stream>>>(scalars);
  check(cudaGetLastError());
}

void computeBeta(CgScalars *scalars, cudaStream_t stream) {
  betaKernel<<<1, 1, 0, stream>>>(scalars);
  check(cudaGetLastError());
}

} // namespace warpfold::bench
