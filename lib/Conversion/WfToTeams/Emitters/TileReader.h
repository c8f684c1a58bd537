// One warp's tile of a packed matrix, read as format/MatrixLayouts.h lays it
// out.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_TILEREADER_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_TILEREADER_H

#include "lib/Conversion/WfToTeams/MatrixEntries.h"

namespace warpfold {

class TileReader {
public:
  TileReader(KernelBody &body, const MatrixEntries &all, Index number);

  /// This lane's, which is not valid if it has none.
  const Point &getRow() const { return row; }
  /// As `i32`s: the lanes of a row, and a bound on the entries of each.
  Index getTeam() const;
  Index getSteps() const { return steps; }

  /// Takes some of this lane's entries. They know their values, and their
  /// columns as the tile encodes them.
  using Use = llvm::function_ref<State(llvm::MutableArrayRef<Chunk>)>;
  /// What `use` makes of `count` turns from `first` on, which lie in one round.
  /// It runs beside the loads of each encoding, so that ptxas can mingle them.
  State read(Index first, int64_t count, Use use);
  /// The same for a tile that is known to be wide, or hot.
  State readWide(Index first, int64_t count, Use use);

  /// Of a piece: its row, and those of the others.
  Index getFirstRow(Index number) const;

private:
  State readNarrow(Index first, int64_t count, Use use);
  State readPattern(Index first, int64_t count, Use use);
  State readPatternWithGaps(Index first, int64_t count, Use use);

  using ColumnGetter = llvm::function_ref<mlir::Value(Index step)>;
  State readSteps(Index first, int64_t count, Access access,
                  ColumnGetter getColumn, Use use);
  Chunk loadStep(Index step, Index exists, Access access,
                 ColumnGetter getColumn);

  Index loadWord(Index offset) const;
  Index loadAnchor() const;

  KernelBody &body;
  mlir::ImplicitLocOpBuilder &b;
  /// Their positions count from this lane's first.
  MatrixEntries entries;
  Buffer tiles, words;
  /// The members of a Tile.
  Values tile;
  Index lane, firstWord, shape, steps;
  Point row;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_TILEREADER_H
