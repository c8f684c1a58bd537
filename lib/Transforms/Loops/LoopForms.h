// Rewrites of scf.for and scf.while that hold whatever they carry. A *rotated*
// loop is an scf.while whose body ends with the test:
//
//   while (test(s)) s = body(s)
//
//   again = test(s); while (again) { s = body(s); again = test(s) }

#ifndef WARPFOLD_LIB_TRANSFORMS_LOOPS_LOOPFORMS_H
#define WARPFOLD_LIB_TRANSFORMS_LOOPS_LOOPFORMS_H

#include "lib/Support/Index.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace warpfold {

/// Replaces `loop` by one whose inits, arguments, yielded values and results
/// correspond, without those that no turn changes or nothing uses. It is
/// rotated if its test does more than look at scalars.
void simplifyState(mlir::LoopLikeOpInterface loop);

/// The values of a counter. They end even if it would wrap, and there are none
/// if the step is not positive.
struct CounterRange {
  mlir::Value begin, end, step;
  bool isUnsigned;

  mlir::Value isEntered(mlir::ImplicitLocOpBuilder &builder) const;
  /// The value after `counter`, and whether that is one of the range.
  Values advance(mlir::ImplicitLocOpBuilder &builder,
                 mlir::Value counter) const;
};

/// Each replaces `loop`. The last value that the result carries is the flag.
mlir::scf::WhileOp rotate(mlir::scf::WhileOp loop);
mlir::scf::WhileOp rotate(mlir::scf::ForOp loop);
/// The same where the caller has emitted what its CounterRange gives.
mlir::scf::WhileOp rotate(mlir::scf::ForOp loop, mlir::Value isEntered,
                          mlir::ValueRange advanced);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_LOOPS_LOOPFORMS_H
