// Lowers wf.exchange for NVIDIA GPUs.

#ifndef WARPFOLD_LIB_CONVERSION_EXCHANGES_H
#define WARPFOLD_LIB_CONVERSION_EXCHANGES_H

#include "mlir/IR/BuiltinOps.h"

namespace warpfold {

/// The launches get the shared memory that this takes. Returns whether any has
/// clusters.
bool lowerExchanges(mlir::ModuleOp program);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_EXCHANGES_H
