// All rows get the same team and stay in order, if that wastes little.
// Otherwise they are tiled in windows, each by itself: they stay in order where
// that wastes little, and the rest of a window is sorted by length.
//
// Tiles aim at 9/8 of their CSR bytes. Sorted rows miss that only where their
// length drops steeply, which it can do just a few times in a window, and the
// window's other eighth pays for those; if it does not, windows grow. A small
// matrix first tries tilings that spend more to be short, and keeps one if the
// whole is within the bound.

#include "matrices/packing/Tiling.h"

#include "support/Parallel.h"

#include <map>
#include <optional>
#include <span>

namespace warpfold::runtime {
namespace {

using format::packed::lanes;

constexpr int64_t wordBytes = sizeof(int32_t);

/// The constant of the bound.
constexpr int64_t spareBytes = 4096;

/// Few enough that a window's parts of x and y stay in a cache, and enough to
/// pay for its steep drops even if the other rows are empty.
constexpr int64_t windowRows = 8192;

/// The tiles that keep a GPU busy. A matrix with less work than that many of
/// `maxSteps` gets shorter ones, down to a kernel's single batch of loads.
constexpr int64_t busyTiles = 4096;
constexpr int64_t minSteps = format::packed::runLength, maxSteps = 128;

/// Beyond so many, two rounds of half the tiles take less time than one round:
/// on an H100, 3.4 us rather than 3.7 for a 27-point stencil on 32^3 nodes.
constexpr int64_t fewTiles = busyTiles / 2;

/// Longer rows are cut. Each piece leaves a carry, so they are not short.
constexpr int64_t maxRowLength = maxSteps * lanes;
constexpr int64_t minPieceSteps = 32;

/// The slots that a small matrix would waste to save a step of one tile.
constexpr int64_t hastyStepSlots = 8 * lanes;

struct Window {
  std::vector<TileShare> pieces, tiles;
  std::vector<int32_t> sortedRows;
};

using Windows = std::vector<Window>;

class Tiler {
public:
  Tiler(const Structure &structure, int64_t valueBytes, bool mayBeNarrow)
      : structure(structure), slotBytes(valueBytes + wordBytes),
        countsNarrow(mayBeNarrow && !isLarge(structure) &&
                     structure.columnCount <= format::packed::narrowPadding),
        wantedSteps(std::clamp(ceilDiv(structure.entryCount, busyTiles * lanes),
                               minSteps, maxSteps)) {}

  Windows tile(Assignment assignment) const {
    int64_t csrBytes = csrBytesOf(structure.rowCount, structure.entryCount);
    int64_t bound = csrBytes * 5 / 4 + spareBytes;
    if (assignment == Assignment::OneEach)
      if (std::optional<int32_t> team = findCommonTeam())
        if (Windows alike = tileAlike(*team);
            bytesOf(alike) <= (isLarge(structure) ? csrBytes * 9 / 8 : bound))
          return alike;
    if (!isLarge(structure))
      if (Windows hasty = tileWindows(windowRows, hastyStepSlots * slotBytes);
          bytesOf(hasty) <= bound)
        return hasty;
    for (int64_t rows = windowRows;; rows *= 2)
      if (Windows lean = tileWindows(rows, slotBytes);
          bytesOf(lean) <= bound || rows >= structure.rowCount)
        return lean;
  }

private:
  /// Calls `function(begin, end)` for each window of so many `rows`.
  template <typename Function,
            typename Result = std::invoke_result_t<Function, int64_t, int64_t>>
  std::vector<Result> mapWindows(int64_t rows, Function function) const {
    std::vector<Result> results(ceilDiv(structure.rowCount, rows));
    parallelFor(std::ssize(results), [&](int64_t index) {
      int64_t begin = index * rows;
      results[index] =
          function(begin, std::min(begin + rows, structure.rowCount));
    });
    return results;
  }

  /// The team that the longest row wants, or half of it, unless that is far too
  /// wide for most.
  std::optional<int32_t> findCommonTeam() const {
    if (structure.rowCount == 0)
      return std::nullopt;
    int64_t longest = std::ranges::max(
        mapWindows(windowRows, [&](int64_t begin, int64_t end) {
          return longestOf(begin, end);
        }));
    int64_t mean = ceilDiv(structure.entryCount, structure.rowCount);
    if (longest > maxRowLength || wantedTeam(longest) > 2 * wantedTeam(mean))
      return std::nullopt;
    int32_t team = wantedTeam(longest);
    if (team == 1 || structure.rowCount * team <= fewTiles * lanes)
      return team;
    TileShare halved{.team = team / 2,
                     .longest = static_cast<int32_t>(longest)};
    return halved.turns() <= 2 * minSteps ? halved.team : team;
  }

  Windows tileAlike(int32_t team) const {
    return mapWindows(windowRows, [&](int64_t begin, int64_t end) {
      Window window;
      appendInOrder(begin, end, team, window.tiles);
      return window;
    });
  }

  Windows tileWindows(int64_t rows, int64_t stepPrice) const {
    return mapWindows(rows, [&](int64_t begin, int64_t end) {
      return tileWindow(begin, end, stepPrice);
    });
  }

  Window tileWindow(int64_t begin, int64_t end, int64_t stepPrice) const {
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
    tileSorted(window.sortedRows, stepPrice, window.tiles);
    return window;
  }

  int32_t wantedTeam(int64_t length) const {
    TileShare tile{.longest = static_cast<int32_t>(length)};
    while (tile.team < lanes && tile.turns() > wantedSteps)
      tile.team *= 2;
    return tile.team;
  }

  int64_t longestOf(int64_t begin, int64_t end) const {
    int64_t longest = 0;
    for (int64_t row = begin; row < end; ++row)
      longest = std::max(longest, structure.length(row));
    return longest;
  }

  int64_t csrBytesOf(int64_t rows, int64_t entries) const {
    return rows * wordBytes + entries * slotBytes;
  }

  /// The most that `tile` can take.
  int64_t bytesOf(const TileShare &tile) const {
    int64_t steps = tile.turns();
    int64_t wide = int64_t{sizeof(format::packed::Tile)} +
                   lanes * ((tile.list ? wordBytes : 0) + steps * slotBytes);
    int64_t savedWords =
        steps * lanes / 2 - roundUp(steps, format::packed::wordsPerQuad);
    return wide - (countsNarrow ? savedWords * wordBytes : 0);
  }

  int64_t bytesOf(const Windows &windows) const {
    int64_t bytes = 0;
    for (const Window &window : windows)
      for (const auto *tiles : {&window.pieces, &window.tiles})
        for (const TileShare &tile : *tiles)
          bytes += bytesOf(tile);
    return bytes;
  }

  /// By how much a tile of `entries` passes 9/8 of their bytes as CSR.
  int64_t excessOf(const TileShare &tile, int64_t entries) const {
    return bytesOf(tile) - csrBytesOf(tile.rowCount, entries) * 9 / 8;
  }

  /// Returns the excess of the new tiles.
  int64_t appendInOrder(int64_t begin, int64_t end, int32_t team,
                        std::vector<TileShare> &tiles) const {
    int64_t excess = 0;
    TileShare tile{.team = team};
    for (int64_t row = begin; row < end; row += tile.rowCount) {
      tile.firstRow = row;
      tile.rowCount = std::min(lanes / team, end - row);
      tile.longest = longestOf(row, row + tile.rowCount);
      excess += excessOf(tile, structure.offsets[row + tile.rowCount] -
                                   structure.offsets[row]);
      tiles.push_back(tile);
    }
    return excess;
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
      excess += appendInOrder(group, groupEnd,
                              wantedTeam(longestOf(group, groupEnd)), tiles);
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
  void tileSorted(std::span<const int32_t> rows, int64_t stepPrice,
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
        int64_t cost =
            costOf(tile, best.entries - rest.entries, stepPrice) + rest.cost;
        if (cost < best.cost)
          best = {best.entries, cost, team};
      }
    }
    for (size_t at = 0; at < rows.size(); at += tiles.back().rowCount)
      tiles.push_back(take(rows.subspan(at), suffixes[at].firstTeam));
  }

  /// Its excess, and `stepPrice` for each step more than is wanted.
  int64_t costOf(const TileShare &tile, int64_t entries,
                 int64_t stepPrice) const {
    return std::max<int64_t>(excessOf(tile, entries), 0) +
           std::max<int64_t>(tile.turns() - wantedSteps, 0) * stepPrice;
  }

  void cut(int32_t row, std::vector<TileShare> &pieces) const {
    int64_t length = structure.length(row);
    int64_t each =
        std::bit_floor<uint64_t>(std::max(wantedSteps, minPieceSteps) * lanes);
    TileShare piece{.firstRow = row, .rowCount = 1, .team = lanes};
    for (; piece.skipped < length; piece.skipped += each) {
      piece.longest = std::min(each, length - piece.skipped);
      pieces.push_back(piece);
    }
  }

  const Structure &structure;
  int64_t slotBytes;
  /// Whether each tile will be narrow or smaller. A large matrix does not count
  /// on that, since it would spend the bytes on padding.
  bool countsNarrow;
  int64_t wantedSteps;
};

/// format::packed::rowsPerTile, for the tiles in the order of `windows`.
int64_t findRowsPerTile(const Windows &windows) {
  int64_t rowsPerTile = 0, nextRow = 0;
  for (const Window &window : windows) {
    if (!window.pieces.empty())
      return 0;
    for (const TileShare &tile : window.tiles) {
      if (nextRow == 0)
        rowsPerTile = lanes / tile.team;
      if (tile.list || tile.firstRow != nextRow ||
          tile.team * rowsPerTile != lanes)
        return 0;
      nextRow += rowsPerTile;
    }
  }
  return rowsPerTile;
}

} // namespace

Tiling tileRows(const Structure &structure, int64_t valueBytes,
                Assignment assignment, bool mayBeNarrow) {
  Windows windows = Tiler(structure, valueBytes, mayBeNarrow).tile(assignment);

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

  if (assignment == Assignment::OneEach)
    tiling.rowsPerTile = findRowsPerTile(windows);
  if (tiling.rowsPerTile > 0) {
    for (const Window &window : windows)
      std::ranges::copy(window.tiles, std::back_inserter(tiling.tiles));
    return tiling;
  }

  // A tile far longer than the mean starts early, or it might end alone. Warps
  // that have many get equal work only if all tiles are in order.
  int64_t meanSteps = ceilDiv(structure.entryCount, lanes * count + 1);
  int64_t ordinarySteps = 2 * std::max(meanSteps, minSteps);
  std::map<int64_t, std::vector<TileShare>, std::greater<>> byWeight;
  for (const Window &window : windows)
    for (const TileShare &tile : window.tiles)
      byWeight[assignment == Assignment::Shared
                   ? tile.turns()
                   : int64_t{tile.turns() > ordinarySteps}]
          .push_back(tile);
  for (const auto &[weight, tiles] : byWeight)
    std::ranges::copy(tiles, std::back_inserter(tiling.tiles));
  return tiling;
}

} // namespace warpfold::runtime
