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
#include <map>
#include <span>

namespace warpfold::runtime {
namespace {

using format::packed::lanes;

/// Few enough that a window's parts of x and y stay in a cache, and enough to
/// pay for its steep drops even if the other rows are empty.
constexpr int64_t windowRows = 8192;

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
    tileSorted(window.sortedRows, window.tiles);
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

  /// By how much a wide tile of `entries` passes 9/8 of their bytes as CSR.
  int64_t excessOf(const TileShare &tile, int64_t entries) const {
    constexpr int64_t wordBytes = sizeof(int32_t);
    int64_t csrBytes = tile.rowCount * wordBytes + entries * slotBytes;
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
        excess += excessOf(tile, structure.offsets[row + tile.rowCount] -
                                     structure.offsets[row]);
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
    for (int32_t index = 1; follow && index < tile.rowCount; ++index)
      follow = rows[index] - rows[0] == index;
    tile.list = follow ? nullptr : rows.data();
    return tile;
  }

  /// Finds the cheapest tiles for each suffix of the sorted `rows`. Taking the
  /// cheapest next tile instead would give row after row a warp of its own.
  void tileSorted(std::span<const int32_t> rows,
                  std::vector<TileShare> &tiles) const {
    struct Suffix {
      int64_t entries = 0, cost = 0;
      int32_t firstTeam = 0;
    };
    std::vector<Suffix> suffixes(rows.size() + 1);
    for (int64_t at = std::ssize(rows) - 1; at >= 0; --at) {
      int64_t length = structure.length(rows[at]);
      Suffix &best = suffixes[at];
      best = {suffixes[at + 1].entries + length, INT64_MAX};
      for (int32_t team = 1; team <= lanes; team *= 2) {
        if (length > team * maxSteps)
          continue;
        TileShare tile = take(rows.subspan(at), team);
        const Suffix &rest = suffixes[at + tile.rowCount];
        int64_t cost = costOf(tile, best.entries - rest.entries) + rest.cost;
        if (cost < best.cost)
          best = {best.entries, cost, team};
      }
    }
    for (size_t at = 0; at < rows.size(); at += tiles.back().rowCount)
      tiles.push_back(take(rows.subspan(at), suffixes[at].firstTeam));
  }

  /// Its excess, and a slot for each step more than is wanted.
  int64_t costOf(const TileShare &tile, int64_t entries) const {
    return std::max<int64_t>(excessOf(tile, entries), 0) +
           std::max<int64_t>(tile.steps() - wantedSteps, 0) * slotBytes;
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

Tiling tileRows(const Structure &structure, int64_t valueBytes,
                Dealing dealing) {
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

  // A tile far longer than the mean starts early, or it might end alone. Warps
  // that take turns get equal work only if all tiles are in order.
  int64_t meanSteps = ceilDiv(structure.entryCount, lanes * count + 1);
  int64_t ordinarySteps = 2 * std::max(meanSteps, minSteps);
  std::map<int64_t, std::vector<TileShare>, std::greater<>> byWeight;
  for (const Window &window : windows)
    for (const TileShare &tile : window.tiles)
      byWeight[dealing == Dealing::InTurns
                   ? tile.steps()
                   : int64_t{tile.steps() > ordinarySteps}]
          .push_back(tile);
  for (const auto &[weight, tiles] : byWeight)
    std::ranges::copy(tiles, std::back_inserter(tiling.tiles));
  return tiling;
}

} // namespace warpfold::runtime
