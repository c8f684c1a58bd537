// Upstream's structured ops as input, so that other front ends can target
// Warpfold.

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_LINALG_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_LINALG_H

#include "lib/Support/Index.h"

namespace warpfold {

/// Whether `op` is of the `linalg` dialect.
bool isLinalg(mlir::Operation *op);

/// Refuses such an op, with a diagnostic, unless it fits a kernel.
mlir::LogicalResult checkLinalg(mlir::Operation *any);

/// As those of OpKernels.h.
Values normalizeLinalg(mlir::Operation *any);

void registerLinalg(mlir::DialectRegistry &registry);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_LINALG_H
