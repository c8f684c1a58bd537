// What things are called in messages, in PTX and in C.

#ifndef WARPFOLD_LIB_SUPPORT_NAMES_H
#define WARPFOLD_LIB_SUPPORT_NAMES_H

#include "mlir/IR/Operation.h"

namespace warpfold {

/// The name of an entry's argument.
std::string getArgumentName(mlir::BlockArgument argument);

/// "file.mlir:12:3", as a diagnostic starts.
std::string describeFilePlace(mlir::Location loc);

/// `text` with nothing left that a message would take for a placeholder.
std::string withoutPlaceholders(llvm::StringRef text);

/// " on line 12", or nothing.
std::string describePlace(mlir::Operation *op);

/// "wf.spmv on line 12".
std::string describeOp(mlir::Operation *op);

/// Notes the description of `op` in its location and in those of its regions'
/// ops, where it survives fusion.
void rememberSource(mlir::Operation *op);

/// The descriptions of the source ops that the ops in `op` come from.
llvm::SmallVector<llvm::StringRef> getSources(mlir::Operation *op);

/// The symbol of an entry's kernel, counting in program order.
std::string getKernelName(mlir::Operation *entry, size_t number);

/// "<name>_image", as a C identifier.
std::string getImageName(llvm::StringRef name);

/// `name` with all that is not allowed in a C or PTX identifier replaced.
std::string toIdentifier(llvm::StringRef name);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_NAMES_H
