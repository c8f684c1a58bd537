// Groups that a warp may not have to itself. A first kernel completes those
// that it has, and of the others stores partials in order, each labelled with
// its group. A second folds each run of equal labels, so no result depends on
// which warp ran when.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOGPU_RUNS_H
#define WARPFOLD_LIB_CONVERSION_WFTOGPU_RUNS_H

#include "lib/Conversion/WfToGpu/Folds.h"

namespace warpfold {

/// Runs the epilogue of `group`, whose members fold to `state`, where
/// `isValid`. Returns `outer` with the group folded in.
State completeGroup(KernelBody &body, Folds &folds, Index group,
                    mlir::ValueRange state, Index isValid, const State &outer);

/// False for the variant of a kernel that runs when no group is shared.
bool hasPartials(wf::KernelOp kernel);
void storePartial(KernelBody &body, Index position, Index group,
                  mlir::ValueRange state);

/// Emits the second kernel.
void emitRunFolds(KernelBody &body);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOGPU_RUNS_H
