// CSR matrices for tests, built row by row.

#ifndef WARPFOLD_TEST_RUNTIME_HOSTCSR_H
#define WARPFOLD_TEST_RUNTIME_HOSTCSR_H

#include "Support.h"

#include <random>

namespace warpfold::test {

template <typename Index = int32_t>
struct HostCsr {
  void add(int64_t column) { columns.push_back(column); }
  void endRow() { offsets.push_back(columns.size()); }
  int64_t rowCount() const { return std::ssize(offsets) - 1; }

  /// Gives the values random bits, and so NaNs too; some are zero.
  wf_csr describe(wf_type type = WF_F64, unsigned seed = 0) {
    std::mt19937_64 random(seed);
    values.resize(columns.size());
    for (uint64_t &word : values)
      word = random() % 8 == 0 ? 0 : random();
    return {sizeof(wf_csr),
            type,
            sizeof(Index) == 4 ? WF_I32 : WF_I64,
            rowCount(),
            columnCount,
            std::ssize(columns),
            spanOf(offsets),
            spanOf(columns),
            spanOf(values)};
  }

  int64_t columnCount;
  std::vector<Index> offsets{0}, columns{};
  /// Has room for values of any type.
  std::vector<uint64_t> values{};
};

/// Row `row` has `lengthOf(row)` columns, unsorted and perhaps repeated, within
/// `band` of the diagonal.
template <typename Index = int32_t>
HostCsr<Index> randomCsr(int64_t rows, int64_t columns, int64_t band,
                         const std::function<int64_t(int64_t)> &lengthOf) {
  std::mt19937_64 random(rows);
  HostCsr<Index> csr{columns};
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t left = lengthOf(row); left > 0; --left)
      csr.add((row + random() % band) % columns);
    csr.endRow();
  }
  return csr;
}

/// Each node of a box has `unknowns` rows, which reach its neighbours: all, or
/// only those along an axis.
inline HostCsr<> stencil(int nx, int ny, int nz, bool diagonals,
                         int unknowns = 1) {
  HostCsr<> csr{int64_t{nx} * ny * nz * unknowns};
  for (int row = 0; row < csr.columnCount; ++row) {
    int node = row / unknowns;
    for (int neighbour = 0; neighbour < 27; ++neighbour) {
      int dx = neighbour % 3 - 1, dy = neighbour / 3 % 3 - 1,
          dz = neighbour / 9 - 1;
      int x = node % nx + dx, y = node / nx % ny + dy, z = node / nx / ny + dz;
      if (x < 0 || x >= nx || y < 0 || y >= ny || z < 0 || z >= nz ||
          (!diagonals && dx * dx + dy * dy + dz * dz > 1))
        continue;
      for (int unknown = 0; unknown < unknowns; ++unknown)
        csr.add(((z * ny + y) * nx + x) * unknowns + unknown);
    }
    csr.endRow();
  }
  return csr;
}

} // namespace warpfold::test

#endif // WARPFOLD_TEST_RUNTIME_HOSTCSR_H
