// When a matrix is not converted to a layout.

#ifndef WARPFOLD_TOOLS_IO_LAYOUTLIMITS_H
#define WARPFOLD_TOOLS_IO_LAYOUTLIMITS_H

#include "io/CsrMatrix.h"
#include "io/ElementType.h"
#include "io/Error.h"

namespace warpfold::io {

/// Whether a padded layout would be both large and mostly padding.
inline bool blowsUp(double slots, const CsrMatrix &matrix) {
  // Up to a few hundred megabytes, padding costs too little to refuse it.
  constexpr double harmlessSlots = 1 << 25;
  constexpr double mostSlotsPerEntry = 16;
  return slots > harmlessSlots &&
         slots > mostSlotsPerEntry * double(matrix.entryCount());
}

inline void checkColumnsFit(const CsrMatrix &matrix, ElementType indexType) {
  if (!canHold(indexType, double(matrix.columns() - 1)))
    throw Error(matrix.columns(), " columns are too many for ", indexType,
                " indices");
}

/// `last` is the number of entries or slots, as `what` says.
inline void checkOffsetsFit(int64_t last, std::string_view what,
                            ElementType indexType) {
  if (!canHold(indexType, double(last)))
    throw Error(last, " ", what, " are too many for ", indexType, " offsets");
}

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_LAYOUTLIMITS_H
