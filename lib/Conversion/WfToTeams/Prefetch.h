// What a thread asks of the cache before it may load anything.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_PREFETCH_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_PREFETCH_H

#include "lib/Conversion/WfToTeams/DeviceFunction.h"

namespace warpfold {

/// Has a small `kernel` over whole tensors fetch them while the kernel before
/// still runs.
void prefetchInputs(DeviceFunction &function, wf::KernelOp kernel);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_PREFETCH_H
