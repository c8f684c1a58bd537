// The peers `cusparse-csr` and `cusparse-sell`, and the sparse half of
// `cusparse+cublas`.

#ifndef WARPFOLD_BENCHMARKS_CUSPARSE_H
#define WARPFOLD_BENCHMARKS_CUSPARSE_H

#include "Harness.h"
#include "SpmvProblem.h"

namespace warpfold::bench {

/// cuSPARSE with each of its algorithms for CSR and with each of the slicings,
/// preprocessed and with its scalars on the device. The calls keep the arrays
/// alive.
template <typename T>
std::vector<Contestant> cusparseProducts(const SpmvProblem<T> &problem,
                                         cudaStream_t stream);

/// `y = A x` in the same way, by the algorithm for CSR that is timed fastest.
Call fastestCsrProduct(const DeviceCsr<double> &csr,
                       const DeviceArray<double> &x,
                       const DeviceArray<double> &y, const Timer &timer);

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_CUSPARSE_H
