// All that the report knows of schedules: their numbers, the launches that they
// add, and the conditions that the host puts around those.

#ifndef WARPFOLD_LIB_TARGET_EXPLAIN_SCHEDULES_H
#define WARPFOLD_LIB_TARGET_EXPLAIN_SCHEDULES_H

#include "dialect/Ops.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace warpfold {

/// Its name and constants, and its geometry as far as the sizes decide that.
std::string describeSchedule(wf::KernelOp kernel);

/// What to call an integer of the host, if a schedule has chosen it.
std::optional<llvm::StringRef> findNameInSchedule(mlir::Value value);

/// The condition of `branch`, if a schedule has made that.
std::optional<std::string> describeScheduleChoice(mlir::scf::IfOp branch);

/// Why `kernel` is a launch of its own, though fusion made it one with
/// `previous`.
llvm::StringRef describeSplit(wf::KernelOp previous, wf::KernelOp kernel);

/// What to add to the size of `output`, if `kernel` writes only some of it.
llvm::StringRef qualifyWrite(wf::KernelOp kernel,
                             const wf::KernelOutput &output);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_EXPLAIN_SCHEDULES_H
