// Why a launch is not fused with its neighbours, in words for users.

#ifndef WARPFOLD_LIB_TARGET_EXPLAIN_REASONS_H
#define WARPFOLD_LIB_TARGET_EXPLAIN_REASONS_H

#include "dialect/Ops.h"
#include "lib/Target/Explain/Formulas.h"

namespace warpfold {

/// A line for each launch that `kernel` stays apart from. `previous` is the
/// launch just before it, or null.
Strings describeReasons(wf::KernelOp previous, wf::KernelOp kernel);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_EXPLAIN_REASONS_H
