// Chooses how each kernel is laid on the hardware. No choice changes a result,
// since all schedules walk the tree of the one order.

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SCHEDULE_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SCHEDULE_H

#include "dialect/Ops.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace warpfold {

/// Schedules each kernel of `entry`. The keys of `options` apply where a kernel
/// has not set them, unless it `makesTasks` for a CPU.
mlir::LogicalResult scheduleKernels(mlir::func::FuncOp entry,
                                    wf::StrategyAttr options, bool makesTasks,
                                    bool hasClusters);

/// Whether the `atomic` strategy can serve `kernel`.
bool allowsAtomics(wf::KernelOp kernel);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SCHEDULE_H
