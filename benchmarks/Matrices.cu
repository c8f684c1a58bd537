// Builds matrices on the device, where the largest takes milliseconds.

#include "Matrices.h"

#include "Inputs.h"
#include "Ordering.h"
#include "Parallel.cuh"

#include <cub/device/device_radix_sort.cuh>
#include <thrust/execution_policy.h>
#include <thrust/scan.h>

namespace warpfold::bench {
namespace {

/// Grows the sorted range from `first` up to `end` by one element.
__device__ void insertSorted(int *first, int *end, int element) {
  for (; end > first && end[-1] > element; --end)
    *end = end[-1];
  *end = element;
}

// A pattern calls `visit` with each column of a row.

struct StencilPattern : Stencil {
  template <typename Visit>
  __device__ void forEachColumn(int row, Visit visit) const {
    int node = row / unknownsPerNode;
    int x = node % nx, y = node / nx % ny, z = node / nx / ny;
    for (int k = max(z - 1, 0); k <= min(z + 1, nz - 1); ++k)
      for (int j = max(y - 1, 0); j <= min(y + 1, ny - 1); ++j)
        for (int i = max(x - 1, 0); i <= min(x + 1, nx - 1); ++i)
          if (diagonals || (i != x) + (j != y) + (k != z) <= 1)
            for (int unknown = 0; unknown < unknownsPerNode; ++unknown)
              visit(((k * ny + j) * nx + i) * unknownsPerNode + unknown);
  }
};

struct ScatteredPattern {
  static constexpr int length = 16;

  template <typename Visit>
  __device__ void forEachColumn(int row, Visit visit) const {
    int sorted[length];
    for (int count = 0; count < length; ++count) {
      int drawn = randomBits(/*seed=*/2, int64_t(row) * length + count) %
                  (size - length + 1);
      insertSorted(sorted, sorted + count, drawn);
    }
    // Adding its rank to each makes equal draws distinct.
    for (int rank = 0; rank < length; ++rank)
      visit(sorted[rank] + rank);
  }

  int size;
};

/// From sorted edges, each `row << 32 | column`.
struct EdgePattern {
  template <typename Visit>
  __device__ void forEachColumn(int row, Visit visit) const {
    int64_t first = 0;
    for (int64_t step = 1 << 30; step > 0; step /= 2)
      if (first + step <= count && edges[first + step - 1] >> 32 < row)
        first += step;
    for (int64_t i = first; i < count && edges[i] >> 32 == row; ++i)
      if (i == first || edges[i] != edges[i - 1])
        visit(static_cast<int>(edges[i]));
  }

  const int64_t *edges;
  int64_t count;
};

struct MeshPattern {
  /// In cells.
  static constexpr float reach = 1.6F;
  static constexpr int cellsInReach = 2;

  /// Where in its cell the point of `node` lies along `axis`.
  __device__ static float jitter(int node, int axis) {
    return (randomBits(/*seed=*/4, node) >> 16 * axis & 0xffff) * 0x1p-16F;
  }

  template <typename Visit>
  __device__ void forEachColumn(int row, Visit visit) const {
    auto first = [&](int cell) { return max(cell - cellsInReach, 0); };
    auto last = [&](int cell) { return min(cell + cellsInReach, side - 1); };
    int x = row % side, y = row / side % side, z = row / side / side;
    for (int k = first(z); k <= last(z); ++k)
      for (int j = first(y); j <= last(y); ++j)
        for (int i = first(x); i <= last(x); ++i) {
          int node = (k * side + j) * side + i;
          auto apart = [&](int axis, int cells) {
            return cells + jitter(node, axis) - jitter(row, axis);
          };
          if (norm3df(apart(0, i - x), apart(1, j - y), apart(2, k - z)) <
              reach)
            visit(node);
        }
  }

  int side;
};

/// `pattern` with its node `order[i]` as node `i`; `places` is the inverse.
template <typename Pattern>
struct Renumbered {
  template <typename Visit>
  __device__ void forEachColumn(int row, Visit visit) const {
    pattern.forEachColumn(order[row], [&](int node) { visit(places[node]); });
  }

  Pattern pattern;
  const int32_t *order, *places;
};

template <typename Pattern>
DeviceCsr<double> generate(int size, Pattern pattern) {
  DeviceArray<int32_t> offsetArray(size + 1);
  int32_t *offsets = offsetArray.data();
  forEachIndex(size + 1, [=] __device__(int64_t row) {
    int32_t length = 0;
    if (row < size)
      pattern.forEachColumn(row, [&](int) { ++length; });
    offsets[row] = length;
  });
  thrust::exclusive_scan(thrust::device, offsets, offsets + size + 1, offsets);

  DeviceArray<int32_t> columnArray(offsetArray.read(size));
  int32_t *columns = columnArray.data();
  forEachIndex(size, [=] __device__(int64_t row) {
    int32_t *first = columns + offsets[row], *end = first;
    pattern.forEachColumn(
        row, [&](int column) { insertSorted(first, end++, column); });
  });
  return {size, size, offsetArray, columnArray,
          randomArray<double>(columnArray.size(), /*seed=*/3)};
}

DeviceArray<int64_t> sorted(const DeviceArray<int64_t> &keys) {
  DeviceArray<int64_t> result(keys.size());
  size_t bytes = 0;
  auto sort = [&](void *scratch) {
    check(cub::DeviceRadixSort::SortKeys(scratch, bytes, keys.data(),
                                         result.data(), keys.size()));
  };
  sort(nullptr);
  sort(DeviceArray<char>(bytes).data());
  return result;
}

} // namespace

DeviceCsr<double> stencilMatrix(Stencil stencil) {
  return generate(stencil.nx * stencil.ny * stencil.nz *
                      stencil.unknownsPerNode,
                  StencilPattern{stencil});
}

DeviceCsr<double> laplacianMatrix(int side) {
  DeviceCsr<double> matrix =
      stencilMatrix({side, side, 1, /*diagonals=*/false});
  const int32_t *offsets = matrix.offsets.data();
  const int32_t *columns = matrix.columnIndices.data();
  double *values = matrix.values.data();
  forEachIndex(matrix.rows, [=] __device__(int64_t row) {
    // An edge's midpoint, in half steps, is the same from both of its ends.
    auto conductanceTo = [&](int64_t x, int64_t y) {
      int64_t midX = row % side + x + 1, midY = row / side + y + 1;
      return 0.5 + randomBits(/*seed=*/6, midY << 32 | midX) * 0x1p-64;
    };
    int64_t x = row % side, y = row / side;
    double diagonal = conductanceTo(x - 1, y) + conductanceTo(x + 1, y) +
                      conductanceTo(x, y - 1) + conductanceTo(x, y + 1);
    for (int32_t entry = offsets[row]; entry < offsets[row + 1]; ++entry) {
      int32_t column = columns[entry];
      values[entry] = column == row
                          ? diagonal
                          : -conductanceTo(column % side, column / side);
    }
  });
  return matrix;
}

DeviceCsr<double> scatteredMatrix(int size) {
  return generate(size, ScatteredPattern{size});
}

DeviceCsr<double> rmatMatrix(int scale) {
  DeviceArray<int64_t> drawn(int64_t(16) << scale);
  int64_t *edges = drawn.data();
  forEachIndex(drawn.size(), [=] __device__(int64_t edge) {
    int64_t row = 0, column = 0;
    for (int level = 0; level < scale; ++level) {
      // The quadrants take 57, 19, 19 and 5 edges of a hundred.
      uint64_t draw = randomBits(/*seed=*/5, edge * scale + level) % 100;
      int quadrant = (draw >= 57) + (draw >= 76) + (draw >= 95);
      row = 2 * row + quadrant / 2;
      column = 2 * column + quadrant % 2;
    }
    edges[edge] = row << 32 | column;
  });
  DeviceArray<int64_t> inOrder = sorted(drawn);
  return generate(1 << scale, EdgePattern{inOrder.data(), inOrder.size()});
}

DeviceCsr<double> meshMatrix(int cellsPerSide) {
  int size = cellsPerSide * cellsPerSide * cellsPerSide;
  MeshPattern mesh{cellsPerSide};
  DeviceCsr<double> byCell = generate(size, mesh);
  auto orderArray = DeviceArray<int32_t>::copyOf(reverseCuthillMcKee(
      byCell.offsets.readAll(), byCell.columnIndices.readAll()));
  DeviceArray<int32_t> placeArray(size);
  int32_t *order = orderArray.data(), *places = placeArray.data();
  forEachIndex(size,
               [=] __device__(int64_t place) { places[order[place]] = place; });
  return generate(size, Renumbered<MeshPattern>{mesh, order, places});
}

} // namespace warpfold::bench
