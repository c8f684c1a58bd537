// The integers of the host, in one call whose sizes are known.

#ifndef WARPFOLD_LIB_SUPPORT_BINDSIZES_H
#define WARPFOLD_LIB_SUPPORT_BINDSIZES_H

#include "lib/Compiler.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace warpfold {

/// Notes `sizes` on the arguments of `entry`, for the functions below. Fails
/// if a call with such sizes would be refused.
mlir::LogicalResult bindSizes(mlir::func::FuncOp entry,
                              std::span<const ArgumentSize> sizes);

std::optional<int64_t> getBoundExtent(mlir::Value argument, int64_t axis);
std::optional<int64_t> getBoundNumber(mlir::Value argument);
std::optional<int64_t> getBoundField(mlir::Value matrix, llvm::StringRef name);

/// An integer that follows from constants and from what is bound.
std::optional<int64_t> evaluate(mlir::Value value);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_BINDSIZES_H
