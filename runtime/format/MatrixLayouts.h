// How sparse matrices lie in device memory: the fields that the runtime holds
// for a matrix and that a plan may hand to a kernel.

#ifndef WARPFOLD_FORMAT_MATRIXLAYOUTS_H
#define WARPFOLD_FORMAT_MATRIXLAYOUTS_H

#include <array>
#include <cstdint>
#include <string_view>

namespace warpfold::format {

/// The column of a slot that holds no entry.
inline constexpr int64_t padding = -1;

/// Column-major: slot `k` of `row` lies at `[k * rows + row]` of both arrays.
namespace ell {
inline constexpr std::string_view name = "ell";

/// Integer: the slots of each row.
inline constexpr std::string_view width = "width";
/// Array of the index type.
inline constexpr std::string_view columns = "columns";
/// Array of the value type.
inline constexpr std::string_view values = "values";
} // namespace ell

/// The entries of `row` lie from `offsets[row]` up to `offsets[row + 1]`.
namespace csr {
inline constexpr std::string_view name = "csr";

/// Integer: the length of `columns` and of `values`.
inline constexpr std::string_view entries = "entries";
/// Arrays of the index type.
inline constexpr std::string_view offsets = "offsets", columns = "columns";
/// Array of the value type.
inline constexpr std::string_view values = "values";
} // namespace csr

/// Slices of `height` rows, the last one padded to that too. Slot `k` of `row`
/// lies at `offsets[row / height] + k * height + row % height`.
namespace sell {
inline constexpr std::string_view name = "sell";

/// Integers: the rows of a slice, and the length of `columns` and of `values`.
inline constexpr std::string_view height = "height", slots = "slots";
/// Arrays of the index type.
inline constexpr std::string_view offsets = "offsets", columns = "columns";
/// Array of the value type.
inline constexpr std::string_view values = "values";
} // namespace sell

/// Tiles, one for each warp. In each of a tile's steps every lane has one slot.
/// Every row is in exactly one tile, or else in two or more *pieces*: tiles
/// that give all lanes to a part of it. Pieces come first, in the order of the
/// rows and of their entries. All of a row's pieces but its last hold the same
/// power of two of entries, at least a full round.
///
/// A row's entries keep their order. Its *team*, a power of two of adjacent
/// lanes, deals them out in rounds of `runLength` *turns*: lane after lane
/// takes a run of that many. In the last round the runs have the least power of
/// two of entries that leaves none over. So each run is a subtree of the row's
/// fold, and so is each round. Four lanes take 37 entries thus:
///
///            turns 0 to 7   turns 8, 9
///   lane 0    0 ..  7        32, 33
///   lane 1    8 .. 15        34, 35
///   lane 2   16 .. 23        36
///   lane 3   24 .. 31
///
/// A lane has at most 128 turns. Its turn `k` lies in step `k`, with padding
/// only after its last, unless the tile is a Pattern with gaps.
///
/// Rows and columns are fewer than 2^31, whatever the index type.
namespace packed {
inline constexpr std::string_view name = "packed";

/// Integers: the tiles, how many of them are pieces, and the lengths of
/// `indices` and of `values`.
inline constexpr std::string_view tileCount = "tile_count", pieces = "pieces",
                                  words = "words", slots = "slots";
/// Integer: how many *hot* columns `indices` starts with, at most `countHot`.
/// Many entries are in those, so a kernel keeps their part of `x` in shared
/// memory.
inline constexpr std::string_view hot = "hot";
constexpr int64_t countHot(int64_t valueBytes) {
  return valueBytes > 8 ? 3840 : 7680;
}
/// Integer: the rows of a tile, if all teams are alike and each tile `i` has
/// the rows from `i * rowsPerTile` on, unlisted. Otherwise 0, as it is with
/// pieces or hot columns.
inline constexpr std::string_view rowsPerTile = "rows_per_tile";
/// Arrays of `i32`, aligned to 16 bytes: a Tile for each tile, and their
/// indices.
inline constexpr std::string_view tiles = "tiles", indices = "indices";
/// Array of the value type. Step `k` of `lane` is at
/// `(firstStep + k) * lanes + lane`.
inline constexpr std::string_view values = "values";

/// Before the name of a field: that of the transpose, which is packed too.
inline constexpr std::string_view ofTranspose = "transpose.";

inline constexpr int64_t lanes = 32, runLength = 8;

struct Tile {
  int32_t firstStep;
  /// Where its indices start, in quads of words. Tiles may share them. For a
  /// Pattern it is odd exactly if the tile has gaps.
  int32_t firstQuad;
  /// `steps | encoding << encodingShift | log2(lanes of a row) << teamShift`.
  int32_t shape;
  /// Its rows follow each other from this one on, as far as the matrix goes; or
  /// `listedRows`.
  int32_t firstRow;
};

inline constexpr int64_t wordsPerQuad = 4;
inline constexpr int encodingShift = 24, teamShift = 28;

/// The tile's indices start with a word for each lane: its row, or -1 for none.
inline constexpr int32_t listedRows = -1;

/// How the rest of a tile's indices give the column of each slot.
enum class Encoding : uint8_t {
  /// For each step a word for each lane: the column, or `padding`.
  Wide,
  /// For each step a word, its base, and words up to the next quad. Then for
  /// each step 16 bits for each lane: the column less the base, or
  /// `narrowPadding`.
  Narrow,
  /// A word for each lane, its anchor. Then two words for each step: an offset,
  /// and a bit for each lane that has an entry. The column is the sum of the
  /// lane's row, its anchor and the offset, modulo 2^32. So stencils and blocks
  /// have no index for an entry, and like tiles have the same words. Zeros fill
  /// the last quad.
  ///
  /// Teams of one lane may leave *gaps*, as the rows on a stencil's boundary
  /// do. The tile then has at most 255 steps, and a table from the next quad
  /// on: for each of `ceil(steps / runLength)` rounds 8 bytes for each lane,
  /// the step of each of its turns, or `noStep`.
  Pattern,
  /// As Wide, but `firstHot - i` stands for hot column `i`. All tiles have it
  /// if the matrix has hot columns.
  Hot,
};

/// Indexed by Encoding.
inline constexpr std::array<std::string_view, 4> encodingNames{
    "wide", "narrow", "pattern", "hot"};

inline constexpr int64_t narrowPadding = 0xffff, firstHot = -2, noStep = 0xff;
} // namespace packed

} // namespace warpfold::format

#endif // WARPFOLD_FORMAT_MATRIXLAYOUTS_H
