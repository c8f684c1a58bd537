// Teaches One-Shot Bufferize about wf.kernel.

#ifndef WARPFOLD_LIB_TRANSFORMS_BUFFERIZE_H
#define WARPFOLD_LIB_TRANSFORMS_BUFFERIZE_H

#include "mlir/IR/DialectRegistry.h"

namespace warpfold {

void registerKernelBufferization(mlir::DialectRegistry &registry);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_BUFFERIZE_H
