// StableHLO has no scan. It pads an axis with identities, and reduces a window
// as long as the axis:
//
//   %padded = tensor.pad %x low[n - 1] high[0] { 0.0 }
//   %r[i] = sum over k < n of %padded[i + k]
//
//   %r = wf.scan add %x

#ifndef WARPFOLD_LIB_TRANSFORMS_CUMULATIVEWINDOWS_H
#define WARPFOLD_LIB_TRANSFORMS_CUMULATIVEWINDOWS_H

#include "mlir/IR/Operation.h"

namespace warpfold {

/// Replaces such windows within `root`, whose work is quadratic, by scans.
void scanCumulativeWindows(mlir::Operation *root);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_CUMULATIVEWINDOWS_H
