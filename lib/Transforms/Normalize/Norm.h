// The Euclidean norm in one pass, free of overflow and underflow.

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_NORM_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_NORM_H

#include "mlir/IR/Builders.h"

namespace warpfold {

/// Folds `element` into its norm over the members.
mlir::Value emitNorm(mlir::ImplicitLocOpBuilder &builder, mlir::Value element);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_NORM_H
