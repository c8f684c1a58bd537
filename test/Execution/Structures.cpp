// Generates the structures row by row.

#include "Structures.h"

namespace warpfold::test {
namespace {

using Engine = std::mt19937_64;

int64_t drawBelow(Engine &engine, int64_t bound) {
  return static_cast<int64_t>(engine() % bound);
}

/// Each row has `drawLength(engine, row)` uniformly drawn columns.
Sparse withLengths(int64_t rows, int64_t columns, auto drawLength) {
  Engine engine(rows);
  Sparse matrix{rows, columns, {}};
  for (int64_t row = 0; row < rows; ++row)
    for (int64_t k = drawLength(engine, row); k > 0; --k)
      matrix.entries.push_back({row, drawBelow(engine, columns)});
  return matrix;
}

/// Each node of a grid is coupled to the 3 x 3 nodes around it, by dense blocks
/// of `unknowns` rows and columns.
Sparse stencil(int64_t nx, int64_t ny, int64_t unknowns) {
  int64_t size = nx * ny * unknowns;
  Sparse matrix{size, size, {}};
  for (int64_t row = 0; row < size; ++row) {
    int64_t x = row / unknowns % nx, y = row / unknowns / nx;
    for (int64_t j = std::max(y, int64_t{1}) - 1; j < std::min(y + 2, ny); ++j)
      for (int64_t i = std::max(x, int64_t{1}) - 1; i < std::min(x + 2, nx);
           ++i)
        for (int64_t unknown = 0; unknown < unknowns; ++unknown)
          matrix.entries.push_back({row, (j * nx + i) * unknowns + unknown});
  }
  return matrix;
}

/// A random quarter of the entries within `reach` of the diagonal.
Sparse banded(int64_t size, int64_t reach) {
  Engine engine(size);
  Sparse matrix{size, size, {}};
  for (int64_t row = 0; row < size; ++row)
    for (int64_t column = row - reach; column <= row + reach; ++column)
      if (column >= 0 && column < size && drawBelow(engine, 4) == 0)
        matrix.entries.push_back({row, column});
  return matrix;
}

/// Adjacent rows whose columns are `distance` apart.
Sparse zigzag(int64_t rows, int64_t distance) {
  Engine engine(distance);
  Sparse matrix{rows, distance + 1, {}};
  for (int64_t row = 0; row < rows; ++row)
    matrix.entries.push_back({row, drawBelow(engine, 2) * distance});
  return matrix;
}

Sparse powerLaw(int64_t size) {
  return withLengths(size, size, [=](Engine &engine, int64_t) {
    return size / (1 + drawBelow(engine, 2 * size));
  });
}

Sparse mostlyEmpty(int64_t size) {
  return withLengths(size, size, [](Engine &engine, int64_t) {
    return drawBelow(engine, 2000) == 0 ? drawBelow(engine, 20) : 0;
  });
}

/// One row has half the entries.
Sparse lopsided(int64_t size) {
  return withLengths(size, size, [=](Engine &, int64_t row) {
    return row == size / 3 ? 2 * size : 2;
  });
}

Sparse withLengths(int64_t columns, const std::vector<int64_t> &lengths) {
  return withLengths(std::ssize(lengths), columns,
                     [&](Engine &, int64_t row) { return lengths[row]; });
}

} // namespace

Sparse scattered(int64_t rows, int64_t columns, int64_t longest) {
  return withLengths(rows, columns, [=](Engine &engine, int64_t) {
    return drawBelow(engine, longest + 1);
  });
}

const std::vector<Structure> &allStructures() {
  static const std::vector<Structure> structures{
      {"no rows or columns", {0, 0, {}}},
      {"no rows", {0, 2, {}}},
      {"no columns", {70, 0, {}}},
      {"no entries", {300, 6, {}}},
      {"one entry", {1, 1, {{0, 0}}}},
      {"one row", withLengths(50, {33})},
      {"one column", scattered(100, 1, 2)},
      {"under a warp of rows", scattered(31, 40, 9)},
      {"over a warp of rows", scattered(33, 7, 70)},
      {"over a block of rows", scattered(257, 257, 130)},
      {"stencil", stencil(70, 31, 1)},
      {"blocks", stencil(13, 11, 3)},
      {"banded", banded(1500, 20)},
      {"scattered", scattered(1000, 200000, 16)},
      {"the widest 16-bit spread", zigzag(100, 65534)},
      {"too wide for 16 bits", zigzag(100, 65535)},
      {"power law", powerLaw(3000)},
      {"mostly empty", mostlyEmpty(40001)},
      {"lopsided", lopsided(3000)},
      {"long rows", withLengths(90000, {9001, 0, 4096, 4097, 1, 20000})}};
  return structures;
}

const std::vector<Structure> &someStructures() {
  static const std::vector<Structure> structures{
      {"no entries", {3, 3, {}}},
      {"stencil", stencil(70, 9, 1)},
      {"power law", powerLaw(700)},
      {"long rows", withLengths(5, {2, 6000, 0, 3000, 7})}};
  return structures;
}

} // namespace warpfold::test
