// The kernels of ops on sparse matrices.

#include "lib/Support/Combiners.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr int32_t row = groupAxis, column = memberAxis;

static Value zeroLike(ImplicitLocOpBuilder &b, Value value) {
  return arith::ConstantOp::create(b, b.getZeroAttr(value.getType()));
}

static Index isNotZero(ImplicitLocOpBuilder &b, Value value) {
  if (!isa<FloatType>(value.getType()))
    return Index(b, value).differs(zeroLike(b, value));
  return {b, arith::CmpFOp::create(b, arith::CmpFPredicate::UNE, value,
                                   zeroLike(b, value))};
}

static Value foldNamed(ImplicitLocOpBuilder &b, Semiring semiring, Value entry,
                       Value x) {
  if (semiring == Semiring::OrAnd)
    return emitFold(b, Combiner::Or, isNotZero(b, entry) & x);
  entry = convertScalarToDtype(b, b.getLoc(), entry, x.getType(),
                               /*isUnsignedCast=*/false);
  ArithBuilder arithmetic(b, b.getLoc());
  if (semiring == Semiring::MinPlus)
    return emitFold(b, Combiner::Min, arithmetic.add(entry, x));
  return emitFold(
      b, semiring == Semiring::MaxTimes ? Combiner::Max : Combiner::Add,
      arithmetic.mul(entry, x));
}

static Value foldCustom(KernelDraft &draft, SpmvOp op, Value entry, Value x) {
  return emitFold(draft.body, inlineRegion(draft, op.getMul(), {entry, x}),
                  op.getIdentityAttr(),
                  [&](ValueRange a, ValueRange b) {
                    return inlineRegion(draft, op.getAdd(),
                                        {a.front(), b.front()});
                  })
      .front();
}

Values normalize(SpmvOp op) {
  Shapes shapes(op);
  Values extents = shapes.of(op.getMatrix());
  shapes.requireEqual(shapes.of(op.getX()), extents[column]);
  if (op.getY())
    shapes.requireEqual(shapes.of(op.getY()), extents[row]);

  KernelDraft draft(op.getLoc(), extents, column, op.getMatrix(),
                    op.getStrategyAttr());
  ImplicitLocOpBuilder &body = draft.body;
  ArithBuilder arithmetic(body, op.getLoc());
  Value entry = draft.read(op.getMatrix(), {row, column}),
        x = draft.read(op.getX(), column);
  Value sum =
      op.getIdentity()
          ? foldCustom(draft, op, entry, x)
          : foldNamed(body, op.getSemiring().value_or(Semiring::PlusTimes),
                      entry, x);
  if (op.getAlpha())
    sum = arithmetic.mul(draft.capture(op.getAlpha()), sum);
  if (!op.getY())
    return buildFor(op, draft, sum, row);

  Value beta = draft.capture(op.getBeta()), y = draft.read(op.getY(), row);
  auto addY = [&]() -> Values {
    if (isa<FloatType>(y.getType()))
      return {math::FmaOp::create(body, beta, y, sum)};
    return {arithmetic.add(arithmetic.mul(beta, y), sum)};
  };
  return buildFor(op, draft, emitIf(isNotZero(body, beta), addY, sum), row);
}

Values normalize(DiagonalOp op) {
  Shapes shapes(op);
  Values extents = shapes.of(op.getMatrix());
  extents[row] = Index(shapes.host, extents[row]).min(extents[column]);

  KernelDraft draft(op.getLoc(), extents, column, op.getMatrix());
  Value entry = draft.read(op.getMatrix(), {row, column});
  Index isOnDiagonal = Index(draft.body, draft.getIndices()[row])
                           .equals(draft.getIndices()[column]);
  Value sum = emitFold(
      draft.body, entry.getType().isInteger(1) ? Combiner::Or : Combiner::Add,
      isOnDiagonal.select(entry, zeroLike(draft.body, entry)));
  return buildFor(op, draft, sum, row);
}

} // namespace warpfold
