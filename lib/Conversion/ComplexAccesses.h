// Has a GPU move each complex number in one access.

#ifndef WARPFOLD_LIB_CONVERSION_COMPLEXACCESSES_H
#define WARPFOLD_LIB_CONVERSION_COMPLEXACCESSES_H

#include "mlir/IR/Operation.h"

namespace warpfold {

/// In the `llvm` dialect, where a complex number is the only struct in memory,
/// makes each load and store of one that of an aligned vector of its parts.
void joinComplexAccesses(mlir::Operation *module);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_COMPLEXACCESSES_H
