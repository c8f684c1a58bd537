// Gives a matrix's rows the types that a program asks for.

#include "io/CsrArrays.h"

#include "io/LayoutLimits.h"

namespace warpfold::io {

CsrArrays toCsr(const CsrMatrix &matrix, ElementType valueType,
                ElementType indexType) {
  checkColumnsFit(matrix, indexType);
  checkOffsetsFit(matrix.entryCount(), "entries", indexType);

  CsrArrays csr{Array::zeros(indexType, {matrix.rows() + 1}),
                Array::zeros(indexType, {matrix.entryCount()}),
                Array::zeros(valueType, {matrix.entryCount()})};
  int64_t entry = 0;
  for (int64_t row = 0; row < matrix.rows(); ++row) {
    for (const CsrMatrix::Entry &own : matrix.row(row)) {
      csr.columns.set(entry, double(own.column));
      csr.values.set(entry++, matrix.valueOf(own));
    }
    csr.offsets.set(row + 1, double(entry));
  }
  return csr;
}

} // namespace warpfold::io
