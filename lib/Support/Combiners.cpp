#include "lib/Support/Combiners.h"

#include "lib/Support/Complex.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace warpfold::wf;
using Kind = arith::AtomicRMWKind;

namespace warpfold {

/// On a fold that is order-free because of what its terms are, which its region
/// does not show.
static constexpr StringLiteral orderFreeAttrName = "wf.order_free";

ValueRange emitFold(ImplicitLocOpBuilder &builder, ValueRange values,
                    ArrayRef<Attribute> identities,
                    function_ref<Values(ValueRange, ValueRange)> emitCombine) {
  auto fold = FoldOp::create(builder, values.getTypes(), FoldScope::Members,
                             values, builder.getArrayAttr(identities));
  OpBuilder::InsertionGuard guard(builder);
  Block *block = builder.createBlock(&fold.getRegion());
  for (Value value : llvm::concat<Value>(values, values))
    block->addArgument(value.getType(), builder.getLoc());
  ValueRange states = block->getArguments();
  YieldOp::create(builder, emitCombine(states.take_front(values.size()),
                                       states.drop_front(values.size())));
  return fold.getResults();
}

Kind getKind(Combiner combiner, bool isFloat) {
  switch (combiner) {
  case Combiner::Add:
    return isFloat ? Kind::addf : Kind::addi;
  case Combiner::Mul:
    return isFloat ? Kind::mulf : Kind::muli;
  case Combiner::Min:
    return isFloat ? Kind::minimumf : Kind::mins;
  case Combiner::Max:
    return isFloat ? Kind::maximumf : Kind::maxs;
  case Combiner::MinNum:
    return Kind::minnumf;
  case Combiner::MaxNum:
    return Kind::maxnumf;
  case Combiner::UMin:
    return Kind::minu;
  case Combiner::UMax:
    return Kind::maxu;
  case Combiner::And:
    return Kind::andi;
  case Combiner::Or:
    return Kind::ori;
  case Combiner::Xor:
    return Kind::xori;
  }
  llvm_unreachable("unknown combiner");
}

static TypedAttr getIdentity(ImplicitLocOpBuilder &builder, Kind kind,
                             Type type) {
  // Upstream has NaN for these two, which would be the result of empty input.
  if (kind == Kind::minnumf)
    kind = Kind::minimumf;
  if (kind == Kind::maxnumf)
    kind = Kind::maximumf;
  if (!type.isIndex())
    return arith::getIdentityValueAttr(kind, type, builder, builder.getLoc());
  auto wide =
      cast<IntegerAttr>(getIdentity(builder, kind, builder.getI64Type()));
  return builder.getIndexAttr(wide.getInt());
}

std::optional<Combiner> asCombiner(Operation *op) {
  return TypeSwitch<Operation *, std::optional<Combiner>>(op)
      .Case<arith::AddFOp, arith::AddIOp, complex::AddOp>(
          [](auto) { return Combiner::Add; })
      .Case<arith::MulFOp, arith::MulIOp, complex::MulOp>(
          [](auto) { return Combiner::Mul; })
      .Case<arith::MinimumFOp, arith::MinSIOp>(
          [](auto) { return Combiner::Min; })
      .Case<arith::MaximumFOp, arith::MaxSIOp>(
          [](auto) { return Combiner::Max; })
      .Case([](arith::MinNumFOp) { return Combiner::MinNum; })
      .Case([](arith::MaxNumFOp) { return Combiner::MaxNum; })
      .Case([](arith::MinUIOp) { return Combiner::UMin; })
      .Case([](arith::MaxUIOp) { return Combiner::UMax; })
      .Case([](arith::AndIOp) { return Combiner::And; })
      .Case([](arith::OrIOp) { return Combiner::Or; })
      .Case([](arith::XOrIOp) { return Combiner::Xor; })
      .Default(std::nullopt);
}

Value emitIdentity(ImplicitLocOpBuilder &builder, Combiner combiner,
                   Type type) {
  return arith::ConstantOp::create(
      builder,
      getIdentity(builder, getKind(combiner, isa<FloatType>(type)), type));
}

/// Only `add` and `mul` take complex numbers.
static Value emitComplexFold(ImplicitLocOpBuilder &builder, Combiner combiner,
                             Value value) {
  bool adds = combiner == Combiner::Add;
  auto identity = complex::NumberAttr::get(cast<ComplexType>(value.getType()),
                                           adds ? 0 : 1, 0);
  return emitFold(builder, value, identity,
                  [&](ValueRange a, ValueRange b) -> Values {
                    return {
                        (adds ? emitSum : emitProduct)(builder, a[0], b[0])};
                  })
      .front();
}

Value emitFold(ImplicitLocOpBuilder &builder, Combiner combiner, Value value) {
  if (isa<ComplexType>(value.getType()))
    return emitComplexFold(builder, combiner, value);
  Kind kind = getKind(combiner, isa<FloatType>(value.getType()));
  return emitFold(builder, value, getIdentity(builder, kind, value.getType()),
                  [&](ValueRange a, ValueRange b) -> Values {
                    return {arith::getReductionOp(
                        kind, builder, builder.getLoc(), a[0], b[0])};
                  })
      .front();
}

/// Whether `a` beats `b` outright. NaN beats every number.
static Index beats(ImplicitLocOpBuilder &builder, Combiner combiner, Value a,
                   Value b) {
  bool seeksLeast = combiner == Combiner::Min || combiner == Combiner::UMin;
  Value low = seeksLeast ? a : b, high = seeksLeast ? b : a;
  if (!isa<FloatType>(a.getType())) {
    bool isSigned = combiner == Combiner::Min || combiner == Combiner::Max;
    return {builder, arith::CmpIOp::create(builder,
                                           isSigned ? arith::CmpIPredicate::slt
                                                    : arith::CmpIPredicate::ult,
                                           low, high)};
  }
  Index isNumber(
      builder, arith::CmpFOp::create(builder, arith::CmpFPredicate::ORD, b, b));
  return isNumber &
         arith::CmpFOp::create(builder, arith::CmpFPredicate::ULT, low, high)
             .getResult();
}

ValueRange emitArgFold(ImplicitLocOpBuilder &builder, Combiner combiner,
                       Value value, Value position) {
  Type type = value.getType();
  Attribute identities[] = {
      getIdentity(builder, getKind(combiner, isa<FloatType>(type)), type),
      builder.getI64IntegerAttr(-1)};
  ValueRange extreme = emitFold(
      builder, {value, position}, identities,
      [&](ValueRange a, ValueRange b) -> Values {
        // Unsigned, the identity's -1 comes after every position.
        Index isFirst(builder,
                      arith::CmpIOp::create(builder, arith::CmpIPredicate::ult,
                                            b[1], a[1]));
        Index aWins = beats(builder, combiner, a[0], b[0]);
        Index bWins = beats(builder, combiner, b[0], a[0]);
        Index takesB =
            bWins | aWins.select(Index::boolean(builder, false), isFirst);
        return {takesB.select(b[0], a[0]), takesB.select(b[1], a[1])};
      });
  // No two terms have one position, so no two tie.
  extreme.front().getDefiningOp()->setAttr(orderFreeAttrName,
                                           builder.getUnitAttr());
  return extreme;
}

std::optional<Kind> getSimpleKind(FoldOp fold) {
  Block &block = *fold.getBody();
  Operation &op = block.front();
  if (fold.getNumResults() != 1 || op.getNextNode() != block.getTerminator() ||
      !llvm::equal(op.getResults(), block.getTerminator()->getOperands()) ||
      !std::ranges::is_permutation(Values(op.getOperands()),
                                   Values(block.getArguments())))
    return std::nullopt;
  return TypeSwitch<Operation *, std::optional<Kind>>(&op)
      .Case([](arith::AddFOp) { return Kind::addf; })
      .Case([](arith::AddIOp) { return Kind::addi; })
      .Case([](arith::MinimumFOp) { return Kind::minimumf; })
      .Case([](arith::MaximumFOp) { return Kind::maximumf; })
      .Case([](arith::MinSIOp) { return Kind::mins; })
      .Case([](arith::MaxSIOp) { return Kind::maxs; })
      .Case([](arith::MinUIOp) { return Kind::minu; })
      .Case([](arith::MaxUIOp) { return Kind::maxu; })
      .Case([](arith::AndIOp) { return Kind::andi; })
      .Case([](arith::OrIOp) { return Kind::ori; })
      .Case([](arith::XOrIOp) { return Kind::xori; })
      .Default(std::nullopt);
}

/// Whether each value of a state is combined by one op of the two values in its
/// place, and `holds` for that op and its identity.
static bool
holdsOfEachOp(FoldOp fold,
              function_ref<bool(Operation *, Attribute identity)> holds) {
  if (fold->hasAttr(orderFreeAttrName))
    return true;
  Block &block = *fold.getBody();
  return llvm::all_of(llvm::seq(fold.getNumResults()), [&](unsigned i) {
    Operation *op = block.getTerminator()->getOperand(i).getDefiningOp();
    Values states{block.getArgument(i),
                  block.getArgument(fold.getNumResults() + i)};
    return op &&
           std::ranges::is_permutation(Values(op->getOperands()), states) &&
           holds(op, fold.getIdentities()[i]);
  });
}

/// Such an op takes in any value twice as it does once.
static bool isIdempotent(Operation *op) {
  return isa<arith::AndIOp, arith::OrIOp, arith::MinSIOp, arith::MaxSIOp,
             arith::MinUIOp, arith::MaxUIOp, arith::MinimumFOp,
             arith::MaximumFOp, arith::MinNumFOp, arith::MaxNumFOp>(op);
}

static bool isExactIdentity(Operation *op, Attribute identity) {
  return TypeSwitch<Operation *, bool>(op)
      .Case<arith::AddIOp, arith::XOrIOp>(
          [&](auto) { return matchPattern(identity, m_Zero()); })
      .Case([&](arith::MulIOp) { return matchPattern(identity, m_One()); })
      .Case([&](arith::AddFOp) {
        return matchPattern(identity, m_AnyZeroFloat());
      })
      .Case([&](arith::MulFOp) { return matchPattern(identity, m_OneFloat()); })
      .Default(isIdempotent);
}

bool isOrderFree(FoldOp fold) {
  return holdsOfEachOp(fold, [](Operation *op, Attribute identity) {
    return !isa<arith::AddFOp, arith::MulFOp>(op) &&
           isExactIdentity(op, identity);
  });
}

bool hasExactIdentity(FoldOp fold) {
  return holdsOfEachOp(fold, isExactIdentity);
}

bool isCommutative(FoldOp fold) {
  return holdsOfEachOp(fold, [](Operation *op, Attribute) {
    return op->hasTrait<OpTrait::IsCommutative>();
  });
}

} // namespace warpfold
