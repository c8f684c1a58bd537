// Decides which rows share a tile, how many lanes each has, and the order of
// the tiles, all from the lengths of the rows.

#ifndef WARPFOLD_RUNTIME_MATRICES_PACKING_TILING_H
#define WARPFOLD_RUNTIME_MATRICES_PACKING_TILING_H

#include "format/MatrixLayouts.h"
#include "matrices/packing/Structure.h"
#include "support/Rounding.h"

#include <algorithm>
#include <bit>

namespace warpfold::runtime {

/// A smaller matrix fits the L2 cache, so its product waits on latency more
/// than on bytes.
inline bool isLarge(const Structure &structure) {
  return structure.entryCount >= 1 << 21;
}

/// The entries of one tile.
struct TileShare {
  int32_t row(int64_t index) const {
    return list ? list[index] : firstRow + index;
  }
  /// The entries of a row in a full round.
  int32_t roundLength() const { return team * format::packed::runLength; }
  /// The length of the runs in a round of `count` entries.
  int32_t runOf(int32_t count) const {
    return std::bit_ceil<uint32_t>(ceilDiv(count, team));
  }
  /// Those of the longest row's first lane, which no other lane passes.
  int32_t turns() const {
    int32_t rest = longest & (roundLength() - 1);
    return (longest - rest) / team + std::min(rest, runOf(rest));
  }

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
  int64_t pieces = 0, rowsPerTile = 0;
  /// What the tiles' lists point into.
  std::vector<std::vector<int32_t>> lists;
};

/// How tiles get to warps: each to its own, or many to each of a few.
enum class Assignment : uint8_t { OneEach, Shared };

/// The tiles take at most 1.25 times the bytes of the rows as CSR with 32-bit
/// indices, beyond a constant, if none is larger than as a wide one. With
/// `mayBeNarrow`, none may be larger than as a narrow one, where that fits.
Tiling tileRows(const Structure &structure, int64_t valueBytes,
                Assignment assignment, bool mayBeNarrow);

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_PACKING_TILING_H
