// Sparse matrices as lists of entries, and their products by a plain loop.

#ifndef WARPFOLD_TEST_EXECUTION_SPARSE_H
#define WARPFOLD_TEST_EXECUTION_SPARSE_H

#include "Data.h"

#include <complex>
#include <string>

namespace warpfold::test {

/// Numbers of any element type.
using Numbers = std::vector<double>;

struct Triplet {
  int64_t row, column;
  double value = 0;
};

struct Sparse {
  int64_t rows, columns;
  /// In any order, and with duplicates.
  std::vector<Triplet> entries;
};

/// What a number stands for in a complex type.
inline std::complex<double> lift(double number) {
  return {number, number * number - 0.25};
}

Array toArray(const Numbers &numbers, wf_type type);
/// Not for 16-bit floats.
Numbers toNumbers(const Array &array);

/// Numbers that `type` holds exactly. Those of f32 and f64 use all its bits,
/// and the others are small and whole.
Numbers randomNumbers(int64_t length, wf_type type, unsigned seed = 1);
Sparse withRandomValues(Sparse matrix, wf_type type);
Sparse transpose(Sparse matrix);

std::vector<ExactSum> multiply(const Sparse &matrix, const Numbers &x,
                               long double alpha = 1);

/// Bounds the error of each row by its own sum of magnitudes.
void expectNear(const Array &actual, const std::vector<ExactSum> &expected);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_EXECUTION_SPARSE_H
