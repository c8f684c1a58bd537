// The operands of a solve of `A x = b`, which all contestants of a case share.

#ifndef WARPFOLD_BENCHMARKS_CGPROBLEM_H
#define WARPFOLD_BENCHMARKS_CGPROBLEM_H

#include "Layouts.h"

namespace warpfold::bench {

struct CgProblem {
  DeviceCsr<double> csr;
  DeviceArray<double> b;
  /// Jacobi's preconditioner, if it is used. The peer is handed it; Warpfold
  /// makes its own in each solve.
  std::optional<DeviceArray<double>> inverseDiagonal = std::nullopt;
  DeviceArray<double> x0 = DeviceArray<double>::zeros(csr.rows);
  DeviceArray<double> x{csr.rows};
};

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_CGPROBLEM_H
