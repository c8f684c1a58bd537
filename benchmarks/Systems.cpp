// Works on the host, where a file's matrix is before it is uploaded.

#include "Systems.h"

#include "MatrixFiles.h"

#include <algorithm>

namespace warpfold::bench {
namespace {

using Entry = io::CsrMatrix::Entry;

/// Duplicates add up.
double elementAt(const io::CsrMatrix &matrix, int64_t row, int64_t column) {
  double sum = 0;
  for (const Entry &entry :
       std::ranges::equal_range(matrix.row(row), column, {}, &Entry::column))
    sum += entry.value;
  return sum;
}

} // namespace

bool isSymmetricWithPositiveDiagonal(const io::CsrMatrix &matrix) {
  if (matrix.rows() != matrix.columns())
    return false;
  for (int64_t i = 0; i < matrix.rows(); ++i) {
    auto isMirrored = [&](int64_t j) {
      return elementAt(matrix, i, j) == elementAt(matrix, j, i);
    };
    if (elementAt(matrix, i, i) <= 0 ||
        !std::ranges::all_of(matrix.row(i), isMirrored, &Entry::column))
      return false;
  }
  return true;
}

CgProblem systemOf(const io::CsrMatrix &matrix, Preconditioner preconditioner) {
  std::vector<double> rowSums(matrix.rows()), inverses(matrix.rows());
  for (int64_t row = 0; row < matrix.rows(); ++row) {
    for (const Entry &entry : matrix.row(row))
      rowSums[row] += entry.value;
    inverses[row] = 1 / elementAt(matrix, row, row);
  }
  CgProblem problem{upload(matrix), DeviceArray<double>::copyOf(rowSums)};
  if (preconditioner == Preconditioner::Jacobi)
    problem.inverseDiagonal = DeviceArray<double>::copyOf(inverses);
  return problem;
}

} // namespace warpfold::bench
