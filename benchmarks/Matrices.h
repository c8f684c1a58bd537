// Sparse matrices in device memory: the standard ones, and layouts of them.

#ifndef WARPFOLD_BENCHMARKS_MATRICES_H
#define WARPFOLD_BENCHMARKS_MATRICES_H

#include "Cuda.h"

namespace warpfold::bench {

struct DeviceCsr {
  int64_t rows;
  int64_t columns;
  DeviceArray<int32_t> offsets;
  DeviceArray<int32_t> columnIndices;
  DeviceArray<double> values;
};

/// A grid whose nodes are each coupled to themselves and their neighbors.
struct Stencil {
  int nx, ny, nz;
  /// Whether nodes that share only an edge or a corner are neighbors.
  bool diagonals;
  int unknownsPerNode = 1;
};

// Generated matrices have sorted rows and random values.

DeviceCsr stencilMatrix(Stencil stencil);
/// Square, with 16 uniformly drawn columns in each row.
DeviceCsr scatteredMatrix(int size);

struct DeviceEll {
  DeviceArray<int32_t> columnIndices;
  DeviceArray<double> values;
};

int64_t longestRow(const DeviceCsr &matrix);
DeviceEll toEll(const DeviceCsr &matrix, int64_t width);

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_MATRICES_H
