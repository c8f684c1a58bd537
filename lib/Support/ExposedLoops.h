// Finds the loops that may start after a fault in device data. What a bad read
// gives, or a failed assertion lets through, might keep them from ending.

#ifndef WARPFOLD_LIB_SUPPORT_EXPOSEDLOOPS_H
#define WARPFOLD_LIB_SUPPORT_EXPOSEDLOOPS_H

#include "mlir/IR/Operation.h"

namespace warpfold {

/// Whether `op` asserts, and a loop follows it no later than in `last` of the
/// same block. That may rely on the assertion, though it uses no value of it.
bool guardsLoopUpTo(mlir::Operation *op, mlir::Operation *last);

/// Those loops around launches, and the kernels with such a loop that the
/// faulting thread need not be the one to run.
llvm::DenseSet<mlir::Operation *> findExposedLoops(mlir::Block &entry);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_EXPOSEDLOOPS_H
