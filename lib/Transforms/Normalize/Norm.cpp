#include "lib/Transforms/Normalize/Norm.h"

#include "lib/Support/Combiners.h"
#include "lib/Support/Complex.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace warpfold {

/// The squares of an element's `parts` make one term.
static Value sumOfSquares(ImplicitLocOpBuilder &b, ValueRange parts) {
  Value term = emitProduct(b, parts.front(), parts.front());
  for (Value part : parts.drop_front())
    term = emitSum(b, term, emitProduct(b, part, part));
  return emitFold(b, wf::Combiner::Add, term);
}

/// Blue's algorithm (ACM TOMS 4(1), 1978): small, medium and big elements have
/// a sum each, scaled by a power of two that keeps their squares in range.
static Value emitScaledNorm(ImplicitLocOpBuilder &b, ValueRange parts) {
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

  Value zero = number(0);
  Values smalls, bigs, mediums;
  for (Value part : parts) {
    Value magnitude = math::AbsFOp::create(b, part);
    Index isSmall = less(magnitude, number(smallBelow));
    Index isBig = less(number(bigAbove), magnitude);
    smalls.push_back(isSmall.select(times(part, number(smallScale)), zero));
    bigs.push_back(isBig.select(times(part, number(bigScale)), zero));
    // A NaN lands here, and every case below uses this sum.
    mediums.push_back((isSmall | isBig).select(zero, part));
  }
  Value small = sumOfSquares(b, smalls), big = sumOfSquares(b, bigs),
        medium = sumOfSquares(b, mediums);

  Index hasBig = less(zero, big), isTiny = less(medium, number(smallMatters));
  Value scale = hasBig.select(number(bigScale),
                              isTiny.select(number(smallScale), number(1)));
  Value rest = hasBig.select(big, isTiny.select(small, zero));
  Value total =
      arith::AddFOp::create(b, times(times(medium, scale), scale), rest);
  return arith::DivFOp::create(b, math::SqrtOp::create(b, total), scale);
}

Value emitNorm(ImplicitLocOpBuilder &b, Value element) {
  Type type = getPartType(element.getType());
  Values parts = getParts(b, element);
  if (type.isF64())
    return emitScaledNorm(b, parts);
  // An f64 has the range for the square of any narrower float.
  for (Value &part : parts)
    part = arith::ExtFOp::create(b, b.getF64Type(), part);
  Value sum = sumOfSquares(b, parts);
  auto norm = arith::TruncFOp::create(b, type, math::SqrtOp::create(b, sum));
  norm->setAttr(implicitAttrName, b.getUnitAttr());
  return norm;
}

} // namespace warpfold
