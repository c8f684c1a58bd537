// The arrays of the `ell` layout, ready to be copied to a device.

#ifndef WARPFOLD_TOOLS_IO_ELLMATRIX_H
#define WARPFOLD_TOOLS_IO_ELLMATRIX_H

#include "io/Array.h"
#include "io/CsrMatrix.h"

namespace warpfold::io {

struct EllMatrix {
  /// The slots of each row.
  int64_t width;
  /// Both of shape [width, rows].
  Array columns, values;
};

/// Throws for too much padding, or if a value or a column does not fit its
/// type.
EllMatrix toEll(const CsrMatrix &matrix, ElementType valueType,
                ElementType indexType);

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_ELLMATRIX_H
