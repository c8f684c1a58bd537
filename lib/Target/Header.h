// Translates the signatures of the entries into a C header.

#ifndef WARPFOLD_LIB_TARGET_HEADER_H
#define WARPFOLD_LIB_TARGET_HEADER_H

#include "mlir/IR/BuiltinOps.h"

namespace warpfold {

/// Declares `symbol` as `<name>_image`, and `<name>_<entry>` for each entry of
/// a bufferized `program`.
std::string writeHeader(mlir::ModuleOp program, llvm::StringRef name,
                        llvm::StringRef symbol);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_HEADER_H
