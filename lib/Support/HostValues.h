// Tells the integer code that the host must run from the code for the device.

#ifndef WARPFOLD_LIB_SUPPORT_HOSTVALUES_H
#define WARPFOLD_LIB_SUPPORT_HOSTVALUES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace warpfold {

/// The ops that extents, slices and preconditions are computed by, and the
/// conditions of branches that take no further argument. Fails with a
/// diagnostic if a number that the host must know depends on device data.
mlir::FailureOr<llvm::DenseSet<mlir::Operation *>>
findHostOps(mlir::func::FuncOp entry);

/// The sizes of `op` that the host need only have a bound for.
llvm::MutableArrayRef<mlir::OpOperand>
getSizesThatMayBeOnDevice(mlir::Operation *op);

/// What `value` is the minimum of, through any depth of minima.
llvm::SmallVector<mlir::Value> getMinimumOperands(mlir::Value value);

/// An integer quotient or remainder.
bool isDivision(mlir::Operation *op);

/// Whether the host can evaluate `op`, given its operands.
bool isHostArithmetic(mlir::Operation *op);

/// Moves the host's arithmetic, requirements and views before a normalized loop
/// or branch. The requirements of a branch stay in it.
void hoistHostOpsOutOf(mlir::Operation *control);

/// Moves the host's arithmetic and requirements to the start of a normalized
/// entry, and returns the first op behind them.
mlir::Operation *hoistHostOps(mlir::Block &entry);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_HOSTVALUES_H
