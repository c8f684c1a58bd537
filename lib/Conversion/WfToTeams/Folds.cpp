#include "lib/Conversion/WfToTeams/Folds.h"

#include "lib/Support/Combiners.h"
#include "lib/Support/Faults.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

Values spoilFloats(ImplicitLocOpBuilder &builder, ValueRange terms) {
  return llvm::map_to_vector(terms, [&](Value value) {
    return isa<FloatType>(value.getType())
               ? emitBadValue(builder, value.getType())
               : value;
  });
}

Folds::Folds(KernelBody &body, ArrayRef<FoldOp> ops)
    : body(body), surroundings(body.getOrigin()) {
  SetVector<Value> captured;
  for (FoldOp op : ops) {
    folds.push_back({op, stateSize, op.getNumResults(), !hasExactIdentity(op)});
    stateSize += folds.back().size + folds.back().hasFlag;
    llvm::append_range(operands, op.getValues());
    getUsedValuesDefinedAbove(op.getRegion(), captured);
  }
  captured.remove_if(
      [](Value value) { return isa<TensorType>(value.getType()); });
  body.evaluate(captured.getArrayRef(), surroundings);
}

bool Folds::isOrderFree() const {
  return llvm::all_of(
      folds, [](const Fold &fold) { return warpfold::isOrderFree(fold.op); });
}

bool Folds::isCommutative() const {
  return llvm::all_of(
      folds, [](const Fold &fold) { return warpfold::isCommutative(fold.op); });
}

Values Folds::getResults() const {
  Values results;
  for (const Fold &fold : folds)
    llvm::append_range(results, fold.op.getResults());
  return results;
}

State Folds::lift(ValueRange terms) const {
  State state;
  for (const Fold &fold : folds) {
    llvm::append_range(state, terms.take_front(fold.size));
    terms = terms.drop_front(fold.size);
    if (fold.hasFlag)
      state.push_back(Index::boolean(body.builder, true));
  }
  return state;
}

Values Folds::lower(ValueRange state) const {
  Values terms;
  for (const Fold &fold : folds)
    llvm::append_range(terms, state.slice(fold.first, fold.size));
  return terms;
}

Values Folds::getIdentity(const Fold &fold) const {
  return llvm::map_to_vector(fold.op.getIdentities().getAsRange<TypedAttr>(),
                             [&](TypedAttr identity) -> Value {
                               return arith::ConstantOp::create(body.builder,
                                                                identity);
                             });
}

State Folds::getNeutral(size_t copies) const {
  State state;
  for (size_t copy = 0; copy < copies; ++copy)
    for (const Fold &fold : folds) {
      state.append(getIdentity(fold));
      if (fold.hasFlag)
        state.push_back(Index::boolean(body.builder, false));
    }
  return state;
}

State Folds::spoil(ValueRange state) const {
  return lift(spoilFloats(body.builder, lower(state)));
}

Values Folds::applyCombiner(const Fold &fold, ValueRange left,
                            ValueRange right) {
  Block &combiner = *fold.op.getBody();
  Point inside = surroundings;
  inside.known.map(combiner.getArguments(), llvm::concat<Value>(left, right));
  for (Operation &op : combiner.without_terminator())
    body.emit(op, inside);
  return body.evaluate(combiner.getTerminator()->getOperands(), inside);
}

State Folds::combine(ValueRange left, ValueRange right) {
  State state;
  while (state.size() < left.size())
    for (const Fold &fold : folds) {
      size_t first = state.size(), flag = first + fold.size;
      ValueRange a = left.slice(first, fold.size),
                 b = right.slice(first, fold.size);
      Values both = applyCombiner(fold, a, b);
      if (fold.hasFlag) {
        Index hasA(body.builder, left[flag]), hasB(body.builder, right[flag]);
        both = choose(hasB, choose(hasA, both, b), a);
        both.push_back(hasA | hasB);
      }
      state.append(both);
    }
  return state;
}

State Folds::combineAll(SmallVector<State> states) {
  return combinePrefix(std::move(states), [&](size_t) {
    return Index::boolean(body.builder, true);
  });
}

State Folds::combinePrefix(SmallVector<State> states,
                           function_ref<Index(size_t)> exist) {
  for (size_t step = 1; step < states.size(); step *= 2)
    for (size_t i = 0; i + step < states.size(); i += 2 * step)
      states[i] = emitIf(
          exist(i + step), [&] { return combine(states[i], states[i + step]); },
          states[i]);
  return states.front();
}

State Folds::combineCopies(ValueRange states) {
  if (states.size() == stateSize)
    return states;
  size_t half = states.size() / 2;
  State left = combineCopies(states.take_front(half));
  return combine(left, combineCopies(states.drop_front(half)));
}

static bool leavesPartials(FoldOp fold) {
  return llvm::any_of(fold.getParentOp().getAllOutputs(),
                      [&](const KernelOutput &output) {
                        return output.role == OutputRole::Partials &&
                               output.yielded.getDefiningOp() == fold;
                      });
}

Values Folds::complete(ValueRange state) {
  Values results;
  for (const Fold &fold : folds) {
    Values own = state.slice(fold.first, fold.size);
    if (!leavesPartials(fold.op)) {
      Values identity = getIdentity(fold);
      own = applyCombiner(fold, identity, own);
      if (fold.hasFlag)
        own = choose({body.builder, state[fold.first + fold.size]}, own,
                     identity);
    }
    results.append(own);
  }
  return results;
}

void Folds::bind(MutableArrayRef<Point> points, ValueRange states) {
  for (auto [i, point] : llvm::enumerate(points))
    point.known.map(getResults(),
                    complete(states.slice(i * stateSize, stateSize)));
}

} // namespace warpfold
