// The rewrites that fusion is made of.

#ifndef WARPFOLD_LIB_TRANSFORMS_FUSE_FUSION_H
#define WARPFOLD_LIB_TRANSFORMS_FUSE_FUSION_H

#include "dialect/Ops.h"
#include "lib/Support/KernelDraft.h"

namespace warpfold {

/// Whether a merge may have a kernel pass over its members once more. One
/// without groups may only if a single block is to run it.
enum class NewSweeps : uint8_t { Forbidden, Allowed, EvenOfWhole };

/// Replaces two kernels by one at the place of the later, if one's domain fits
/// into the other's. No third op may lie on a path from `earlier` to `later`.
mlir::FailureOr<wf::KernelOp> merge(wf::KernelOp earlier, wf::KernelOp later,
                                    NewSweeps sweeps = NewSweeps::Forbidden);

/// The same where `later` inserts the one tensor that `earlier` makes into a
/// larger, as a stencil does the interior of a grid. The folds of `earlier`
/// then pass over the rest, so they must be order-free.
mlir::FailureOr<wf::KernelOp> mergeIntoInsertion(wf::KernelOp earlier,
                                                 wf::KernelOp later);

/// Whether one launch can take the operands and the strategies of both.
bool fitOneLaunch(wf::KernelOp a, wf::KernelOp b);

/// Moves what lies between the two and depends on `earlier` behind `later`.
void clearBetween(wf::KernelOp earlier, wf::KernelOp later);

/// Whether that would move an assertion behind a loop that it guards.
bool delaysAssertion(wf::KernelOp earlier, wf::KernelOp later);

/// Emits into `draft` the `value` of the body of `producer`, whose indices are
/// in `mapping`.
mlir::Value computeAt(KernelDraft &draft, wf::KernelOp producer,
                      mlir::Value value, mlir::IRMapping &mapping);

/// Has the kernels that read `result` compute its elements themselves, if that
/// is cheaper than a temporary.
mlir::LogicalResult recompute(mlir::OpResult result);

/// Turns gathers at the current point into pointwise inputs, and removes from
/// `kernel` what is repeated or unused.
void simplify(wf::KernelOp kernel);

/// Has a map that only kernels read do without its axes of extent 1, which a
/// front end keeps in place of those that it has folded.
void dropUnitAxes(wf::KernelOp kernel);

/// Has `kernel` gather from a grid of which it reads several shifted slices.
void gatherStencils(wf::KernelOp kernel);

/// Has a kernel that folds along one axis of a transposed matrix range over
/// that as it lies.
void followMemory(wf::KernelOp kernel);

/// Gives each of `uses`, which are of one op, a copy of its tensor, in as few
/// kernels as may be.
void passCopies(llvm::ArrayRef<mlir::OpOperand *> uses);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_FUSE_FUSION_H
