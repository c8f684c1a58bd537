#include "lib/Support/Index.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using Predicate = arith::CmpIPredicate;

namespace warpfold {

Index::Index(ImplicitLocOpBuilder &builder, int64_t constant)
    : Index(builder, arith::ConstantIndexOp::create(builder, constant)) {}

Index Index::boolean(ImplicitLocOpBuilder &builder, bool constant) {
  return {builder,
          arith::ConstantOp::create(builder, builder.getBoolAttr(constant))};
}

Index Index::fromWord(ImplicitLocOpBuilder &builder, Value word) {
  Index index(builder, word);
  return word.getType().isInteger(32) ? index : index.widen();
}

std::optional<int64_t> Index::getConstant() const {
  return getConstantIntValue(value);
}

Value Index::Operand::materialize(Index like) const {
  if (value)
    return value;
  ImplicitLocOpBuilder &builder = like.getBuilder();
  Type type = Value(like).getType();
  return arith::ConstantOp::create(
      builder,
      builder.getIntegerAttr(type.isInteger(1) ? builder.getIndexType() : type,
                             constant));
}

template <typename OpT, typename... Attributes>
Index Index::apply(Operand other, Attributes... attributes) const {
  return {*builder, builder->createOrFold<OpT>(attributes..., value,
                                               other.materialize(*this))};
}

// Positions and extents stay far from overflow, and saying so lets LLVM compare
// two positions by their constant offsets.
static Index withoutOverflow(Index index) {
  if (auto op = Value(index)
                    .getDefiningOp<arith::ArithIntegerOverflowFlagsInterface>();
      op && op->use_empty())
    op->setAttr(op.getIntegerOverflowAttrName(),
                arith::IntegerOverflowFlagsAttr::get(
                    op->getContext(), arith::IntegerOverflowFlags::nsw));
  return index;
}

Index Index::operator+(Operand other) const {
  return withoutOverflow(wrappingAdd(other));
}
Index Index::wrappingAdd(Operand other) const {
  return apply<arith::AddIOp>(other);
}
Index Index::operator-(Operand other) const {
  return apply<arith::SubIOp>(other);
}
Index Index::operator*(Operand other) const {
  return apply<arith::MulIOp>(other);
}
Index Index::operator/(Operand other) const {
  return apply<arith::DivUIOp>(other);
}
Index Index::operator%(Operand other) const {
  return apply<arith::RemUIOp>(other);
}
Index Index::ceilDiv(Operand other) const {
  Index divisor(*builder, other.materialize(*this));
  return (*this + (divisor - 1)) / divisor;
}
Index Index::min(Operand other) const { return apply<arith::MinSIOp>(other); }
Index Index::max(Operand other) const { return apply<arith::MaxSIOp>(other); }
Index Index::unsignedMin(Operand other) const {
  return apply<arith::MinUIOp>(other);
}
Index Index::unsignedMax(Operand other) const {
  return apply<arith::MaxUIOp>(other);
}

Index Index::bitCeil() const {
  if (std::optional<int64_t> constant = getConstant())
    return Index(*builder,
                 static_cast<int64_t>(llvm::bit_ceil<uint64_t>(*constant)))
        .castLike(*this);
  Index zeros(*builder,
              math::CountLeadingZerosOp::create(*builder, max(1) - 1));
  Index bits(*builder, value.getType().isIndex() ? 64 : 32);
  return Index(*builder, 1).castLike(*this) << (bits.castLike(*this) - zeros);
}

Index Index::countTrailingZeros() const {
  return {*builder, builder->createOrFold<math::CountTrailingZerosOp>(value)};
}

Index Index::narrow() const {
  if (value.getType().isInteger(32))
    return *this;
  return {*builder, builder->createOrFold<arith::IndexCastOp>(
                        builder->getI32Type(), widen())};
}

Index Index::widen() const {
  if (value.getType().isIndex())
    return *this;
  return {*builder, builder->createOrFold<arith::IndexCastOp>(
                        builder->getIndexType(), value)};
}

Index Index::castLike(Index other) const {
  return other.value.getType().isIndex() ? widen() : narrow();
}

Index Index::saturateLike(Index other) const {
  return other.value.getType().isInteger(32) ? min(INT32_MAX).narrow() : *this;
}

Index Index::operator<(Operand other) const {
  return apply<arith::CmpIOp>(other, Predicate::slt);
}
Index Index::operator<=(Operand other) const {
  return apply<arith::CmpIOp>(other, Predicate::sle);
}
Index Index::operator>(Operand other) const {
  return apply<arith::CmpIOp>(other, Predicate::sgt);
}
Index Index::operator>=(Operand other) const {
  return apply<arith::CmpIOp>(other, Predicate::sge);
}
Index Index::isBelow(Operand bound) const {
  return apply<arith::CmpIOp>(bound, Predicate::ult);
}
Index Index::equals(Operand other) const {
  return apply<arith::CmpIOp>(other, Predicate::eq);
}
Index Index::differs(Operand other) const {
  return apply<arith::CmpIOp>(other, Predicate::ne);
}
Index Index::operator&(Operand other) const {
  return apply<arith::AndIOp>(other);
}
Index Index::operator|(Operand other) const {
  return apply<arith::OrIOp>(other);
}
Index Index::operator!() const {
  return apply<arith::XOrIOp>(boolean(*builder, true));
}
Index Index::operator<<(Operand other) const {
  return apply<arith::ShLIOp>(other);
}
Index Index::operator>>(Operand other) const {
  return apply<arith::ShRUIOp>(other);
}
Index Index::select(Operand ifTrue, Operand ifFalse) const {
  // A number takes the type of the other choice.
  Index like(*builder, ifTrue.value    ? ifTrue.value
                       : ifFalse.value ? ifFalse.value
                                       : value);
  Value first = ifTrue.materialize(like), second = ifFalse.materialize(like);
  return {*builder,
          builder->createOrFold<arith::SelectOp>(value, first, second)};
}

Index productOf(ImplicitLocOpBuilder &builder, ValueRange extents,
                ArrayRef<int32_t> axes) {
  Index product(builder, 1);
  for (int32_t axis : axes)
    product = product * extents[axis];
  return product;
}

Values delinearize(Index position, ValueRange extents) {
  Values coordinates(extents.size());
  for (size_t axis = extents.size(); axis-- > 1;) {
    // Threads that have no work still come here, in an empty box too.
    Index extent = Index(position.getBuilder(), extents[axis]).max(1);
    Index outer = position / extent;
    coordinates[axis] = position - outer * extent;
    position = outer;
  }
  if (!coordinates.empty())
    coordinates.front() = position;
  return coordinates;
}

Values choose(Index condition, ValueRange ifTrue, ValueRange ifFalse) {
  Values chosen;
  for (auto [first, second] : llvm::zip_equal(ifTrue, ifFalse))
    chosen.push_back(getAsOpFoldResult(first) == getAsOpFoldResult(second)
                         ? first
                         : condition.select(first, second));
  return chosen;
}

Operation *cloneOrFold(OpBuilder &builder, Operation &op, IRMapping &mapping) {
  Operation *clone = builder.clone(op, mapping);
  auto isConstant = [](Value value) {
    return matchPattern(value, m_Constant());
  };
  bool mayFold = isa<arith::SelectOp, arith::OrIOp>(op) ||
                 (isa<arith::ArithDialect>(op.getDialect()) &&
                  llvm::all_of(clone->getOperands(), isConstant));
  Values folded;
  if (!mayFold || failed(builder.tryFold(clone, folded)) || folded.empty())
    return clone;
  mapping.map(op.getResults(), folded);
  clone->erase();
  return nullptr;
}

static Values emitInto(ImplicitLocOpBuilder &builder, Block &block,
                       function_ref<Values()> emit) {
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(&block);
  Values values = emit();
  scf::YieldOp::create(builder, values);
  return values;
}

void emitIf(Index condition, function_ref<void()> emitThen) {
  if (condition.getConstant())
    return condition.isTrue() ? emitThen() : void();
  ImplicitLocOpBuilder &builder = condition.getBuilder();
  auto branch = scf::IfOp::create(builder, condition, /*withElseRegion=*/false);
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToStart(branch.thenBlock());
  emitThen();
}

Values emitIf(Index condition, function_ref<Values()> emitThen,
              function_ref<Values()> emitElse) {
  if (condition.getConstant())
    return condition.isTrue() ? emitThen() : emitElse();

  // The result types are known only once a branch is emitted, and that is done
  // in place so that it can see its surroundings.
  ImplicitLocOpBuilder &builder = condition.getBuilder();
  auto untyped =
      scf::IfOp::create(builder, TypeRange(), condition,
                        /*addThenBlock=*/true, /*addElseBlock=*/true);
  Values values = emitInto(builder, *untyped.thenBlock(), emitThen);
  emitInto(builder, *untyped.elseBlock(), emitElse);
  auto branch = scf::IfOp::create(builder, ValueRange(values).getTypes(),
                                  condition, /*addThenBlock=*/false,
                                  /*addElseBlock=*/false);
  branch.getThenRegion().takeBody(untyped.getThenRegion());
  branch.getElseRegion().takeBody(untyped.getElseRegion());
  untyped.erase();
  return Values(branch.getResults());
}

Values emitIf(Index condition, function_ref<Values()> emitThen,
              ValueRange otherwise) {
  return emitIf(condition, emitThen, [&] { return Values(otherwise); });
}

Values emitFor(Index begin, Index::Operand end, Index::Operand step,
               ValueRange state, function_ref<Values(Index, Values)> emitBody) {
  ImplicitLocOpBuilder &builder = begin.getBuilder();
  Value upper = end.materialize(begin);
  Value stride = step.materialize(begin);
  auto loop =
      scf::ForOp::create(builder, begin, upper, stride, state,
                         [](OpBuilder &, Location, Value, ValueRange) {});
  emitInto(builder, *loop.getBody(), [&] {
    return emitBody({builder, loop.getInductionVar()},
                    Values(loop.getRegionIterArgs()));
  });
  return Values(loop.getResults());
}

Values emitDoWhile(ImplicitLocOpBuilder &builder, ValueRange state,
                   function_ref<Values(Values)> emitBody) {
  auto loop = scf::WhileOp::create(
      builder, state.getTypes(), state,
      [](OpBuilder &, Location, ValueRange) {},
      [](OpBuilder &after, Location loc, ValueRange next) {
        scf::YieldOp::create(after, loc, next);
      });
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPointToEnd(loop.getBeforeBody());
  Values next = emitBody(Values(loop.getBeforeArguments()));
  Value again = next.pop_back_val();
  scf::ConditionOp::create(builder, again, next);
  return Values(loop.getResults());
}

Values forEachBit(Index bits, ValueRange state,
                  function_ref<Values(Index, Values)> emitBody) {
  Values carried(state);
  carried.push_back(bits);
  carried = emitDoWhile(bits.getBuilder(), carried, [&](Values before) {
    Index rest(bits.getBuilder(), before.pop_back_val());
    Values after = emitBody(rest.countTrailingZeros(), before);
    rest = rest & (rest - 1);
    after.append({rest, rest.differs(0)});
    return after;
  });
  carried.pop_back();
  return carried;
}

} // namespace warpfold
