// MLIR's parser and printer recurse without a bound, so text is measured first.

#ifndef WARPFOLD_LIB_PIPELINES_TEXTLIMITS_H
#define WARPFOLD_LIB_PIPELINES_TEXTLIMITS_H

#include "mlir/IR/Location.h"
#include "llvm/Support/SourceMgr.h"

namespace warpfold {

/// Refuses the main file of `files` if it nests too deeply.
mlir::LogicalResult checkTextLimits(const llvm::SourceMgr &files,
                                    mlir::MLIRContext &context);

} // namespace warpfold

#endif // WARPFOLD_LIB_PIPELINES_TEXTLIMITS_H
