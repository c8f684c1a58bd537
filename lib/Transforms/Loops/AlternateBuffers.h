// Has a loop whose new tensor cannot overwrite the old, as in a stencil, take
// two steps a turn. The second then writes where the first has read:
//
//   while (again) u = sweep(u)
//
//   while (again) { v = sweep(u); u = again ? sweep(v) : copy(v) }
//
// What else the loop carries is updated in place by both steps, if it can be.

#ifndef WARPFOLD_LIB_TRANSFORMS_LOOPS_ALTERNATEBUFFERS_H
#define WARPFOLD_LIB_TRANSFORMS_LOOPS_ALTERNATEBUFFERS_H

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace warpfold {

/// `alternating` are the operands of the yield of `loop` that need two buffers.
void takeTwoSteps(mlir::scf::WhileOp loop,
                  llvm::ArrayRef<mlir::OpOperand *> alternating);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_LOOPS_ALTERNATEBUFFERS_H
