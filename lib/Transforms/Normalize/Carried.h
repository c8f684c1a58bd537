// The form of what loops, branches and entries pass on: tensors alone, each in
// a buffer of its own.

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_CARRIED_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_CARRIED_H

#include "lib/Support/Index.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace warpfold {

/// What `terminator` passes on, each as a tensor that an op of its block makes
/// for it alone. So bufferization is free to put that where it is wanted.
Values separateOperands(mlir::Operation *terminator);

/// Retypes a scalar that a loop or a branch passes on as a tensor of rank 0,
/// from which its users then extract it.
void boxScalar(mlir::Value value);

/// The same for all that the test of `loop` takes and passes on.
void boxTestedScalars(mlir::scf::WhileOp loop);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_CARRIED_H
