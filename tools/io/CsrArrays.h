// The arrays of the `csr` layout, ready to be copied to a device or packed.

#ifndef WARPFOLD_TOOLS_IO_CSRARRAYS_H
#define WARPFOLD_TOOLS_IO_CSRARRAYS_H

#include "io/Array.h"
#include "io/CsrMatrix.h"

namespace warpfold::io {

struct CsrArrays {
  Array offsets, columns, values;
};

/// Throws if a value, a column or an offset does not fit its type.
CsrArrays toCsr(const CsrMatrix &matrix, ElementType valueType,
                ElementType indexType);

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_CSRARRAYS_H
