// The grid layer, and with it the whole of a kernel.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOGPU_GRIDFOLD_H
#define WARPFOLD_LIB_CONVERSION_WFTOGPU_GRIDFOLD_H

#include "lib/Conversion/WfToGpu/Folds.h"
#include "lib/Conversion/WfToGpu/KernelBody.h"

namespace warpfold {

/// Emits a kernel in which each group has a team of lanes, from one thread to a
/// block, in each of the blocks that share it.
void emitLanesPerGroup(KernelBody &body);

/// A thread's state of the fold over the groups, before it has any.
State startGroups(KernelBody &body);

/// Folds those states in the block, and stores what follows: its partial at
/// `part`, or the results if it is the only one. All threads take part.
void finishGroups(KernelBody &body, State outer, Index part);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOGPU_GRIDFOLD_H
