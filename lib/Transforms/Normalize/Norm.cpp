#include "lib/Transforms/Normalize/Norm.h"

#include "lib/Support/Combiners.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace warpfold {

static Value sumOfSquares(ImplicitLocOpBuilder &b, Value element) {
  return emitFold(b, wf::Combiner::Add,
                  arith::MulFOp::create(b, element, element));
}

/// Blue's algorithm (ACM TOMS 4(1), 1978): small, medium and big elements have
/// a sum each, scaled by a power of two that keeps their squares in range.
static Value emitScaledNorm(ImplicitLocOpBuilder &b, Value element) {
  constexpr double smallBelow = 0x1p-511, bigAbove = 0x1p486;
  constexpr double smallScale = 0x1p537, bigScale = 0x1p-538;
  // Under this, the medium sum can be scaled up; over it, the small one is lost
  // in its rounding.
  constexpr double smallMatters = 0x1p-200;

  auto number = [&](double value) -> Value {
    return arith::ConstantOp::create(b, b.getF64FloatAttr(value));
  };
  auto times = [&](Value x, Value y) -> Value {
    return arith::MulFOp::create(b, x, y);
  };
  auto less = [&](Value x, Value y) {
    return Index(b, arith::CmpFOp::create(b, arith::CmpFPredicate::OLT, x, y));
  };

  Value zero = number(0), magnitude = math::AbsFOp::create(b, element);
  Index isSmall = less(magnitude, number(smallBelow));
  Index isBig = less(number(bigAbove), magnitude);
  Value small =
      sumOfSquares(b, isSmall.select(times(element, number(smallScale)), zero));
  Value big =
      sumOfSquares(b, isBig.select(times(element, number(bigScale)), zero));
  // A NaN lands here, and every case below uses this sum.
  Value medium = sumOfSquares(b, (isSmall | isBig).select(zero, element));

  Index hasBig = less(zero, big), isTiny = less(medium, number(smallMatters));
  Value scale = hasBig.select(number(bigScale),
                              isTiny.select(number(smallScale), number(1)));
  Value rest = hasBig.select(big, isTiny.select(small, zero));
  Value total =
      arith::AddFOp::create(b, times(times(medium, scale), scale), rest);
  return arith::DivFOp::create(b, math::SqrtOp::create(b, total), scale);
}

Value emitNorm(ImplicitLocOpBuilder &b, Value element) {
  if (element.getType().isF64())
    return emitScaledNorm(b, element);
  // An f64 has the range for the square of any narrower float.
  Value sum =
      sumOfSquares(b, arith::ExtFOp::create(b, b.getF64Type(), element));
  auto norm = arith::TruncFOp::create(b, element.getType(),
                                      math::SqrtOp::create(b, sum));
  norm->setAttr(implicitAttrName, b.getUnitAttr());
  return norm;
}

} // namespace warpfold
