// Chooses the kernels, loops and branches that one block is to run as one
// launch, wherever the host finds their domains small.

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SMALLWORK_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SMALLWORK_H

#include "lib/Transforms/Schedule/Scheduler.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace warpfold {

/// The launches that each kernel of `entry` may be a step of, the largest
/// first. Only a kernel that `isFree` of the user's wishes has any.
llvm::DenseMap<mlir::Operation *, llvm::SmallVector<Residence>>
findSmallWork(mlir::func::FuncOp entry,
              llvm::function_ref<bool(wf::KernelOp)> isFree);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SMALLWORK_H
