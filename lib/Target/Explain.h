// Translates scheduled kernels into a report for people.

#ifndef WARPFOLD_LIB_TARGET_EXPLAIN_H
#define WARPFOLD_LIB_TARGET_EXPLAIN_H

#include "mlir/IR/BuiltinOps.h"

namespace warpfold {

/// The launches of `entry`, or of all entries if that is empty, in a `program`
/// whose phases are split.
mlir::FailureOr<std::string> writeExplanation(mlir::ModuleOp program,
                                              llvm::StringRef entry);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_EXPLAIN_H
