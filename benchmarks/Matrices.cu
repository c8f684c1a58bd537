// Builds matrices on the device, where the largest takes milliseconds.

#include "Matrices.h"

#include "Inputs.h"
#include "Parallel.cuh"

#include "format/MatrixLayouts.h"

#include <thrust/execution_policy.h>
#include <thrust/scan.h>

namespace warpfold::bench {
namespace {

// A pattern calls `visit` with each column of a row, in ascending order.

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
      int place = count;
      for (; place > 0 && sorted[place - 1] > drawn; --place)
        sorted[place] = sorted[place - 1];
      sorted[place] = drawn;
    }
    // Adding its rank to each makes equal draws distinct.
    for (int rank = 0; rank < length; ++rank)
      visit(sorted[rank] + rank);
  }

  int size;
};

template <typename Pattern>
DeviceCsr generate(int size, Pattern pattern) {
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
    int32_t *next = columns + offsets[row];
    pattern.forEachColumn(row, [&](int column) { *next++ = column; });
  });
  return {size, size, offsetArray, columnArray,
          randomArray<double>(columnArray.size(), /*seed=*/3)};
}

} // namespace

DeviceCsr stencilMatrix(Stencil stencil) {
  return generate(stencil.nx * stencil.ny * stencil.nz *
                      stencil.unknownsPerNode,
                  StencilPattern{stencil});
}

DeviceCsr scatteredMatrix(int size) {
  return generate(size, ScatteredPattern{size});
}

int64_t longestRow(const DeviceCsr &matrix) {
  auto result = DeviceArray<int32_t>::copyOf({0});
  int32_t *longest = result.data();
  const int32_t *offsets = matrix.offsets.data();
  forEachIndex(matrix.rows, [=] __device__(int64_t row) {
    atomicMax(longest, offsets[row + 1] - offsets[row]);
  });
  return result.read();
}

DeviceEll toEll(const DeviceCsr &matrix, int64_t width) {
  int64_t rows = matrix.rows;
  DeviceEll ell{DeviceArray<int32_t>(rows * width),
                DeviceArray<double>(rows * width)};
  const int32_t *offsets = matrix.offsets.data();
  const int32_t *columns = matrix.columnIndices.data();
  const double *values = matrix.values.data();
  int32_t *slotColumns = ell.columnIndices.data();
  double *slotValues = ell.values.data();
  forEachIndex(rows * width, [=] __device__(int64_t slot) {
    int64_t row = slot % rows;
    int64_t entry = offsets[row] + slot / rows;
    bool isPadding = entry >= offsets[row + 1];
    slotColumns[slot] = isPadding ? format::ell::padding : columns[entry];
    slotValues[slot] = isPadding ? 0 : values[entry];
  });
  return ell;
}

} // namespace warpfold::bench
