// Pads a matrix's rows to one length.

#include "io/EllMatrix.h"

#include "format/MatrixLayouts.h"
#include "io/Error.h"

#include <algorithm>

namespace warpfold::io {

void checkEllPadding(int64_t rows, int64_t width, int64_t entries) {
  // Up to a few hundred megabytes, padding costs too little to refuse it.
  constexpr double harmlessSlots = 1 << 25;
  constexpr double mostSlotsPerEntry = 16;

  double slots = double(rows) * double(width);
  if (slots > harmlessSlots && slots > mostSlotsPerEntry * double(entries))
    throw Error("the ell layout would pad all ", rows,
                " rows to the longest, of ", width, ", and take ", slots,
                " slots for ", entries,
                " entries; csr is the better layout for this matrix");
}

EllMatrix toEll(const CsrMatrix &matrix, ElementType valueType,
                ElementType indexType) {
  if (!canHold(indexType, double(matrix.columns() - 1)))
    throw Error(matrix.columns(), " columns are too many for ", indexType,
                " indices");

  int64_t width = 0;
  for (int64_t row = 0; row < matrix.rows(); ++row)
    width = std::max<int64_t>(width, std::ssize(matrix.row(row)));
  checkEllPadding(matrix.rows(), width, matrix.entryCount());

  EllMatrix ell{width, Array::zeros(indexType, {width, matrix.rows()}),
                Array::zeros(valueType, {width, matrix.rows()})};
  for (int64_t slot = 0, count = ell.columns.size(); slot < count; ++slot)
    ell.columns.set(slot, format::ell::padding);
  for (int64_t row = 0; row < matrix.rows(); ++row) {
    int64_t slot = row;
    for (auto [column, value] : matrix.row(row)) {
      ell.columns.set(slot, double(column));
      ell.values.set(slot, value);
      slot += matrix.rows();
    }
  }
  return ell;
}

} // namespace warpfold::io
