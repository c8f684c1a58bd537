// Sizes as formulas in those of the arguments, or as numbers where these are
// bound.

#ifndef WARPFOLD_LIB_TARGET_EXPLAIN_FORMULAS_H
#define WARPFOLD_LIB_TARGET_EXPLAIN_FORMULAS_H

#include "mlir/IR/ValueRange.h"

#include <string>

namespace warpfold {

using Strings = llvm::SmallVector<std::string>;

/// An integer of the host.
std::string describeInteger(mlir::Value value);
Strings describeIntegers(mlir::ValueRange values);

/// The extents of `tensor`.
Strings describeShape(mlir::Value tensor);

/// A number, if all `factors` are.
std::string describeProduct(llvm::ArrayRef<std::string> factors);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_EXPLAIN_FORMULAS_H
