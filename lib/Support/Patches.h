// A *patch* is an output that takes over the buffer of a tensor, and changes a
// slice of it. So does a loop with what it carries. All other reads of such a
// tensor come first, and no pass may move one behind.

#ifndef WARPFOLD_LIB_SUPPORT_PATCHES_H
#define WARPFOLD_LIB_SUPPORT_PATCHES_H

#include "dialect/Ops.h"

namespace warpfold {

/// The tensor that a kernel has patched to make `tensor`, if one has.
mlir::Value getPatched(mlir::Value tensor);

/// The same for a loop's result too, and for that of a branch, on its first
/// side.
mlir::Value getPredecessor(mlir::Value tensor);

/// The tensor from outside `block` in whose buffer that makes `tensor`, if any.
mlir::Value getTakenOver(mlir::Value tensor, mlir::Block &block);

/// The kernels and loops that take `value` over: at most one for each way
/// through the branches.
llvm::SmallVector<mlir::Operation *> getOverwriters(mlir::Value value);

/// The same for all that `op` reads.
llvm::SmallVector<mlir::Operation *> getOverwritersOfReads(mlir::Operation *op);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_PATCHES_H
