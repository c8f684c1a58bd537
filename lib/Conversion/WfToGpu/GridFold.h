// The grid layer, and with it the whole of a kernel.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOGPU_GRIDFOLD_H
#define WARPFOLD_LIB_CONVERSION_WFTOGPU_GRIDFOLD_H

#include "lib/Conversion/WfToGpu/KernelBody.h"

namespace warpfold {

/// Emits a kernel in which each group has a team of lanes, from one thread to a
/// block, in each of the blocks that share it.
void emitLanesPerGroup(KernelBody &body);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOGPU_GRIDFOLD_H
