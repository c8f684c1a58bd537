// Loops and branches whose conditions are on the device. All their kernels are
// launched, and each looks at the conditions to see whether it has work.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_DEVICECONTROL_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_DEVICECONTROL_H

#include "lib/Conversion/WfToTeams/DeviceFunction.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace warpfold {

/// The buffer that `condition` is loaded from; null if the host computes it.
mlir::Value getFlag(mlir::Value condition);

/// Turns each bufferized scf.while around launches into a wf.loop.
mlir::LogicalResult convertLoops(mlir::func::FuncOp entry);

/// Runs `emitBody` only if `op` is on the taken side of all branches around it.
void emitIfTaken(DeviceFunction &function, mlir::Operation *op,
                 llvm::function_ref<void()> emitBody);

/// Whether the loops around `op` have not ended before this turn.
Index isRunning(DeviceFunction &function, mlir::Operation *op);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_DEVICECONTROL_H
