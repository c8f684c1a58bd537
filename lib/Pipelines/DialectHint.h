// MLIR complains of a missing dialect where a front end has left an op of its
// own, and where a nested region has `call` for `func.call`.

#ifndef WARPFOLD_LIB_PIPELINES_DIALECTHINT_H
#define WARPFOLD_LIB_PIPELINES_DIALECTHINT_H

#include "mlir/IR/DialectRegistry.h"

namespace warpfold {

/// Has that error say what to write instead.
void registerDialectHint(mlir::DialectRegistry &registry);

} // namespace warpfold

#endif // WARPFOLD_LIB_PIPELINES_DIALECTHINT_H
