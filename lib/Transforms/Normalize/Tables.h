// The kernels of tensors that the source writes out, element by element.

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_TABLES_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_TABLES_H

#include "lib/Support/Index.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace warpfold {

/// Refuses a constant tensor that is too large, or whose elements are missing.
mlir::LogicalResult checkTable(mlir::arith::ConstantOp op);

Values normalizeTable(mlir::arith::ConstantOp op);
Values normalizeTable(mlir::tensor::FromElementsOp op);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_TABLES_H
