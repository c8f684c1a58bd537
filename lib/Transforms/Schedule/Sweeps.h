// Gives each sweep of a kernel a launch of its own:
//
//   wf.kernel { m = fold x; s = fold exp(x - m); yield exp(x - m) / s }
//
//   %m = wf.kernel { yield fold x }
//   %s = wf.kernel ins(%m) { yield fold exp(x - m) }
//   wf.kernel ins(%m, %s) { yield exp(x - m) / s }

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SWEEPS_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SWEEPS_H

#include "dialect/Ops.h"

namespace warpfold {

/// Replaces `kernel`, which has no schedule, by kernels of one sweep each over
/// the same domain. The earlier ones store only the results of their folds, in
/// new tensors. The last writes all outputs, so none is overwritten sooner than
/// before. A kernel of one sweep stays as it is.
llvm::SmallVector<wf::KernelOp> splitSweeps(wf::KernelOp kernel);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SWEEPS_H
