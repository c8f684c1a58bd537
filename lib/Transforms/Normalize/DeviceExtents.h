// Sizes that come from the device. While ops are normalized, each is a
// wf.extent, which stands where a host's extent would. In the end a kernel has
// its bound in that place, and a wf.limit:
//
//   %e = wf.extent %j within [%m]
//   wf.kernel (%i < %e) { work }
//
//   wf.kernel (%i < %m) ins(%j) { wf.limit %i below clamp(%j, 0, %m); work }

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_DEVICEEXTENTS_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_DEVICEEXTENTS_H

#include "dialect/Ops.h"
#include "lib/Support/Index.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace warpfold {

/// Gives each size in the source that `hostOps` do not compute its wf.extent.
/// Fails with a diagnostic if one has no bound.
mlir::LogicalResult
declareDeviceExtents(mlir::func::FuncOp entry,
                     const llvm::DenseSet<mlir::Operation *> &hostOps);

/// Of a normalized scalar or extent.
bool isOnDevice(mlir::Value number);

/// Whether `extent` cannot exceed `other`, whatever the data.
bool isWithin(mlir::Value extent, mlir::Value other);

/// For a size that `user` takes for a fault if it exceeds `bound`: makes it be
/// within that, if all its tensors then may be.
void confine(mlir::Value extent, mlir::Value bound, mlir::Operation *user);

/// What the host knows `extent` not to exceed.
Index emitBound(mlir::ImplicitLocOpBuilder &host, mlir::Value extent);

/// A kernel that records a fault unless the two extents are equal.
void checkEqual(mlir::ImplicitLocOpBuilder &host, mlir::Value first,
                mlir::Value second);

/// Of two extents that must be equal, the one for a result. It is the host's if
/// either is, since a static type has room for no more.
mlir::Value preferHost(mlir::Value first, mlir::Value second);

/// Refuses `op` if it cannot take the device's extents that its operands have.
mlir::LogicalResult admitDeviceExtents(mlir::Operation *op);

/// Leaves no wf.extent in a normalized entry.
mlir::LogicalResult lowerDeviceExtents(mlir::func::FuncOp entry);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_DEVICEEXTENTS_H
