// Pads the rows of each slice to one length.

#include "io/SellMatrix.h"

#include "format/MatrixLayouts.h"
#include "io/LayoutLimits.h"

#include <algorithm>
#include <numeric>

namespace warpfold::io {

static std::vector<int64_t> findSliceOffsets(const CsrMatrix &matrix,
                                             int64_t height) {
  std::vector<int64_t> offsets((matrix.rows() + height - 1) / height + 1);
  for (int64_t row = 0; row < matrix.rows(); ++row) {
    int64_t &slots = offsets[row / height + 1];
    slots = std::max(slots, height * std::ssize(matrix.row(row)));
  }
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  return offsets;
}

SellMatrix toSell(const CsrMatrix &matrix, ElementType valueType,
                  ElementType indexType, int64_t height) {
  checkColumnsFit(matrix, indexType);
  std::vector<int64_t> offsets = findSliceOffsets(matrix, height);
  int64_t slots = offsets.back();
  if (blowsUp(double(slots), matrix))
    throw Error("the sell layout would pad each slice of ", height,
                " rows to its longest, and take ", slots, " slots for ",
                matrix.entryCount(),
                " entries; csr is the better layout for this matrix");
  checkOffsetsFit(slots, "slots", indexType);

  SellMatrix sell{height, Array::zeros(indexType, {std::ssize(offsets)}),
                  Array::zeros(indexType, {slots}),
                  Array::zeros(valueType, {slots})};
  for (int64_t slice = 0; slice < std::ssize(offsets); ++slice)
    sell.offsets.set(slice, double(offsets[slice]));
  for (int64_t slot = 0; slot < slots; ++slot)
    sell.columns.set(slot, format::padding);
  for (int64_t row = 0; row < matrix.rows(); ++row) {
    int64_t slot = offsets[row / height] + row % height;
    for (const CsrMatrix::Entry &entry : matrix.row(row)) {
      sell.columns.set(slot, double(entry.column));
      sell.values.set(slot, matrix.valueOf(entry));
      slot += height;
    }
  }
  return sell;
}

} // namespace warpfold::io
