// The arrays of the `sell` layout, ready to be copied to a device.

#ifndef WARPFOLD_TOOLS_IO_SELLMATRIX_H
#define WARPFOLD_TOOLS_IO_SELLMATRIX_H

#include "io/Array.h"
#include "io/CsrMatrix.h"

namespace warpfold::io {

struct SellMatrix {
  /// The rows of each slice.
  int64_t height;
  Array offsets, columns, values;
};

/// Throws for too much padding, or if a value, a column or an offset does not
/// fit its type. By default a slice has a row for each lane of a warp.
SellMatrix toSell(const CsrMatrix &matrix, ElementType valueType,
                  ElementType indexType, int64_t height = 32);

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_SELLMATRIX_H
