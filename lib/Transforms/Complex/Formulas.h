// The ops of the `complex` dialect, in real arithmetic.

#ifndef WARPFOLD_LIB_TRANSFORMS_COMPLEX_FORMULAS_H
#define WARPFOLD_LIB_TRANSFORMS_COMPLEX_FORMULAS_H

#include "mlir/IR/Builders.h"

namespace warpfold {

/// What `op` gives, computed from the parts of its operands. Null for an op
/// that is no complex arithmetic.
mlir::Value emitFormula(mlir::ImplicitLocOpBuilder &builder,
                        mlir::Operation *op);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_COMPLEX_FORMULAS_H
