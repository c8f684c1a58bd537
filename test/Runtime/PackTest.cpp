// Reads packed matrices back as format/MatrixLayouts.h defines them.

#include "HostCsr.h"
#include "matrices/Matrix.h"
#include "support/ScopeExit.h"

#include <utility>

#include <sched.h>

namespace warpfold::test {
namespace {

using namespace format::packed;

/// Row, column and the bits of the value.
using Triple = std::tuple<int64_t, int64_t, uint64_t>;

uint64_t bitsAt(const void *array, int64_t position, wf_type type) {
  uint64_t bits = 0;
  size_t size = wf_type_size(type);
  memcpy(&bits, static_cast<const char *>(array) + position * size, size);
  return bits;
}

std::vector<Triple> triplesOf(const wf_csr &csr, bool transpose) {
  std::vector<Triple> triples;
  int64_t row = 0;
  for (int64_t entry = 0; entry < csr.entries; ++entry) {
    while (std::cmp_less_equal(
        bitsAt(csr.row_offsets.data, row + 1, csr.index_type), entry))
      row += 1;
    int64_t column = bitsAt(csr.column_indices.data, entry, csr.index_type);
    triples.emplace_back(transpose ? column : row, transpose ? row : column,
                         bitsAt(csr.values.data, entry, csr.value_type));
  }
  std::ranges::sort(triples);
  return triples;
}

template <typename T>
std::vector<T> copyOf(runtime::Region array) {
  const auto *first = reinterpret_cast<const T *>(array.data());
  size_t count = array.bytes() / sizeof(T);
  return {first, first + count};
}

int stepsOf(Tile tile) { return tile.shape & ((1 << encodingShift) - 1); }
int teamOf(Tile tile) { return 1 << (tile.shape >> teamShift); }
Encoding encodingOf(Tile tile) {
  return static_cast<Encoding>(tile.shape % (1 << teamShift) >> encodingShift);
}

struct Packed {
  explicit Packed(const wf_csr &csr, wf_pack_options options = {})
      : matrix(Matrix::pack(Device(WF_CPU), csr, options)) {}

  int64_t rowOf(Tile tile, int lane) const {
    if (tile.firstRow == listedRows)
      return allWords.at(tile.firstQuad * wordsPerQuad + lane);
    int64_t row = int64_t{tile.firstRow} + lane / teamOf(tile);
    return row < fields.extents[0] ? row : -1;
  }

  int64_t columnOf(Tile tile, int step, int lane) const {
    auto word = [&](int64_t index) -> uint32_t {
      return allWords.at(tile.firstQuad * wordsPerQuad + index +
                         (tile.firstRow == listedRows ? lanes : 0));
    };
    int64_t slot = step * lanes + lane;
    if (encodingOf(tile) == Encoding::Wide)
      return static_cast<int32_t>(word(slot));
    if (encodingOf(tile) == Encoding::Hot) {
      auto column = static_cast<int32_t>(word(slot));
      EXPECT_LT(firstHot - column, fields.integer(hot));
      return column > firstHot ? column : allWords.at(firstHot - column);
    }
    if (encodingOf(tile) == Encoding::Narrow) {
      int64_t bases = (stepsOf(tile) + 3) / 4 * wordsPerQuad;
      uint16_t half = word(bases + slot / 2) >> lane % 2 * 16;
      return half == narrowPadding ? format::padding : word(step) + half;
    }
    if ((word(lanes + 2 * step + 1) >> lane & 1) == 0)
      return format::padding;
    return static_cast<uint32_t>(rowOf(tile, lane) + word(lane) +
                                 word(lanes + 2 * step));
  }

  std::vector<Triple> triples() const {
    std::vector<Triple> found;
    const std::byte *slotValues = fields.array(values).data();
    for (Tile tile : allTiles)
      for (int slot = 0; slot < stepsOf(tile) * lanes; ++slot) {
        int64_t column = columnOf(tile, slot / lanes, slot % lanes);
        uint64_t bits =
            bitsAt(slotValues, tile.firstStep * lanes + slot, fields.valueType);
        if (column == format::padding)
          EXPECT_EQ(bits, 0u);
        else
          found.emplace_back(rowOf(tile, slot % lanes), column, bits);
      }
    std::ranges::sort(found);
    return found;
  }

  /// Whether each row is in one tile or in several pieces, which are ordered.
  bool coversEachRow() const {
    std::vector<int> wholes(fields.extents[0]), parts(fields.extents[0]);
    std::span cut = std::span(allTiles).first(fields.integer(pieces));
    for (Tile piece : cut)
      parts.at(rowOf(piece, 0)) += teamOf(piece) == lanes;
    for (Tile tile : std::span(allTiles).subspan(cut.size()))
      for (int lane = 0; lane < lanes; lane += teamOf(tile))
        if (int64_t row = rowOf(tile, lane); row >= 0)
          wholes.at(row) += 1;
    for (size_t row = 0; row < wholes.size(); ++row)
      if (parts[row] > 1 ? wholes[row] > 0 : wholes[row] != 1 || parts[row] > 0)
        return false;
    return std::ranges::is_sorted(cut, {}, &Tile::firstRow);
  }

  /// The part of the tiles that have `encoding`.
  double share(Encoding encoding) const {
    return 1.0 * std::ranges::count(allTiles, encoding, encodingOf) /
           allTiles.size();
  }

  Matrix matrix;
  const wf_matrix &fields = *matrix.get();
  std::vector<Tile> allTiles = copyOf<Tile>(fields.array(tiles));
  std::vector<int32_t> allWords = copyOf<int32_t>(fields.array(indices));
};

void expectSound(const wf_csr &csr) {
  for (bool transpose : {false, true}) {
    SCOPED_TRACE(transpose ? "transposed" : "as given");
    wf_pack_options options{};
    options.transpose = transpose;
    Packed packed(csr, options);
    int64_t rows = transpose ? csr.columns : csr.rows;
    ASSERT_EQ(packed.fields.extents[0], rows);
    EXPECT_TRUE(packed.coversEachRow());
    EXPECT_TRUE(packed.triples() == triplesOf(csr, transpose));
    size_t csrBytes =
        4 * rows + (4 + wf_type_size(csr.value_type)) * csr.entries;
    EXPECT_LE(packed.matrix.bytes(), csrBytes * 5 / 4 + 4096);
  }
}

TEST(Pack, KeepsDegenerateShapes) {
  for (int rows : {0, 1, 31, 33, 4097})
    for (int length : {0, 1, 33})
      expectSound(
          randomCsr(rows, 1, 1, [=](int64_t) { return length; }).describe());
  expectSound(HostCsr<>{0}.describe());
}

TEST(Pack, KeepsSeededStructures) {
  for (unsigned seed = 0; seed < 36; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::uniform_real_distribution<> unit(1e-4, 1);
    int64_t rows = 1 + random() % 9000, columns = 1 + random() % 200000;
    int64_t band = 1 + random() % columns, scale = 1 + random() % 12;
    auto lengthOf = [&](int64_t) -> int64_t {
      if (seed % 4 == 0)
        return scale;
      if (seed % 4 == 1)
        return random() % (2 * scale);
      return (seed % 4 == 2 ? 1 : 0.2) / unit(random);
    };
    auto type = static_cast<wf_type>(WF_I1 + seed % 9);
    if (seed < 24)
      expectSound(randomCsr(rows, columns, band, lengthOf).describe(type));
    else
      expectSound(
          randomCsr<int64_t>(rows, columns, band, lengthOf).describe(type));
  }
}

TEST(Pack, ReachesTheLastColumn) {
  HostCsr<> csr{INT32_MAX};
  for (int row = 0; row < 64; ++row) {
    for (int column : {INT32_MAX - 1, 0, row % 2 * 0xffff, row % 2 * 0xfffe})
      csr.add(column);
    csr.endRow();
  }
  wf_csr described = csr.describe();
  EXPECT_TRUE(Packed(described).triples() == triplesOf(described, false));
}

TEST(Pack, BoundsTheSizeOfSkewedRows) {
  auto expectBounded = [](int64_t rows, auto lengthOf) {
    expectSound(randomCsr(rows, 1 << 18, 1 << 18, lengthOf).describe());
  };
  expectBounded(2000000, [](int64_t row) { return row % 8192 ? 0 : 100; });
  expectBounded(100000, [](int64_t row) { return row == 777 ? 100000 : 1; });
  expectBounded(20000, [](int64_t row) { return row % 2 ? 0 : 33; });
  // No run of rows is empty, and each window has every steep drop.
  expectBounded(400000, [](int64_t row) -> int64_t {
    int64_t place = row % 8192;
    return place < 8 ? (1 << place) + 1 : row % 32 == 0;
  });
  // Each of these rows wastes least alone, but not all of them do.
  expectBounded(400000, [](int64_t row) -> int64_t {
    int64_t run = row % 8192 / 32;
    return row % 32 ? 0 : run < 16 ? 18 + run % 5 : run < 30 ? 9 : 1;
  });
}

TEST(Pack, GivesStencilsSharedPatterns) {
  for (HostCsr<> csr :
       {stencil(300, 200, 1, false), stencil(50, 50, 60, true)}) {
    Packed packed(csr.describe());
    EXPECT_EQ(packed.share(Encoding::Pattern), 1);
    EXPECT_LT(packed.allWords.size(), csr.columns.size() / 30);
  }
  expectSound(stencil(70, 50, 3, false).describe());
}

TEST(Pack, GivesBlocksPatterns) {
  // Enough rows that each keeps to one lane.
  Packed packed(stencil(40, 40, 32, true, 3).describe(WF_F32));
  EXPECT_EQ(packed.share(Encoding::Pattern), 1);
  expectSound(stencil(40, 30, 1, false, 2).describe());
}

TEST(Pack, GivesBandsNarrowColumnsAndScatteredRowsWideOnes) {
  auto eight = [](int64_t) { return 8; };
  Packed banded(randomCsr(6400, 1 << 24, 30000, eight).describe());
  EXPECT_EQ(banded.share(Encoding::Narrow), 1);
  Packed scattered(randomCsr(6400, 1 << 24, 1 << 24, eight).describe());
  EXPECT_EQ(scattered.share(Encoding::Wide), 1);
  EXPECT_EQ(std::ranges::count(scattered.allTiles, listedRows, &Tile::firstRow),
            0);
}

TEST(Pack, NamesHotColumnsOnlyWhereAFewHoldManyEntries) {
  constexpr int64_t nodes = 1 << 20, hubSpacing = 1000;
  HostCsr<> graph =
      randomCsr(nodes / 2, nodes, nodes, [](int64_t) { return 8; });
  EXPECT_EQ(Packed(graph.describe()).fields.integer(hot), 0);

  for (int32_t &column : graph.columns)
    column -= column % 2 * (column % hubSpacing);
  wf_csr csr = graph.describe();
  Packed packed(csr);
  EXPECT_GE(packed.fields.integer(hot), nodes / hubSpacing);
  EXPECT_EQ(packed.share(Encoding::Hot), 1);
  EXPECT_TRUE(packed.triples() == triplesOf(csr, false));
}

TEST(Pack, GivesTheRowsOfASmallMatrixSeveralLanes) {
  Packed packed(
      randomCsr(960, 960, 960, [](int64_t) { return 27; }).describe());
  for (Tile tile : packed.allTiles)
    EXPECT_EQ(teamOf(tile), 4);
}

TEST(Pack, StartsWithPiecesAndHeavyTiles) {
  Packed packed(randomCsr(20000, 20000, 20000, [](int64_t row) {
                  return row == 19000 ? 4096 : row == 19999 ? 4097 : 2;
                }).describe());
  int64_t count = packed.fields.integer(pieces);
  ASSERT_GT(count, 1);
  EXPECT_EQ(packed.allTiles[count - 1].firstRow, 19999);
  EXPECT_EQ(packed.allTiles[count].firstRow, 19000);
}

TEST(Pack, IgnoresTheNumberOfCores) {
  HostCsr<> csr = stencil(45, 45, 45, false);
  wf_pack_options options{};
  options.transpose = true;
  Packed parallel(csr.describe(), options);

  cpu_set_t all, one{};
  ASSERT_EQ(sched_getaffinity(0, sizeof all, &all), 0);
  runtime::ScopeExit restore([&] { sched_setaffinity(0, sizeof all, &all); });
  CPU_SET(sched_getcpu(), &one);
  ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
  Packed serial(csr.describe(), options);
  for (std::string_view field : {tiles, indices, values})
    EXPECT_TRUE(copyOf<char>(parallel.fields.array(field)) ==
                copyOf<char>(serial.fields.array(field)));
}

TEST(Pack, RefreshesValuesOfEverySize) {
  HostCsr<> csr = randomCsr(
      500, 700, 700, [](int64_t row) { return row == 9 ? 5000 : row % 20; });
  for (wf_type type : {WF_I8, WF_BF16, WF_F32, WF_F64})
    for (bool transpose : {false, true}) {
      wf_pack_options options{0, transpose, false, nullptr};
      size_t plainBytes = Packed(csr.describe(type), options).matrix.bytes();
      options.refreshable = true;
      Packed packed(csr.describe(type), options);
      EXPECT_EQ(packed.matrix.bytes(),
                plainBytes + 4 * packed.fields.integer(slots));
      wf_csr changed = csr.describe(type, 1);
      packed.matrix.refresh(changed.values);
      EXPECT_TRUE(packed.triples() == triplesOf(changed, transpose));
    }
}

} // namespace
} // namespace warpfold::test
