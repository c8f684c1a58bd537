// Scalars that may be complex. From wf-split-complex on, such a value is only
// moved, taken apart and put together.

#ifndef WARPFOLD_LIB_SUPPORT_COMPLEX_H
#define WARPFOLD_LIB_SUPPORT_COMPLEX_H

#include "lib/Support/Index.h"

namespace warpfold {

/// The type of the parts of a complex `type`, or else `type` itself.
mlir::Type getPartType(mlir::Type type);

/// The real and the imaginary part of a complex `value`, or else `value` alone.
Values getParts(mlir::ImplicitLocOpBuilder &builder, mlir::Value value);

/// The reverse of `getParts`.
mlir::Value joinParts(mlir::ImplicitLocOpBuilder &builder,
                      mlir::ValueRange parts);

/// Whether `op` only takes a complex value apart, or puts one together.
bool movesParts(mlir::Operation *op);

/// Has the users of a part of a value that is put together in `root` use that
/// part itself.
void forwardParts(mlir::Operation *root);

/// A scalar of any `type`, each of whose parts is `part`.
mlir::Value emitSplat(mlir::ImplicitLocOpBuilder &builder, mlir::Type type,
                      mlir::TypedAttr part);

mlir::Value emitZero(mlir::ImplicitLocOpBuilder &builder, mlir::Type type);

/// Of two numbers of one type, of any kind.
mlir::Value emitSum(mlir::ImplicitLocOpBuilder &builder, mlir::Value left,
                    mlir::Value right);
mlir::Value emitProduct(mlir::ImplicitLocOpBuilder &builder, mlir::Value left,
                        mlir::Value right);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_COMPLEX_H
