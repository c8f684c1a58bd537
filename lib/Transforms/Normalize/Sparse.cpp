// The kernels of ops on sparse matrices.

#include "lib/Support/Combiners.h"
#include "lib/Support/Complex.h"
#include "lib/Transforms/Normalize/Models.h"
#include "lib/Transforms/Normalize/Transposes.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr int32_t row = groupAxis, column = memberAxis;

static Value zeroLike(ImplicitLocOpBuilder &b, Value value) {
  return emitZero(b, value.getType());
}

static Index isNotZero(ImplicitLocOpBuilder &b, Value value) {
  if (isa<ComplexType>(value.getType()))
    return {b, complex::NotEqualOp::create(b, value, zeroLike(b, value))};
  if (!isa<FloatType>(value.getType()))
    return Index(b, value).differs(zeroLike(b, value));
  return {b, arith::CmpFOp::create(b, arith::CmpFPredicate::UNE, value,
                                   zeroLike(b, value))};
}

namespace {
/// Signed arithmetic that stops at the ends of its type.
struct Saturating {
  Saturating(ImplicitLocOpBuilder &b, Type type)
      : b(b), least(arith::ConstantIntOp::create(
                  b, type, llvm::minIntN(type.getIntOrFloatBitWidth()))),
        greatest(arith::ConstantIntOp::create(
            b, type, llvm::maxIntN(type.getIntOrFloatBitWidth()))) {}

  Value add(Index x, Index y) const {
    Index sum(b, arith::AddIOp::create(b, x, y)), isDown = y < 0;
    return (sum < x).equals(isDown).select(sum, isDown.select(least, greatest));
  }

  Value multiply(Index x, Index y) const {
    auto product = arith::MulSIExtendedOp::create(b, x, y);
    Index low(b, product.getLow()), high(b, product.getHigh());
    Value sign = arith::ExtSIOp::create(b, product.getLow().getType(), low < 0);
    return high.equals(sign).select(low, (high < 0).select(least, greatest));
  }

  ImplicitLocOpBuilder &b;
  Value least, greatest;
};
} // namespace

/// The multiply of min_plus or max_times on integers. The identity of the add
/// stands for an infinity, so it stays what it is.
static Value multiplyTropical(ImplicitLocOpBuilder &b, Semiring semiring,
                              Index entry, Index x) {
  Saturating saturating(b, Value(x).getType());
  bool isMinPlus = semiring == Semiring::MinPlus;
  Value none = isMinPlus ? saturating.greatest : saturating.least;
  Value term =
      isMinPlus ? saturating.add(entry, x) : saturating.multiply(entry, x);
  return (entry.equals(none) | x.equals(none)).select(none, term);
}

/// A real `entry` scales each part of `x`, in half the work of a complex one.
static Value multiplyComplex(ImplicitLocOpBuilder &b, Value entry, Value x) {
  Values factor = getParts(b, entry);
  for (Value &part : factor)
    part = convertScalarToDtype(b, b.getLoc(), part, getPartType(x.getType()),
                                /*isUnsignedCast=*/false);
  if (factor.size() > 1)
    return emitProduct(b, joinParts(b, factor), x);
  return joinParts(b, llvm::map_to_vector(getParts(b, x), [&](Value part) {
                     return emitProduct(b, factor.front(), part);
                   }));
}

static Value foldNamed(ImplicitLocOpBuilder &b, Semiring semiring, Value entry,
                       Value x) {
  if (semiring == Semiring::OrAnd)
    return emitFold(b, Combiner::Or, isNotZero(b, entry) & x);
  if (isa<ComplexType>(x.getType()))
    return emitFold(b, Combiner::Add, multiplyComplex(b, entry, x));
  entry = convertScalarToDtype(b, b.getLoc(), entry, x.getType(),
                               /*isUnsignedCast=*/false);
  ArithBuilder arithmetic(b, b.getLoc());
  if (semiring == Semiring::PlusTimes)
    return emitFold(b, Combiner::Add, arithmetic.mul(entry, x));
  bool isMinPlus = semiring == Semiring::MinPlus;
  Combiner add = isMinPlus ? Combiner::Min : Combiner::Max;
  if (!isa<FloatType>(x.getType()))
    return emitFold(b, add, multiplyTropical(b, semiring, {b, entry}, {b, x}));
  return emitFold(
      b, add, isMinPlus ? arithmetic.add(entry, x) : arithmetic.mul(entry, x));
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

static Values normalize(TransposeOp op) {
  if (op.getType().getLayout() != Layout::Packed)
    SortedEntries::replace(op);
  return {op.getResult()};
}

/// A sorted entry's value, and the element of `x` that its row names.
static std::pair<Value, Value>
readSorted(KernelDraft &draft, const SortedEntries &entries, Value x) {
  Values at = draft.getIndices().drop_front();
  at.front() = Index(draft.body, draft.read(entries.rows, memberAxis)).widen();
  return {draft.read(entries.values, memberAxis),
          tensor::ExtractOp::create(draft.body, draft.capture(x), at)};
}

static Values normalize(SpmvOp op) {
  Shapes shapes(op);
  Values extents = shapes.of(op.getMatrix());
  Values given = shapes.of(op.getX());
  extents.append(given.begin() + 1, given.end());
  Axes ofX = otherAxes(row, extents.size()),
       ofY = otherAxes(column, extents.size());
  shapes.requireEqual(given.front(), extents[column]);
  if (op.getY())
    shapes.requireEqual(shapes.of(op.getY()), pick(extents, ofY));

  std::optional<SortedEntries> sorted = SortedEntries::of(op.getMatrix());
  if (sorted)
    extents[memberAxis] = shapes.of(sorted->values).front();
  KernelDraft draft(op.getLoc(), extents, column,
                    sorted ? sorted->offsets : op.getMatrix(),
                    op.getStrategyAttr());
  ImplicitLocOpBuilder &body = draft.body;
  auto [entry, x] = sorted
                        ? readSorted(draft, *sorted, op.getX())
                        : std::pair{draft.read(op.getMatrix(), {row, column}),
                                    draft.read(op.getX(), ofX)};
  Value sum =
      op.getIdentity()
          ? foldCustom(draft, op, entry, x)
          : foldNamed(body, op.getSemiring().value_or(Semiring::PlusTimes),
                      entry, x);
  if (op.getAlpha()) {
    Value alpha = draft.capture(op.getAlpha());
    // 0 times a NaN or an infinity would be NaN.
    sum = isNotZero(body, alpha)
              .select(emitProduct(body, alpha, sum), zeroLike(body, sum));
  }
  if (!op.getY())
    return buildFor(op, draft, sum, ofY);

  Value beta = draft.capture(op.getBeta()), y = draft.read(op.getY(), ofY);
  auto addY = [&]() -> Values {
    if (isa<FloatType>(y.getType()))
      return {math::FmaOp::create(body, beta, y, sum)};
    return {emitSum(body, emitProduct(body, beta, y), sum)};
  };
  return buildFor(op, draft, emitIf(isNotZero(body, beta), addY, sum), ofY);
}

static Values normalize(DiagonalOp op) {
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

void registerSparseModels(DialectRegistry &registry) {
  registerModels<WfDialect, TensorModel<SpmvOp, normalize>,
                 TensorModel<TransposeOp, normalize>,
                 TensorModel<DiagonalOp, normalize>>(registry);
}

} // namespace warpfold
