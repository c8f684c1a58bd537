// The peers `cusparse-csr` and `cusparse-sell`.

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

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_CUSPARSE_H
