#include "lib/Conversion/WfToTeams/Scans.h"

#include "lib/Support/KernelDraft.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

Scans::Scans(KernelBody &body)
    : body(body),
      isExclusive(!body.kernel.getFolds(FoldScope::Exclusive).empty()),
      terms(body, body.kernel.getScans(), {}) {
  for (CarryOp op : body.kernel.getOps<CarryOp>())
    carry = op;
}

static Values lowerAll(const Folds &folds, ValueRange states) {
  Values bare;
  size_t size = folds.getStateSize();
  for (size_t at = 0; at < states.size(); at += size)
    bare.append(folds.lower(states.slice(at, size)));
  return bare;
}

Values Scans::dropFlags(ValueRange states) const {
  return isExclusive ? Values(states) : lowerAll(terms.folds, states);
}

Values Scans::lower(ValueRange states) const {
  return isExclusive ? lowerAll(terms.folds, states) : Values(states);
}

Values Scans::lift(ValueRange values) const {
  Values states;
  size_t size = terms.folds.getOperands().size();
  for (size_t at = 0; at < values.size(); at += size)
    states.append(dropFlags(terms.folds.lift(values.slice(at, size))));
  return states;
}

State Scans::addFlags(ValueRange state) const {
  return isExclusive ? State(state) : terms.folds.lift(state);
}

State Scans::getNeutral(size_t copies) const {
  return dropFlags(terms.folds.getNeutral(copies));
}

Values Scans::computeTerms(Chunking &chunking, MutableArrayRef<Chunk> chunks) {
  chunking.load(chunks, terms.getValues());
  Values states;
  for (const State &chunk : terms.run(chunking, chunks))
    states.append(dropFlags(chunk));
  return states;
}

State Scans::computeTerm(const Point &point) {
  return dropFlags(terms.run(point));
}

void Scans::bind(Point &point, ValueRange prefix) {
  point.known.map(carry ? Values(carry.getResults()) : terms.folds.getResults(),
                  terms.folds.complete(addFlags(prefix)));
}

Values Scans::prepend(ValueRange left, ValueRange right) {
  Folds &folds = terms.folds;
  size_t size = isExclusive ? folds.getStateSize() : folds.getOperands().size();
  Values both;
  for (size_t at = 0; at < right.size(); at += size) {
    State earlier = addFlags(left.slice(at % left.size(), size));
    both.append(
        dropFlags(folds.combine(earlier, addFlags(right.slice(at, size)))));
  }
  return both;
}

Run Scans::join(ArrayRef<Run> runs, std::optional<Index> together) {
  if (runs.size() == 1)
    return runs.front();
  size_t half = runs.size() / 2;
  Run left = join(runs.take_front(half), together);
  Run right = join(runs.drop_front(half), together);
  Index isOneGroup = together ? *together > static_cast<int64_t>(half)
                              : Index::boolean(body.builder, true);
  left.prefixes.append(emitIf(
      isOneGroup, [&] { return prepend(left.total, right.prefixes); },
      right.prefixes));
  return {prepend(left.total, right.total), left.prefixes};
}

Index Scans::getCarryBits(Index part) {
  return carry.getSubtrees() ? part : part - (part & (part - 1));
}

State Scans::loadCarry(const Point &group, Index part, Index bit) {
  KernelOp kernel = body.kernel;
  Values at = pick(group.coordinates, kernel.getGroupAxes());
  at.insert(kernel.hasAdjacentGroups() ? at.begin() : at.end(),
            ((part >> bit << bit) - 1).widen());
  Values loaded = llvm::map_to_vector(carry.getCarries(), [&](Value argument) {
    Value carries = kernel.getInput(cast<BlockArgument>(argument)).value;
    return body.function.captureBuffer(carries).load(at);
  });
  return lift(loaded);
}

Values forAnyBits(Index bits, ValueRange state,
                  function_ref<Values(Index, Values)> emitBody) {
  return emitIf(
      bits.differs(0), [&] { return forEachBit(bits, state, emitBody); },
      state);
}

EarlierRuns::EarlierRuns(Scans &scans, unsigned bits, size_t copies)
    : scans(scans),
      slots(scans.body.function.allocate(Owner::Thread,
                                         ValueRange(scans.getNeutral(copies)),
                                         scans.isOrderFree() ? 1 : bits)) {}

Values EarlierRuns::forEach(Index number, ValueRange state,
                            function_ref<Values(const State &, Values)> visit) {
  if (scans.isOrderFree())
    return emitIf(
        number.differs(0),
        [&] { return visit(slots.load(scans.body.function.index(0)), state); },
        state);
  return forAnyBits(number, state, [&](Index size, Values before) {
    return visit(slots.load(size), std::move(before));
  });
}

void EarlierRuns::add(Index number, const State &total) {
  bool takesAll = scans.isOrderFree();
  Index siblings = takesAll ? number : number - (number & (number + 1));
  State joined =
      forEach(siblings, total, [&](const State &left, const State &right) {
        return scans.prepend(left, right);
      });
  slots.store(joined, takesAll ? scans.body.function.index(0)
                               : (number + 1).countTrailingZeros());
}

} // namespace warpfold
