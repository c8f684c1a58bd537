// What things are called in messages, in PTX and in C.

#ifndef WARPFOLD_LIB_SUPPORT_NAMES_H
#define WARPFOLD_LIB_SUPPORT_NAMES_H

#include "mlir/IR/Operation.h"

namespace warpfold {

/// The name of an entry's argument.
std::string getArgumentName(mlir::BlockArgument argument);

/// "wf.spmv on line 12".
std::string describeOp(mlir::Operation *op);

/// `name` with all that is not allowed in a C or PTX identifier replaced.
std::string toIdentifier(llvm::StringRef name);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_NAMES_H
