// Whether two kernels can merge, and how. The body of one, the guest, moves
// into the other, the host. The guest may be as large as the host, as large as
// its groups, or a scalar: so a map joins a reduction, a dot product the
// epilogue of an SpMV, and scalar code the end of anything.

#ifndef WARPFOLD_LIB_TRANSFORMS_FUSE_PLACEMENT_H
#define WARPFOLD_LIB_TRANSFORMS_FUSE_PLACEMENT_H

#include "lib/Transforms/Fuse/Fusion.h"
#include "lib/Transforms/Fuse/Obstacle.h"

#include <variant>

namespace warpfold {

struct Placement {
  wf::KernelOp host, guest;
  /// The host's axis for each of the guest's.
  wf::Axes guestAxes;
};

std::variant<Placement, Obstacle> place(wf::KernelOp earlier,
                                        wf::KernelOp later, NewSweeps sweeps);

/// Whether merging would move a read behind the patch or the loop that
/// overwrites its tensor.
bool delaysRead(wf::KernelOp earlier, wf::KernelOp later);

/// Whether all folds of `kernel` over its members are order-free.
bool foldsInAnyOrder(wf::KernelOp kernel);

/// Whether the launch of `reader` can take what `result` is computed from.
bool hasRoomToRecompute(wf::KernelOp reader, mlir::OpResult result);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_FUSE_PLACEMENT_H
