// The lowering of arithmetic that must give the same bits on every device.

#ifndef WARPFOLD_LIB_CONVERSION_EXACTMATH_H
#define WARPFOLD_LIB_CONVERSION_EXACTMATH_H

#include "mlir/IR/Operation.h"

namespace warpfold {

/// Lowers to LLVM intrinsics each op in `module` that has one right result, but
/// that upstream would leave to a library or to the target. Refuses, with a
/// diagnostic, any other op of `math` that callMathLibrary() has left.
mlir::LogicalResult lowerExactMath(mlir::Operation *module);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_EXACTMATH_H
