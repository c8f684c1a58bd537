#include "lib/Conversion/SoftHalves.h"

#include "lib/Support/Index.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"

using namespace mlir;

namespace warpfold {

void expandBF16Conversions(Operation *module) {
  RewritePatternSet patterns(module->getContext());
  arith::populateExpandBFloat16Patterns(patterns);
  walkAndApplyPatterns(module, std::move(patterns));
}

/// The bits by which the significands differ, and an f32's exponent field.
static constexpr int64_t extraBits = 13, exponentUnit = 1 << 23,
                         infinity = 0xff * exponentUnit;
static constexpr int64_t halfInfinity = 0x7c00, halfNan = 0x7e00,
                         halfSign = 0x8000;
/// The difference of the exponent biases.
static constexpr int64_t rebias = 127 - 15;

static Index bitsOf(ImplicitLocOpBuilder &b, Value number) {
  return {b, arith::BitcastOp::create(b, b.getI32Type(), number)};
}

static Value floatOf(Index bits) {
  return arith::BitcastOp::create(bits.getBuilder(),
                                  bits.getBuilder().getF32Type(), bits);
}

static Value constant(ImplicitLocOpBuilder &b, float number) {
  return arith::ConstantOp::create(b, b.getF32FloatAttr(number));
}

static Value extend(ImplicitLocOpBuilder &b, Value half) {
  Index bits(b, arith::ExtUIOp::create(
                    b, b.getI32Type(),
                    arith::BitcastOp::create(b, b.getI16Type(), half)));
  Index magnitude = bits & (halfSign - 1), moved = magnitude << extraBits;
  // Multiplying rebiases, and normalizes a subnormal too.
  Index finite = bitsOf(
      b, arith::MulFOp::create(b, floatOf(moved), constant(b, 0x1p112F)));
  return floatOf((magnitude >= halfInfinity).select(moved | infinity, finite) |
                 (bits & halfSign) << 16);
}

static Value narrow(ImplicitLocOpBuilder &b, Value number) {
  Index bits = bitsOf(b, number), magnitude = bits & INT32_MAX;
  Index toEven = ((magnitude >> extraBits) & 1) + ((1 << (extraBits - 1)) - 1);
  Index normal = (magnitude - rebias * exponentUnit + toEven) >> extraBits;
  // The last place of 0.5 is that of a subnormal half, so adding it rounds.
  Value pivot = constant(b, 0.5F);
  Index subnormal =
      bitsOf(b, arith::AddFOp::create(b, floatOf(magnitude), pivot)) -
      bitsOf(b, pivot);
  Index half = (magnitude < (rebias + 1) * exponentUnit)
                   .select(subnormal, normal.min(halfInfinity));
  half =
      (magnitude > infinity).select(halfNan, half) | ((bits >> 16) & halfSign);
  return arith::BitcastOp::create(
      b, b.getF16Type(), arith::TruncIOp::create(b, b.getI16Type(), half));
}

void expandF16Conversions(Operation *module) {
  module->walk([](Operation *op) {
    bool extends =
        isa<arith::ExtFOp>(op) && op->getOperand(0).getType().isF16();
    if (!extends &&
        !(isa<arith::TruncFOp>(op) && op->getResult(0).getType().isF16()))
      return;
    ImplicitLocOpBuilder b(op->getLoc(), op);
    op->getResult(0).replaceAllUsesWith(
        (extends ? extend : narrow)(b, op->getOperand(0)));
    op->erase();
  });
}

} // namespace warpfold
