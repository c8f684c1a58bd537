// Generates the structures row by row.

#include "Structures.h"

#include <ranges>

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

Sparse mostlyEmpty(int64_t size) {
  return withLengths(size, size, [](Engine &engine, int64_t) {
    return drawBelow(engine, 2000) == 0 ? drawBelow(engine, 20) : 0;
  });
}

} // namespace

Sparse stencil(Shape grid, int64_t unknowns) {
  grid.resize(3, 1);
  int64_t nx = grid[0], ny = grid[1], nz = grid[2];
  int64_t size = countOf(grid) * unknowns;
  auto around = [](int64_t i, int64_t extent) {
    return std::views::iota(std::max(i, int64_t{1}) - 1,
                            std::min(i + 2, extent));
  };
  Sparse matrix{size, size, {}};
  for (int64_t row = 0; row < size; ++row) {
    int64_t node = row / unknowns;
    for (int64_t z : around(node / nx / ny, nz))
      for (int64_t y : around(node / nx % ny, ny))
        for (int64_t x : around(node % nx, nx))
          for (int64_t unknown = 0; unknown < unknowns; ++unknown)
            matrix.entries.push_back(
                {row, ((z * ny + y) * nx + x) * unknowns + unknown});
  }
  return matrix;
}

Sparse powerLaw(int64_t size) {
  return withLengths(size, size, [=](Engine &engine, int64_t) {
    return size / (1 + drawBelow(engine, 2 * size));
  });
}

Sparse lopsided(int64_t size) {
  return withLengths(size, size, [=](Engine &, int64_t row) {
    return row == size / 3 ? 2 * size : 2;
  });
}

Sparse withLengths(int64_t columns, const std::vector<int64_t> &lengths) {
  return withLengths(std::ssize(lengths), columns,
                     [&](Engine &, int64_t row) { return lengths[row]; });
}

Sparse graphWithHubs() {
  constexpr int64_t nodes = 140000, hubSpacing = 101;
  Sparse graph = withLengths(nodes, nodes, [](Engine &engine, int64_t) {
    return drawBelow(engine, 56) + nodes / (1 + drawBelow(engine, 2 * nodes));
  });
  for (Triplet &edge : graph.entries)
    if (edge.column % 3 != 0)
      edge.column -= edge.column % hubSpacing;
  return graph;
}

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
      {"stencil", stencil({70, 31})},
      {"blocks", stencil({13, 11}, 3)},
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
      {"stencil", stencil({70, 9})},
      {"power law", powerLaw(700)},
      {"long rows", withLengths(5, {2, 6000, 0, 3000, 7})}};
  return structures;
}

} // namespace warpfold::test
