// Translates the signatures of the entries into a C header.

#ifndef WARPFOLD_LIB_TARGET_HEADER_H
#define WARPFOLD_LIB_TARGET_HEADER_H

#include "mlir/IR/BuiltinOps.h"

namespace warpfold {

/// Declares the image called `name`, and `<name>_<entry>` for each entry of a
/// bufferized `program`.
std::string writeHeader(mlir::ModuleOp program, llvm::StringRef name);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_HEADER_H
