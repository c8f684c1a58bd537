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

/// Of a matrix. If it is not valid, its column is 0 or negative.
struct Entry {
  Index column;
  mlir::Value value;
  Index isValid;
};
using Entries = llvm::SmallVector<Entry>;

llvm::SmallVector<Point, 0> makeRun(Folds &folds, MatrixEntries &matrix,
                                    llvm::ArrayRef<Entry> entries);

/// For each member a chunk, with a point for each of `vectors`.
llvm::SmallVector<Chunk, 0> spreadRun(KernelBody &body, MemberRun run,
                                      mlir::ValueRange vectors);
/// The states of each of those `chunks`, end to end. Those of a member that is
/// not valid hold anything.
llvm::SmallVector<State> liftRun(Folds &folds,
                                 llvm::MutableArrayRef<Chunk> chunks);
/// Folds the `states` of those members that are valid.
State foldValid(Folds &folds, MemberRun run, llvm::SmallVector<State> states);

/// `states`, which lie end to end, or unless they are sound what a fault makes
/// of them.
State spoilUnless(Index areSound, Folds &folds, mlir::ValueRange states);

/// A GPU multiplies by a stride in fewer steps if there is no sign.
Index widenUnsigned(Index number);

/// The groups of segments, `csr`, `ell` or `sell`.
class RaggedRows {
public:
  explicit RaggedRows(Folds &folds);

  /// The members of all rows, and for segments and `csr` their offsets.
  Index getCount();
  Buffer getOffsets();
  /// As MatrixEntries has it.
  std::pair<RowSlots, Index> getSlots(const Point &row);

  /// Of a matrix: the first `count` of `slots`, of which the `least` exist, and
  /// whether their columns are sound. If not, it records why.
  std::pair<Entries, Index> load(const RowSlots &slots, int64_t count,
                                 int64_t least);

  /// Of segments: the whole batch that `slots` start with, or else all of them,
  /// which are fewer but not none.
  llvm::SmallVector<Point, 0> getElements(const RowSlots &slots, bool isWhole);

  /// Of either: what `use` makes of such a batch. Where a column is bad, or the
  /// matrix has none, what `pass` gives.
  State read(const RowSlots &slots, bool isWhole,
             llvm::function_ref<State(MemberRun)> use,
             llvm::function_ref<State(Index isSound)> pass);

private:
  Folds &folds;
  KernelBody &body;
  std::optional<MatrixEntries> entries;
};

/// So many entries of a lane of a packed matrix, from turn `first` on.
Entries loadEntries(MatrixEntries &matrix, TileReader tile, Index first,
                    int64_t count);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_MEMBERRUNS_H
