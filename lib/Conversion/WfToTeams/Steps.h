// The loops and branches of a resident launch, which its block decides itself.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_STEPS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_STEPS_H

#include "lib/Conversion/WfToTeams/DeviceFunction.h"

namespace warpfold {

/// Emits `steps`, with a barrier after each kernel. Loops end once `faulted` is
/// set.
void emitSteps(DeviceFunction &function, mlir::Block &steps,
               const Buffer &faulted,
               llvm::function_ref<void(wf::KernelOp)> emitKernel);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_STEPS_H
