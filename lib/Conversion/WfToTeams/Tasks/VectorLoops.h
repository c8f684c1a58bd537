// The loops of a task that become vector code. A fold carries nothing through
// them: its states lie in small arrays, and each level of the tree is a loop of
// its own. So the width of a vector changes no bit.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_VECTORLOOPS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_VECTORLOOPS_H

#include "lib/Conversion/WfToTeams/Folds.h"

namespace warpfold {

/// Whether no trip of a loop reads memory that another writes.
enum class Trips : uint8_t { Independent, InOrder };

/// `for (i = 0; i < count; ++i) emitTrip(i)`.
void emitLoop(KernelBody &body, Index count, Trips trips,
              llvm::function_ref<void(Index)> emitTrip);

/// Says that the trips of the loop that is being emitted are independent.
void markIndependent(KernelBody &body);

/// `condition`, with the code for its `usual` value laid out straight.
Index expect(Index condition, bool usual);

/// Visits `count` points of the box that `axes` span, in row-major order from
/// `first` on, each with its number among them.
void forEachPoint(KernelBody &body, const Point &base,
                  llvm::ArrayRef<int32_t> axes, Index first, Index count,
                  Trips trips, llvm::function_ref<void(Index, Point &)> visit);

/// Takes the state with that number in its batch.
using PutState = llvm::function_ref<void(Index, const State &)>;

/// Gives `count` states of a batch, from position `first` on.
using Fill = llvm::function_ref<void(Index first, Index count, PutState)>;

/// Folds the positions from `begin` up to `end` as one subtree. If there is a
/// `fillQuads`, it takes the batches that it can, with a state for every four.
State foldBatches(Folds &folds, Index begin, Index end, Fill fill,
                  Fill fillQuads = nullptr);

/// The subtrees that wait for their right sibling, of many folds side by side
/// that advance in step. The greatest lie at level 0.
class LaneStack {
public:
  /// Starts `lanes` folds of no terms, with room for `width` of them.
  LaneStack(Folds &folds, int64_t width, Index lanes);

  void store(const State &state, Index level, Index lane) const;
  State load(Index level, Index lane) const;

  /// Folds the terms at `count` levels, at `most` so many, into the `first` of
  /// them.
  void foldRun(Index first, Index count, int64_t most);

  /// Takes in the subtrees at `level`, which have that `number` among those of
  /// their size. Returns the level for the next. If they `areLast`, the fold of
  /// all replaces number 0.
  Index merge(Index level, Index number, Index areLast);

private:
  Folds &folds;
  int64_t width;
  Index lanes;
  Slots states;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_VECTORLOOPS_H
