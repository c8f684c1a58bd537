// The extents of tensors as host values, and the preconditions that they put on
// a call, worded for whoever made it.

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_SHAPES_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_SHAPES_H

#include "lib/Support/Index.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace warpfold {

/// Emits before `op`, whose operands are already normalized.
class Shapes {
public:
  /// Messages call the op `subject`, or else by its name.
  explicit Shapes(mlir::Operation *op, llvm::StringRef subject = {})
      : host(op->getLoc(), op), op(op), subject(subject) {}

  mlir::ImplicitLocOpBuilder host;

  /// The extents of a tensor or a matrix.
  Values of(mlir::Value shaped);
  Values materialize(llvm::ArrayRef<mlir::OpFoldResult> numbers);
  /// The extents of `type`, with `dynamicSizes` required not to be negative.
  Values fromSizes(mlir::ShapedType type, mlir::ValueRange dynamicSizes);
  /// The extents of `tensors`, which are required to be the same.
  Values common(mlir::ValueRange tensors);

  void requireEqual(mlir::ValueRange a, mlir::ValueRange b,
                    llvm::StringRef need = "equal sizes");
  /// Requires `condition`, showing the two extents that it is about.
  void requireOfBoth(Index condition, mlir::Value first, mlir::Value second,
                     llvm::StringRef need);
  void requireIndex(Index index, mlir::Value extent);
  void requireIndex(Index index, mlir::Value extent, Index unless);
  void requireNotEmpty(mlir::Value extent);
  void requireDivisor(mlir::Value divisor);
  void requirePositive(mlir::ValueRange strides);
  /// Requires `extents` to be the static extents of `type`.
  void requireType(mlir::ValueRange extents, mlir::ShapedType type);
  void requireWithin(mlir::OffsetSizeAndStrideOpInterface slice,
                     mlir::Value tensor);
  /// Requires what `assertion` does, showing the sizes that it reads.
  void require(mlir::cf::AssertOp assertion);

private:
  void require(Index condition, const llvm::Twine &need,
               mlir::ValueRange values);
  /// Requires `size` positions from `offset` on, `stride` apart, to lie within
  /// `extent`.
  void requireWithin(Index offset, Index size, Index stride,
                     mlir::Value extent);
  void requireNotNegative(Index size);
  void requireNotHuge(mlir::ValueRange extents);

  mlir::Operation *op;
  llvm::StringRef subject;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_SHAPES_H
