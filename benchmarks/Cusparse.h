// The peer `cusparse-csr`.

#ifndef WARPFOLD_BENCHMARKS_CUSPARSE_H
#define WARPFOLD_BENCHMARKS_CUSPARSE_H

#include "Inputs.h"
#include "Matrices.h"
#include "Timing.h"

namespace warpfold::bench {

/// `y = A x` by each of cuSPARSE's algorithms for CSR, preprocessed and with
/// its scalars on the device. The calls keep the arrays alive.
std::vector<Call> cusparseCsrProducts(const DeviceCsr &matrix,
                                      const InputPool<double> &x,
                                      const DeviceArray<double> &y,
                                      cudaStream_t stream);

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_CUSPARSE_H
