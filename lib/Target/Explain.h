// Translates scheduled kernels into a report for people.

#ifndef WARPFOLD_LIB_TARGET_EXPLAIN_H
#define WARPFOLD_LIB_TARGET_EXPLAIN_H

#include "lib/Compiler.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"

namespace warpfold {

/// The launches of each entry, in a `program` whose phases are split. What
/// follows from `sizes` is given as a number.
mlir::FailureOr<std::string>
writeExplanation(mlir::ModuleOp program, std::span<const ArgumentSize> sizes);

/// As the runtime spells it.
std::string describeSignature(mlir::func::FuncOp entry);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_EXPLAIN_H
