// Rows are tiled in windows, each by itself. They stay in order where that
// wastes little, and the rest of a window is sorted by length.
//
// Tiles aim at 9/8 of their CSR bytes. Sorted rows miss that only where their
// length drops steeply, which it can do just a few times in a window, and the
// window's other eighth pays for those.

#include "matrices/packing/Tiling.h"

#include "format/MatrixLayouts.h"
#include "support/Parallel.h"

#include <algorithm>
#include <span>

namespace warpfold::runtime {
namespace {

using format::packed::lanes;

/// Few enough that a window's parts of x and y stay in a cache.
constexpr int64_t windowRows = 4096;

/// The tiles that keep a GPU busy. A matrix with less work than that many of
/// `maxSteps` gets shorter ones, down to a kernel's single batch of loads.
constexpr int64_t busyTiles = 4096;
constexpr int64_t minSteps = 8, maxSteps = 128;

/// Longer rows are cut. Each piece leaves a carry, so none is very short.
constexpr int64_t maxRowLength = maxSteps * lanes;
constexpr int64_t minPieceSteps = 32;

struct Window {
  std::vector<TileShare> pieces, tiles;
  std::vector<int32_t> sortedRows;
};

class Tiler {
public:
  Tiler(const Structure &structure, int64_t valueBytes)
      : structure(structure), slotBytes(valueBytes + sizeof(int32_t)),
        wantedSteps(std::clamp(ceilDiv(structure.entryCount, busyTiles * lanes),
                               minSteps, maxSteps)) {}

  Window tile(int64_t begin, int64_t end) const {
    Window window;
    if (tileInOrder(begin, end, window.tiles))
      return window;
    for (int64_t first = begin; first < end; first += lanes) {
      int64_t last = std::min(first + lanes, end);
      if (tileInOrder(first, last, window.tiles))
        continue;
      for (int32_t row = first; row < last; ++row)
        if (structure.length(row) > maxRowLength)
          cut(row, window.pieces);
        else
          window.sortedRows.push_back(row);
    }
    sortByLength(window.sortedRows);
    for (std::span rest(window.sortedRows); !rest.empty();
         rest = rest.subspan(window.tiles.back().rowCount))
      window.tiles.push_back(tileLongest(rest));
    return window;
  }

private:
  int32_t wantedTeam(int64_t length) const {
    int32_t team = 1;
    while (team < lanes && length > team * wantedSteps)
      team *= 2;
    return team;
  }

  int64_t longestOf(int64_t begin, int64_t end) const {
    int64_t longest = 0;
    for (int64_t row = begin; row < end; ++row)
      longest = std::max(longest, structure.length(row));
    return longest;
  }

  /// By how much a wide tile passes 9/8 of its rows' bytes as CSR.
  int64_t excessOf(const TileShare &tile) const {
    constexpr int64_t wordBytes = sizeof(int32_t);
    int64_t csrBytes = 0;
    for (int64_t index = 0; index < tile.rowCount; ++index)
      csrBytes += wordBytes + structure.length(tile.row(index)) * slotBytes;
    int64_t laneBytes = (tile.list ? wordBytes : 0) + tile.steps() * slotBytes;
    return int64_t{sizeof(format::packed::Tile)} + lanes * laneBytes -
           csrBytes * 9 / 8;
  }

  /// Adds nothing if a row must be cut, or if the tiles have an excess.
  bool tileInOrder(int64_t begin, int64_t end,
                   std::vector<TileShare> &tiles) const {
    if (longestOf(begin, end) > maxRowLength)
      return false;
    size_t before = tiles.size();
    int64_t excess = 0;
    for (int64_t group = begin; group < end; group += lanes) {
      int64_t groupEnd = std::min(group + lanes, end);
      TileShare tile{.team = wantedTeam(longestOf(group, groupEnd))};
      for (int64_t row = group; row < groupEnd; row += tile.rowCount) {
        tile.firstRow = row;
        tile.rowCount = std::min(lanes / tile.team, groupEnd - row);
        tile.longest = longestOf(row, row + tile.rowCount);
        excess += excessOf(tile);
        tiles.push_back(tile);
      }
    }
    if (excess > 0)
      tiles.resize(before);
    return excess <= 0;
  }

  /// Longest first, and equals in order.
  void sortByLength(std::vector<int32_t> &rows) const {
    std::vector<int64_t> keys;
    for (int32_t row : rows)
      keys.push_back((maxRowLength - structure.length(row)) << 32 | row);
    std::ranges::sort(keys);
    std::ranges::transform(keys, rows.begin(), [](int64_t key) {
      return static_cast<int32_t>(key);
    });
  }

  /// A tile of as many of the sorted `rows` as fit.
  TileShare take(std::span<const int32_t> rows, int32_t team) const {
    TileShare tile{.firstRow = rows[0], .team = team};
    tile.rowCount = std::min(lanes / team, std::ssize(rows));
    tile.longest = structure.length(rows[0]);
    bool follow = tile.rowCount == lanes / team;
    for (int32_t index = 0; index < tile.rowCount; ++index)
      follow &= rows[index] - rows[0] == index;
    tile.list = follow ? nullptr : rows.data();
    return tile;
  }

  /// The next tile of the sorted `rows`: the one nearest to the wanted team
  /// that has no excess, or else the one with the least.
  TileShare tileLongest(std::span<const int32_t> rows) const {
    int64_t length = structure.length(rows[0]);
    int32_t wanted = wantedTeam(length);
    TileShare best = take(rows, wanted);
    int64_t least = excessOf(best);
    for (int32_t factor = 2; factor <= lanes; factor *= 2)
      for (int32_t team : {wanted * factor, wanted / factor}) {
        if (least <= 0 || team < 1 || team > lanes || length > team * maxSteps)
          continue;
        TileShare tile = take(rows, team);
        if (int64_t excess = excessOf(tile); excess < least) {
          best = tile;
          least = excess;
        }
      }
    return best;
  }

  void cut(int32_t row, std::vector<TileShare> &pieces) const {
    int64_t length = structure.length(row);
    int64_t count =
        ceilDiv(length, std::max(wantedSteps, minPieceSteps) * lanes);
    int64_t each = roundUp(ceilDiv(length, count), lanes);
    TileShare piece{.firstRow = row, .rowCount = 1, .team = lanes};
    for (; piece.skipped < length; piece.skipped += each) {
      piece.longest = std::min(each, length - piece.skipped);
      pieces.push_back(piece);
    }
  }

  const Structure &structure;
  int64_t slotBytes;
  int64_t wantedSteps;
};

} // namespace

Tiling tileRows(const Structure &structure, int64_t valueBytes) {
  Tiler tiler(structure, valueBytes);
  std::vector<Window> windows(ceilDiv(structure.rowCount, windowRows));
  parallelFor(std::ssize(windows), [&](int64_t index) {
    int64_t begin = index * windowRows;
    windows[index] =
        tiler.tile(begin, std::min(begin + windowRows, structure.rowCount));
  });

  Tiling tiling;
  int64_t count = 0;
  for (Window &window : windows) {
    count += std::ssize(window.pieces) + std::ssize(window.tiles);
    tiling.lists.push_back(std::move(window.sortedRows));
  }
  tiling.tiles.reserve(count);
  for (const Window &window : windows)
    std::ranges::copy(window.pieces, std::back_inserter(tiling.tiles));
  tiling.pieces = std::ssize(tiling.tiles);

  // A tile far longer than the mean starts early, or it might end alone.
  int64_t meanSteps = ceilDiv(structure.entryCount, lanes * count + 1);
  int64_t ordinarySteps = 2 * std::max(meanSteps, minSteps);
  for (bool heavy : {true, false})
    for (const Window &window : windows)
      for (const TileShare &tile : window.tiles)
        if ((tile.longest > ordinarySteps * tile.team) == heavy)
          tiling.tiles.push_back(tile);
  return tiling;
}

} // namespace warpfold::runtime
