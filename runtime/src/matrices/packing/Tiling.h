// Decides which rows share a tile, how many lanes each has, and the order of
// the tiles, all from the lengths of the rows.

#ifndef WARPFOLD_RUNTIME_MATRICES_PACKING_TILING_H
#define WARPFOLD_RUNTIME_MATRICES_PACKING_TILING_H

#include "matrices/packing/Structure.h"
#include "support/Rounding.h"

namespace warpfold::runtime {

/// The entries of one tile.
struct TileShare {
  int32_t row(int64_t index) const {
    return list ? list[index] : firstRow + index;
  }
  /// The fewest that can hold the entries.
  int64_t steps() const { return ceilDiv(longest, team); }

  /// Null if the rows follow each other.
  const int32_t *list = nullptr;
  int32_t firstRow = 0;
  int32_t rowCount = 0;
  /// The lanes of a row.
  int32_t team = 1;
  /// Of each row it has up to `longest` entries, after the first `skipped`.
  int32_t longest = 0;
  int64_t skipped = 0;
};

struct Tiling {
  std::vector<TileShare> tiles;
  int64_t pieces = 0;
  /// What the tiles' lists point into.
  std::vector<std::vector<int32_t>> lists;
};

/// How tiles get to warps: each to its own, or to a few that take turns.
enum class Dealing : uint8_t { OneEach, InTurns };

/// The tiles take at most 1.25 times the bytes of the rows as CSR with 32-bit
/// indices, beyond a constant, even if all are wide.
Tiling tileRows(const Structure &structure, int64_t valueBytes,
                Dealing dealing);

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_PACKING_TILING_H
