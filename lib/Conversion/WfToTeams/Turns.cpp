#include "lib/Conversion/WfToTeams/Turns.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

PendingSubtrees::PendingSubtrees(Folds &folds, Room room, size_t copies)
    : folds(folds) {
  DeviceFunction &function = folds.body.function;
  State neutral = folds.getNeutral(copies);
  TypeRange types{ValueRange(neutral)};
  while (least.size() < room.inRegisters) {
    least.push_back(function.allocate(Owner::Thread, types, 1));
    least.back().store(neutral, function.index(0));
  }
  if (room.bits > room.inRegisters)
    others =
        function.allocate(Owner::Thread, types, room.bits - room.inRegisters);
}

/// `sizes` has a bit for each pending subtree to take in.
State PendingSubtrees::mergeWith(Index sizes, State subtree) {
  DeviceFunction &function = folds.body.function;
  for (const Slots &slot : least) {
    subtree = emitIf(
        (sizes & 1).differs(0),
        [&] { return folds.combine(slot.load(function.index(0)), subtree); },
        subtree);
    sizes = sizes >> 1;
  }
  if (!others)
    return subtree;
  auto mergeOthers = [&, &slots = *others] {
    return forEachBit(sizes, subtree, [&](Index size, const State &right) {
      return folds.combine(slots.load(size), right);
    });
  };
  return emitIf(sizes.differs(0), mergeOthers, subtree);
}

void PendingSubtrees::keep(const State &subtree, Index size) {
  Index zero = folds.body.function.index(0);
  for (auto [own, slot] : llvm::enumerate(least))
    slot.store(choose(size.equals(static_cast<int64_t>(own)), subtree,
                      slot.load(zero)),
               zero);
  if (others)
    emitIf(size >= std::ssize(least), [&, &slots = *others] {
      slots.store(subtree, size - std::ssize(least));
    });
}

State PendingSubtrees::add(State subtree, Index number, Index isLast) {
  Index size = (number + 1).countTrailingZeros();
  Index carried = number - (number & (number + 1));
  Index sizes = isLast.select(number, carried);
  State merged = emitIf(
      sizes.differs(0), [&] { return mergeWith(sizes, subtree); }, subtree);
  emitIf(!isLast, [&] { keep(merged, size); });
  return merged;
}

State foldTurns(Folds &folds, const Turns &turns,
                function_ref<State(Index)> emitTurn, size_t copies) {
  Index begin = turns.begin;
  Index end(begin.getBuilder(), turns.end.materialize(begin));
  if (((begin < end) & (begin + turns.step >= end)).isTrue())
    return emitTurn(begin);

  State state = folds.getNeutral(copies);
  if (folds.isOrderFree())
    return emitFor(begin, end, turns.step, state,
                   [&](Index position, const State &sofar) {
                     return folds.combine(sofar, emitTurn(position));
                   });

  PendingSubtrees pending(folds, turns.room, copies);
  Index step(begin.getBuilder(), turns.step.materialize(begin));
  if (begin.is(0) && step.getConstant())
    return emitFor(begin, end, step, state, [&](Index position, const State &) {
      State subtree = emitTurn(position);
      return pending.add(subtree, (position / step).narrow(),
                         position + step >= end);
    });

  state.push_back(folds.body.function.word(0));
  state = emitFor(
      begin, end, step, state, [&](Index position, const Values &before) {
        Index number(begin.getBuilder(), before.back());
        State subtree = emitTurn(position);
        Values after = pending.add(subtree, number, position + step >= end);
        after.push_back(number + 1);
        return after;
      });
  state.pop_back();
  return state;
}

} // namespace warpfold
