// Short code for the minimum and maximum of floats on a CPU.

#ifndef WARPFOLD_LIB_CONVERSION_EXTREMES_H
#define WARPFOLD_LIB_CONVERSION_EXTREMES_H

#include "mlir/IR/Operation.h"

namespace warpfold {

/// Rewrites the minima and maxima of floats in `function`. Only the
/// payload and the sign of a NaN may change.
void expandExtremes(mlir::Operation *function);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_EXTREMES_H
