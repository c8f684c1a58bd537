// One warp's tile of a packed matrix, read as format/MatrixLayouts.h lays it
// out.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_TILEREADER_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_TILEREADER_H

#include "lib/Conversion/WfToTeams/MatrixEntries.h"

namespace warpfold {

/// The array of tiles. No launch writes it.
class TileTable {
public:
  explicit TileTable(KernelBody &body);

  const Index count;

  /// The members of a Tile, as `i32`s. Zeros unless it `exists`.
  Values load(Index number, Index exists) const;
  void prefetch(Index number) const;
  /// Of a piece, that is its row.
  Index loadFirstRow(Index number) const;

private:
  KernelBody &body;
  Buffer tiles;
};

/// What a lane must know of a `tile` before it reads it: the same members, but
/// with its own row, and with indices that start after any list of rows.
Values findOwnRow(KernelBody &body, Values tile);

class TileReader {
public:
  /// Folds some of this lane's entries. They know their values, and their
  /// columns as the tile encodes them.
  using FoldBatch = llvm::function_ref<State(llvm::MutableArrayRef<Chunk>)>;

  /// `tile` comes from findOwnRow.
  TileReader(Folds &folds, const MatrixEntries &all, const Values &tile);
  /// Reads the tile of that `number` as that `lane` would.
  TileReader(Folds &folds, const MatrixEntries &all, Index number, Index lane);
  /// The reader of the lane that is so many further on, in the same row.
  TileReader skipLanes(Index count) const;

  /// This lane's, which is not valid if it has none.
  const Point &getRow() const { return row; }
  /// As `i32`s: the lanes of a row, and a bound on the entries of each.
  Index getTeam() const;
  Index getSteps() const { return steps; }

  /// Gives the first lane of each row its fold. Each encoding has a loop of its
  /// own, which so keeps few addresses in registers.
  State fold(FoldBatch foldBatch);
  /// The same for a tile that is known to be wide, or hot.
  State foldWide(FoldBatch foldBatch);

  /// So many of this lane's entries from the turn `first` on, whatever the
  /// encoding: the columns as a wide tile has them, and then the values. A
  /// whole run must start within the tile.
  Values read(Index first, int64_t count);

private:
  TileReader(Folds &folds, const MatrixEntries &all, const Values &tile,
             Index lane);

  using Entries = llvm::SmallVector<Chunk, 0>;
  /// Loads a batch of this lane's entries, from the step `first` on.
  using Reader = llvm::function_ref<Entries(Index first, const BatchShape &)>;

  State foldRounds(Reader read, FoldBatch foldBatch, bool shortens);
  State foldRun(Index first, Reader read, FoldBatch foldBatch, bool shortens);
  State foldNarrow(FoldBatch foldBatch);
  State foldPattern(Index anchor, FoldBatch foldBatch);
  State foldPatternWithGaps(Index anchor, FoldBatch foldBatch);

  using PatternUser = llvm::function_ref<Values(Index anchor)>;
  Values switchEncoding(llvm::function_ref<Values()> wide,
                        llvm::function_ref<Values()> narrow,
                        PatternUser pattern, PatternUser patternWithGaps);

  Entries readWide(Index first, const BatchShape &batch);
  Entries readNarrow(Index first, const BatchShape &batch);
  Entries readPattern(Index anchor, Index first, const BatchShape &batch);
  /// Which steps this lane has in the round of the turn `first`.
  Values loadStepTable(Index first);
  Entries readWithGaps(Index anchor, const Values &table, Index turn,
                       int64_t count);

  struct Column {
    Index number, isValid;
  };
  Entries loadSteps(Index first, const BatchShape &batch, Access access,
                    llvm::function_ref<Column(int64_t step)> getColumn);
  Values loadPerStep(Index firstWord, int64_t each, const BatchShape &batch);

  bool hasLargeStates() const;
  void saveRegisters(Entries &batch) const;
  void issueValuesFirst() const;

  Folds &folds;
  KernelBody &body;
  DeviceFunction &function;
  mlir::ImplicitLocOpBuilder &b;
  /// Their positions count from this lane's first.
  MatrixEntries entries;
  /// As `i32`s.
  Index lane, firstQuad, shape, steps;
  /// The tile's indices.
  Buffer words;
  Point row;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_TILEREADER_H
