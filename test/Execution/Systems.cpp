#include "Systems.h"

#include <cmath>

namespace warpfold::test {

Numbers rounded(const Numbers &numbers, wf_type type) {
  return toNumbers(toArray(numbers, type));
}

Numbers product(const Sparse &matrix, const Numbers &x) {
  Numbers y;
  for (const ExactSum &row : multiply(matrix, x))
    y.push_back(row.get());
  return y;
}

System withRandomSolution(const Sparse &matrix) {
  return {matrix,
          rounded(product(matrix, randomNumbers(matrix.rows, WF_F32)), WF_F32)};
}

Sparse convectionDiffusion(const Shape &grid, double velocity) {
  int64_t n = countOf(grid);
  Sparse matrix{n, n, {}};
  for (int64_t row = 0; row < n; ++row) {
    matrix.entries.push_back({row, row, 2.0 * std::ssize(grid) + velocity});
    int64_t stride = 1;
    for (int64_t extent : grid) {
      int64_t position = row / stride % extent;
      if (position > 0)
        matrix.entries.push_back(
            {row, row - stride, stride == 1 ? -1 - velocity : -1});
      if (position < extent - 1)
        matrix.entries.push_back({row, row + stride, -1});
      stride *= extent;
    }
  }
  return matrix;
}

Sparse laplacian(const Shape &grid) { return convectionDiffusion(grid, 0); }

Sparse badlyScaled() {
  Sparse matrix = laplacian({13, 11});
  for (auto &[row, column, value] : matrix.entries)
    value = std::ldexp(value, static_cast<int>(row % 7 + column % 7));
  return matrix;
}

Sparse arrow() {
  constexpr int64_t n = 4200;
  constexpr double edge = 1.0 / 256;
  Sparse matrix{n, n, {{0, 0, 20}}};
  for (int64_t i = 1; i < n; ++i)
    matrix.entries.insert(
        matrix.entries.end(),
        {{0, i, edge}, {i, 0, edge}, {i, i, 1 + i % 32 / 4.0}});
  return matrix;
}

Sparse diagonal(const Numbers &values) {
  Sparse matrix{std::ssize(values), std::ssize(values), {}};
  for (int64_t i = 0; i < matrix.rows; ++i)
    matrix.entries.push_back({i, i, values[i]});
  return matrix;
}

} // namespace warpfold::test
