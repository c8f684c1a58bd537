// The thread layer: folding subtrees that come one after the other.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TURNS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TURNS_H

#include "lib/Conversion/WfToTeams/Folds.h"

namespace warpfold {

/// For 2^`bits` subtrees. Up to 2^`inRegisters` need no memory, and more touch
/// it only once for so many.
struct Room {
  constexpr Room(unsigned bits, unsigned inRegisters = 2)
      : bits(bits), inRegisters(std::min(bits, inRegisters)) {}
  unsigned bits, inRegisters;
};

/// The subtrees that still wait for their right sibling. Like the bits of a
/// counter, there is at most one of each size.
class PendingSubtrees {
public:
  /// For so many `copies` of a state.
  PendingSubtrees(Folds &folds, Room room, size_t copies = 1);

  /// Takes the `subtree` with that `number`, an `i32` that counts from 0. All
  /// but the last are of one size. Returns the fold of all if it `isLast`.
  State add(State subtree, Index number, Index isLast);

private:
  State mergeWith(Index sizes, State subtree);
  void keep(const State &subtree, Index size);

  Folds &folds;
  /// By the logarithm of their size: a slot for each of the least, which end up
  /// in registers, and an array for the rest.
  llvm::SmallVector<Slots, 0> least;
  std::optional<Slots> others;
};

/// The positions from `begin` up to `end`, `step` apart.
struct Turns {
  Index begin;
  Index::Operand end, step;
  Room room;
};

/// Folds the adjacent subtrees that `emitTurn` makes of each position.
State foldTurns(Folds &folds, const Turns &turns,
                llvm::function_ref<State(Index)> emitTurn, size_t copies = 1);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TURNS_H
