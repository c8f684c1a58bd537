// What wf-canonicalize does, for a pass that needs it of a single op.

#ifndef WARPFOLD_LIB_TRANSFORMS_CANONICALIZE_H
#define WARPFOLD_LIB_TRANSFORMS_CANONICALIZE_H

#include "mlir/IR/Operation.h"

namespace warpfold {

/// Of the regions of `op`, which is isolated from above.
void canonicalize(mlir::Operation *op);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_CANONICALIZE_H
