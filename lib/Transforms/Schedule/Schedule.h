// Chooses how a kernel is laid on the hardware. Every choice depends on the
// program and its shapes alone, never on the GPU, since it fixes the order in
// which values are combined.

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SCHEDULE_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SCHEDULE_H

#include "dialect/Ops.h"
#include "lib/Support/Index.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace warpfold {

/// Schedules each kernel of `entry`. The keys of `options` apply where a kernel
/// has not set them.
mlir::LogicalResult scheduleKernels(mlir::func::FuncOp entry,
                                    wf::StrategyAttr options);

/// Whether the `atomic` strategy can serve `kernel`.
bool allowsAtomics(wf::KernelOp kernel);

/// The strategy of `kernel`, with what it leaves out taken from `options`, or
/// else from the tuned defaults.
wf::StrategyAttr chooseStrategy(wf::KernelOp kernel, wf::StrategyAttr options);

/// The strategy for `finish`, which folds the partials made under `first`.
wf::StrategyAttr chooseFinishStrategy(wf::KernelOp finish,
                                      wf::StrategyAttr first);

/// The threads in a block of the kernel over the runs that are left under
/// `first`.
unsigned chooseRunThreads(wf::StrategyAttr first);

enum class Parts : uint8_t { AsNeeded, One };

/// Gives `kernel` its strategy, and the lanes, parts and blocks that follow
/// from it, computed through `host`.
void schedule(wf::KernelOp kernel, wf::StrategyAttr strategy, Parts parts,
              mlir::ImplicitLocOpBuilder &host);

/// For a kernel without folds that has gained a prologue.
void reschedule(wf::KernelOp kernel);

/// For a kernel of rank 0 that comes into being after the others have their
/// schedules.
void scheduleScalars(wf::KernelOp kernel);

mlir::LogicalResult requireSchedule(wf::KernelOp kernel);

/// The labelled partials that a scheduled kernel leaves, and the blocks that
/// complete them. Both are 0 where it shares no group.
Index countRunPartials(wf::KernelOp kernel, mlir::ImplicitLocOpBuilder &host);
Index countRunBlocks(wf::KernelOp kernel, mlir::ImplicitLocOpBuilder &host);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SCHEDULE_H
