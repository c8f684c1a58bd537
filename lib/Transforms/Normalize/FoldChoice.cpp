// Over terms that are numbers, the step of a choice is its own combiner. A
// state is what a run of terms leaves, and two flags for the rest.

#include "lib/Support/Combiners.h"
#include "lib/Transforms/Normalize/Choice.h"

#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace warpfold {

/// The loop's own step from `olds`, given `terms`.
static Values emitStep(ImplicitLocOpBuilder &b, const Choice &choice,
                       ValueRange olds, ValueRange terms) {
  IRMapping mapping;
  mapping.map(choice.olds, olds);
  mapping.map(choice.terms, terms);
  Block *block = Value(choice.olds.front()).getParentBlock();
  SetVector<Value> needed(choice.nexts.begin(), choice.nexts.end());
  for (size_t i = 0; i < needed.size(); ++i) {
    Operation *op = needed[i].getDefiningOp();
    if (mapping.contains(needed[i]))
      continue;
    if (op->getBlock() == block)
      needed.insert_range(op->getOperands());
    else
      b.clone(*op, mapping);
  }
  for (Operation &op : block->without_terminator())
    if (op.getNumResults() == 1 && needed.contains(op.getResult(0)) &&
        !mapping.contains(op.getResult(0)))
      b.clone(op, mapping);
  return llvm::map_to_vector(choice.nexts,
                             [&](Value next) { return mapping.lookup(next); });
}

namespace {
struct State {
  Values values;
  /// Whether any term has counted. No values would be an identity for all
  /// steps.
  Index isFilled;
  Index hasMetNaN;
};

class Chooser {
public:
  Chooser(ImplicitLocOpBuilder &b, const Choice &choice)
      : b(b), choice(choice) {}

  Values fold(ValueRange inits, ValueRange terms) {
    Values flat = flatten(lift(terms));
    SmallVector<Attribute> identities;
    for (Value value : flat)
      identities.push_back(b.getZeroAttr(value.getType()));
    State all = unflatten(
        emitFold(b, flat, identities, [&](ValueRange left, ValueRange right) {
          State first = unflatten(left);
          return flatten(combine(first, unflatten(right)));
        }));
    Values last = combine({inits, truth(true), truth(false)}, all).values;
    if (choice.nan == Choice::NaN::Stops) {
      auto type = cast<FloatType>(last.front().getType());
      Value nan = arith::ConstantFloatOp::create(
          b, type, APFloat::getNaN(type.getFloatSemantics()));
      last.front() = all.hasMetNaN.select(nan, last.front());
    }
    return last;
  }

private:
  Index truth(bool value) { return Index::boolean(b, value); }

  State lift(ValueRange terms) {
    if (choice.nan == Choice::NaN::Ranks)
      return {terms, truth(true), truth(false)};
    Index isNaN(b, arith::CmpFOp::create(b, arith::CmpFPredicate::UNO,
                                         terms.front(), terms.front()));
    return {terms, choice.nan == Choice::NaN::Restarts ? truth(true) : !isNaN,
            isNaN};
  }

  State combine(const State &left, const State &right) {
    Index counts = right.isFilled, isAlone = !left.isFilled;
    if (choice.nan == Choice::NaN::Stops)
      counts = counts & !left.hasMetNaN;
    if (choice.nan == Choice::NaN::Restarts)
      isAlone = isAlone | right.hasMetNaN;
    Values both = emitStep(b, choice, left.values, right.values);
    return {choose(counts, choose(isAlone, right.values, both), left.values),
            left.isFilled | counts, left.hasMetNaN | right.hasMetNaN};
  }

  bool remembersNaN() const {
    return choice.nan == Choice::NaN::Stops ||
           choice.nan == Choice::NaN::Restarts;
  }

  Values flatten(const State &state) {
    Values flat = state.values;
    flat.push_back(state.isFilled);
    if (remembersNaN())
      flat.push_back(state.hasMetNaN);
    return flat;
  }

  State unflatten(ValueRange flat) {
    size_t count = choice.olds.size();
    return {flat.take_front(count), Index(b, flat[count]),
            remembersNaN() ? Index(b, flat.back()) : truth(false)};
  }

  ImplicitLocOpBuilder &b;
  const Choice &choice;
};
} // namespace

Values foldChoice(ImplicitLocOpBuilder &builder, const Choice &choice,
                  ValueRange inits, ValueRange terms) {
  return Chooser(builder, choice).fold(inits, terms);
}

} // namespace warpfold
