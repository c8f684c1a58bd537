// The scatters whose bins do not depend on the order of their values.

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_TALLIES_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_TALLIES_H

#include "lib/Support/Index.h"
#include "lib/Support/KernelDraft.h"

namespace warpfold {

/// Whether all elements of `tensor` are known to be the same.
bool isSplat(mlir::Value tensor);

/// Whether `op` needs no sort.
bool canBeTallied(wf::ScatterOp op);

/// The results of such an `op`, whose inputs have these `extents`. `emitKey`
/// gives the bin of the member at the current point, or -1.
Values emitTally(wf::ScatterOp op, mlir::ValueRange extents,
                 llvm::function_ref<mlir::Value(KernelDraft &)> emitKey);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_TALLIES_H
