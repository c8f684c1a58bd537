// Reads a program's text.

#ifndef WARPFOLD_LIB_PIPELINES_SOURCE_H
#define WARPFOLD_LIB_PIPELINES_SOURCE_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/SourceMgr.h"

namespace warpfold {

/// Makes `source` the main file of `files`, without a byte-order mark. Fails if
/// MLIR's parser could not stand it.
mlir::LogicalResult addSource(llvm::MemoryBufferRef source,
                              llvm::SourceMgr &files,
                              mlir::MLIRContext &context);

/// Adds `source` to `files` and parses it. Arguments keep the names that they
/// have in the text, which MLIR would forget.
mlir::OwningOpRef<mlir::ModuleOp> parseSource(llvm::MemoryBufferRef source,
                                              llvm::SourceMgr &files,
                                              mlir::MLIRContext &context);

} // namespace warpfold

#endif // WARPFOLD_LIB_PIPELINES_SOURCE_H
