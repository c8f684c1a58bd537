// Pads a matrix's rows to one length.

#include "io/EllMatrix.h"

#include "format/MatrixLayouts.h"
#include "io/LayoutLimits.h"

#include <algorithm>

namespace warpfold::io {

EllMatrix toEll(const CsrMatrix &matrix, ElementType valueType,
                ElementType indexType) {
  checkColumnsFit(matrix, indexType);

  int64_t width = 0;
  for (int64_t row = 0; row < matrix.rows(); ++row)
    width = std::max<int64_t>(width, std::ssize(matrix.row(row)));
  double slots = double(matrix.rows()) * double(width);
  if (blowsUp(slots, matrix))
    throw Error("the ell layout would pad all ", matrix.rows(),
                " rows to the longest, of ", width, ", and take ", slots,
                " slots for ", matrix.entryCount(),
                " entries; csr is the better layout for this matrix");

  EllMatrix ell{width, Array::zeros(indexType, {width, matrix.rows()}),
                Array::zeros(valueType, {width, matrix.rows()})};
  for (int64_t slot = 0, count = ell.columns.size(); slot < count; ++slot)
    ell.columns.set(slot, format::padding);
  for (int64_t row = 0; row < matrix.rows(); ++row) {
    int64_t slot = row;
    for (const CsrMatrix::Entry &entry : matrix.row(row)) {
      ell.columns.set(slot, double(entry.column));
      ell.values.set(slot, matrix.valueOf(entry));
      slot += matrix.rows();
    }
  }
  return ell;
}

} // namespace warpfold::io
