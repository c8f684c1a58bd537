// The lowering of arithmetic that must give the same bits on every device.

#ifndef WARPFOLD_LIB_CONVERSION_EXACTMATH_H
#define WARPFOLD_LIB_CONVERSION_EXACTMATH_H

#include "mlir/IR/Operation.h"

namespace warpfold {

/// Whether `op` is a `math` function whose result each library rounds its own
/// way.
bool isTranscendental(mlir::Operation *op);

/// Lowers to LLVM intrinsics each op in `module` that has one right result, but
/// that upstream would leave to libdevice or to the target.
mlir::LogicalResult lowerExactMath(mlir::Operation *module);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_EXACTMATH_H
