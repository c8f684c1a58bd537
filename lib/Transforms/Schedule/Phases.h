// The two halves of a kernel that is cut at its folds of one scope.

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_PHASES_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_PHASES_H

#include "lib/Support/Index.h"
#include "lib/Support/KernelDraft.h"

namespace warpfold {

/// Whether `output` is written before the folds of `scope` are complete.
bool comesFirst(wf::KernelOp kernel, const wf::KernelOutput &output,
                wf::FoldScope scope);

/// The other outputs.
llvm::SmallVector<wf::KernelOutput> getLaterOutputs(wf::KernelOp kernel,
                                                    wf::FoldScope scope);

Values getFoldResults(wf::KernelOp kernel, wf::FoldScope scope);

/// A tensor of `extents` for each result of those folds.
Values createPartials(mlir::ImplicitLocOpBuilder &host, wf::KernelOp kernel,
                      wf::FoldScope scope, mlir::ValueRange extents);

/// Turns a copy of `kernel` into its first phase: the outputs that come first,
/// followed by `destinations` in that `role`. They store the terms of the
/// folds, or else take their results.
wf::KernelOp buildFirstPhase(wf::KernelOp kernel, wf::FoldScope scope,
                             mlir::ValueRange destinations,
                             llvm::ArrayRef<int32_t> subscripts,
                             wf::OutputRole role = wf::OutputRole::Partials);

/// Gives `draft` the folds of `scope`, over `partials`, and then `outputs`. Its
/// axis for each of the kernel's axes and for `part` is in `axisMap`. A draft
/// of rank 0 folds in its prologue.
void continueFromPartials(KernelDraft &draft, wf::KernelOp kernel,
                          wf::FoldScope scope, mlir::ValueRange partials,
                          llvm::ArrayRef<int32_t> subscripts,
                          llvm::ArrayRef<int32_t> axisMap,
                          llvm::ArrayRef<wf::KernelOutput> outputs);

/// Replaces `kernel`, which has no schedule, by one that stores the terms of
/// its folds over the groups and a dense one that folds those.
std::array<wf::KernelOp, 2> splitOffGroupFolds(wf::KernelOp kernel);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_PHASES_H
