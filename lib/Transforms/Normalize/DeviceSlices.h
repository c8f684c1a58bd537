// Slices whose offsets or sizes come from the device, and the other insertions
// that patch a tensor. Each has one kernel that checks it, and one that moves
// its elements unless it is out of range.

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_DEVICESLICES_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_DEVICESLICES_H

#include "lib/Support/Index.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace warpfold {

/// Marks the insertions of the source that are to be patches: those at the
/// device's offsets, and the others into the same tensor. Any further one is a
/// map over its whole result, which can fuse.
void markPatches(mlir::func::FuncOp entry,
                 const llvm::DenseSet<mlir::Operation *> &hostOps);

bool isDeviceSlice(mlir::tensor::ExtractSliceOp op);
bool isPatch(mlir::tensor::InsertSliceOp op);

Values normalizeDeviceSlice(mlir::tensor::ExtractSliceOp op);
Values normalizePatch(mlir::tensor::InsertSliceOp op);
Values normalizePatch(mlir::tensor::InsertOp op);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_DEVICESLICES_H
