// Rewrites the arithmetic in kernels so that it means the same on every device.

#include "dialect/Ops.h"
#include "lib/Passes.h"
#include "lib/Support/HostValues.h"
#include "lib/Support/Launches.h"
#include "lib/Transforms/Loops/LoopForms.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_PINARITHMETICPASS
#include "lib/Passes.h.inc"

static Value integer(ImplicitLocOpBuilder &b, Type type, int64_t value) {
  return arith::ConstantOp::create(b, b.getIntegerAttr(type, value));
}

static Value equals(ImplicitLocOpBuilder &b, Value value, int64_t constant) {
  return b.createOrFold<arith::CmpIOp>(arith::CmpIPredicate::eq, value,
                                       integer(b, value.getType(), constant));
}

static unsigned bitsOf(Type type) {
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

/// x << n  ->  x << (n & (bits - 1))
static void maskShiftCount(ImplicitLocOpBuilder &b, Operation *shift) {
  Value count = shift->getOperand(1);
  Value mask = integer(b, count.getType(), bitsOf(count.getType()) - 1);
  shift->setOperand(1, b.createOrFold<arith::AndIOp>(count, mask));
}

/// Divides by 1 where the host would trap: by 0, and the least value by -1,
/// which then wraps.
static void guardDivisor(ImplicitLocOpBuilder &b, Operation *division) {
  Value divisor = division->getOperand(1);
  Type type = divisor.getType();
  Value traps = equals(b, divisor, 0);
  if (isa<arith::DivSIOp, arith::RemSIOp, arith::CeilDivSIOp,
          arith::FloorDivSIOp>(division)) {
    Value isLeast =
        equals(b, division->getOperand(0), llvm::minIntN(bitsOf(type)));
    Value overflows =
        b.createOrFold<arith::AndIOp>(isLeast, equals(b, divisor, -1));
    traps = b.createOrFold<arith::OrIOp>(traps, overflows);
  }
  Value one = arith::ConstantOp::create(b, b.getOneAttr(type));
  division->setOperand(1, b.createOrFold<arith::SelectOp>(traps, one, divisor));
}

/// Upstream's lowering wraps a counter that steps past the end of its type, and
/// its canonicalizer a distance between the bounds that overflows. Neither can
/// happen to a signed loop that counts up by 1 from what is not negative.
static void guardCounter(scf::ForOp loop) {
  if (loop.getUnsignedCmp() || !isOneInteger(loop.getStep()) ||
      getConstantIntValue(loop.getLowerBound()).value_or(-1) < 0)
    rotate(loop);
}

/// math.isinf or math.isnormal, which upstream does not lower to LLVM.
static Value classify(ImplicitLocOpBuilder &b, Operation *test) {
  auto type = cast<FloatType>(test->getOperand(0).getType());
  Value size = math::AbsFOp::create(b, test->getOperand(0));
  auto compare = [&](arith::CmpFPredicate predicate,
                     const APFloat &bound) -> Value {
    return arith::CmpFOp::create(
        b, predicate, size, arith::ConstantFloatOp::create(b, type, bound));
  };
  APFloat infinity = APFloat::getInf(type.getFloatSemantics());
  if (isa<math::IsInfOp>(test))
    return compare(arith::CmpFPredicate::OEQ, infinity);
  Value isFinite = compare(arith::CmpFPredicate::OLT, infinity);
  return arith::AndIOp::create(
      b, isFinite,
      compare(arith::CmpFPredicate::OGE,
              APFloat::getSmallestNormalized(type.getFloatSemantics())));
}

/// As a float, a large odd `exponent` would be even, so the sign is set apart.
static Value raise(ImplicitLocOpBuilder &b, Value base, Value exponent) {
  if (exponent.getType().isIndex())
    exponent = arith::IndexCastOp::create(b, b.getI64Type(), exponent);
  auto real = arith::SIToFPOp::create(b, base.getType(), exponent);
  real->setAttr(implicitAttrName, b.getUnitAttr());
  Value size = math::PowFOp::create(b, math::AbsFOp::create(b, base), real);
  Value one = arith::ConstantOp::create(b, b.getOneAttr(exponent.getType()));
  Value isEven = equals(b, arith::AndIOp::create(b, exponent, one), 0);
  return arith::SelectOp::create(b, isEven, size,
                                 math::CopySignOp::create(b, size, base));
}

static void replace(Operation *op, ValueRange values) {
  op->replaceAllUsesWith(values);
  op->erase();
}

static void pin(Operation *op) {
  if (auto flagged = dyn_cast<arith::ArithFastMathInterface>(op))
    op->setAttr(flagged.getFastMathAttrName(),
                arith::FastMathFlagsAttr::get(op->getContext(), {}));
  if (auto flagged = dyn_cast<arith::ArithIntegerOverflowFlagsInterface>(op))
    op->setAttr(flagged.getIntegerOverflowAttrName(),
                arith::IntegerOverflowFlagsAttr::get(op->getContext(), {}));
  op->removeAttr("isExact");

  ImplicitLocOpBuilder b(op->getLoc(), op);
  if (isDivision(op))
    guardDivisor(b, op);
  TypeSwitch<Operation *>(op)
      .Case<arith::ShLIOp, arith::ShRSIOp, arith::ShRUIOp>(
          [&](auto) { maskShiftCount(b, op); })
      .Case([&](scf::ForOp loop) { guardCounter(loop); })
      .Case([&](scf::WhileOp loop) {
        // Only a loop with a body can be kept from ptxas's unrolling.
        if (loop.getAfterBody()->without_terminator().empty())
          rotate(loop);
      })
      .Case([&](arith::AddUIExtendedOp add) {
        Value sum = arith::AddIOp::create(b, add.getLhs(), add.getRhs());
        replace(op, {sum, arith::CmpIOp::create(b, arith::CmpIPredicate::ult,
                                                sum, add.getLhs())});
      })
      .Case<math::IsInfOp, math::IsNormalOp>(
          [&](auto) { replace(op, classify(b, op)); })
      .Case([&](math::ClampFOp clamp) {
        Value below =
            arith::MinimumFOp::create(b, clamp.getValue(), clamp.getMax());
        replace(op, {arith::MaximumFOp::create(b, below, clamp.getMin())});
      })
      .Case([&](math::FPowIOp power) {
        replace(op, raise(b, power.getLhs(), power.getRhs()));
      })
      .Case([&](math::SincosOp both) {
        Value sine = math::SinOp::create(b, both.getOperand());
        replace(op, {sine, math::CosOp::create(b, both.getOperand())});
      });
}

namespace {
struct PinArithmeticPass : impl::PinArithmeticPassBase<PinArithmeticPass> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    arith::populateCeilFloorDivExpandOpsPatterns(patterns);
    FrozenRewritePatternSet expandRoundedDivisions(std::move(patterns));
    for (wf::KernelOp kernel : getKernels(getOperation())) {
      kernel.getBody()->walk(pin);
      walkAndApplyPatterns(kernel, expandRoundedDivisions);
    }
  }
};
} // namespace
} // namespace warpfold
