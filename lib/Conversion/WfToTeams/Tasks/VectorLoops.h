// The loops of a task that become vector code. A fold carries nothing through
// them: its states lie in small arrays, and each level of the tree is a loop of
// its own. So the width of a vector changes no bit.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_VECTORLOOPS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_VECTORLOOPS_H

#include "lib/Conversion/WfToTeams/Folds.h"

namespace warpfold {

/// No task has more batches or steps than an `i32` counts.
inline constexpr unsigned turnBits = 31;

/// Whether no trip of a loop reads memory that another writes.
enum class Trips : uint8_t { Independent, InOrder };

/// `for (i = 0; i < count; ++i) emitTrip(i)`.
void emitLoop(KernelBody &body, Index count, Trips trips,
              llvm::function_ref<void(Index)> emitTrip);

/// Lets the caller interrupt the loop that is being emitted, whose trips
/// compute about so many `points` each.
void markInterruptible(KernelBody &body, int64_t points);

/// `condition`, with the code for its `usual` value laid out straight.
Index expect(Index condition, bool usual);

void emitEither(Index condition, llvm::function_ref<void()> emitThen,
                llvm::function_ref<void()> emitElse);

/// Visits `count` points of the box that `axes` span, in row-major order from
/// `first` on, each with its number among them.
void forEachPoint(KernelBody &body, const Point &base,
                  llvm::ArrayRef<int32_t> axes, Index first, Index count,
                  Trips trips, llvm::function_ref<void(Index, Point &)> visit);

/// Takes the state with that number in its batch.
using PutState = llvm::function_ref<void(Index, const State &)>;

/// Gives `count` states of a batch, from position `first` on.
using Fill = llvm::function_ref<void(Index first, Index count, PutState)>;

/// Folds the positions from `begin` up to `end` as one subtree.
State foldBatches(Folds &folds, Index begin, Index end, Fill fill);

using GetTerm = llvm::function_ref<State(Index position)>;

/// The same with the two lowest levels in registers, which saves stores and
/// makes a batch four times as long.
State foldQuads(Folds &folds, Index begin, Index end, GetTerm getTerm);

/// The subtrees that wait for their right sibling, of many folds side by side
/// that advance in step. The greatest lie at level 0.
class LaneStack {
public:
  /// Starts `lanes` folds of no terms, with room for `width` of them, and for
  /// 2^`bits` subtrees in each.
  LaneStack(Folds &folds, int64_t width, Index lanes, unsigned bits = turnBits);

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
  /// Above those that subtrees may take.
  int64_t neutralLevel;
  Index lanes;
  Slots states;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_VECTORLOOPS_H
