// Where several vectors share a pattern, a run of its members is read once, and
// then folded for one vector after another, or for several side by side.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_MEMBERRUNS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_MEMBERRUNS_H

#include "lib/Conversion/WfToTeams/Emitters/TileReader.h"

namespace warpfold {

/// A subtree of a group's members. Each knows what is the same for all vectors.
/// Those that are not valid lie within the operands too, so that no load needs
/// a condition.
using MemberRun = llvm::ArrayRef<Point>;

/// A state for each of `vectors`, end to end. They are a chunk, whose points
/// past the last vector repeat that one.
State foldRun(Folds &folds, MemberRun run, mlir::ValueRange vectors);

/// `states`, which lie end to end, or unless they are sound what a fault makes
/// of them.
State spoilUnless(Index areSound, Folds &folds, mlir::ValueRange states);

/// The groups of segments, `csr`, `ell` or `sell`.
class RaggedRows {
public:
  explicit RaggedRows(Folds &folds);

  /// The members of all rows, and for segments and `csr` their offsets.
  Index getCount();
  Buffer getOffsets();
  /// As MatrixEntries has it.
  std::pair<RowSlots, Index> getSlots(const Point &row);

  /// What `use` makes of the whole batch that `slots` start with, or else of
  /// all of them, which are fewer but not none. Where a column is bad, or the
  /// matrix has none, what `pass` gives.
  State read(const RowSlots &slots, bool isWhole,
             llvm::function_ref<State(MemberRun)> use,
             llvm::function_ref<State(Index isSound)> pass);

private:
  Folds &folds;
  KernelBody &body;
  std::optional<MatrixEntries> entries;
};

/// The batch of a lane of a packed matrix, from turn `first` on.
llvm::SmallVector<Point, 0> readRun(Folds &folds, MatrixEntries &entries,
                                    TileReader &tile, Index first);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_MEMBERRUNS_H
