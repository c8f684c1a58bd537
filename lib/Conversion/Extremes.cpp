// x86 has `a < b ? a : b` as one instruction, which is wrong for zeros and NaNs
// alone. LLVM mends those with three blends. But the two orders of the operands
// differ in just those cases, so joining their bits does it too.

#include "lib/Conversion/Extremes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace mlir::arith;

namespace warpfold {

static Value emitExtreme(ImplicitLocOpBuilder &b, bool isLeast, Value x,
                         Value y) {
  Type bits = b.getIntegerType(x.getType().getIntOrFloatBitWidth());
  auto pick = [&](Value first, Value second) -> Value {
    Value wins = CmpFOp::create(
        b, isLeast ? CmpFPredicate::OLT : CmpFPredicate::OGT, first, second);
    return BitcastOp::create(b, bits, SelectOp::create(b, wins, first, second));
  };
  Value one = pick(x, y), other = pick(y, x);
  // More bits leave a NaN a NaN, and make a zero negative.
  if (!isLeast) {
    one = AndIOp::create(b, one, other);
    other =
        ExtSIOp::create(b, bits, CmpFOp::create(b, CmpFPredicate::UNO, x, y));
  }
  return BitcastOp::create(b, x.getType(), OrIOp::create(b, one, other));
}

static Value replaceNaN(ImplicitLocOpBuilder &b, Value x, Value instead) {
  return SelectOp::create(b, CmpFOp::create(b, CmpFPredicate::UNO, x, x),
                          instead, x);
}

void expandExtremes(Operation *function) {
  function->walk([](Operation *op) {
    bool skipsNaN = isa<MinNumFOp, MaxNumFOp>(op);
    // LLVM makes good use of a constant.
    if (!skipsNaN && (!isa<MinimumFOp, MaximumFOp>(op) ||
                      matchPattern(op->getOperand(1), m_Constant())))
      return;
    ImplicitLocOpBuilder b(op->getLoc(), op);
    Value x = op->getOperand(0), y = op->getOperand(1);
    // With AVX-512, LLVM's own code for these may return the NaN.
    if (skipsNaN) {
      x = replaceNaN(b, x, y);
      y = replaceNaN(b, y, x);
    }
    op->getResult(0).replaceAllUsesWith(
        emitExtreme(b, isa<MinimumFOp, MinNumFOp>(op), x, y));
    op->erase();
  });
}

} // namespace warpfold
