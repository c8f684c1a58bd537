// Has a branch that changes a tensor on one side alone do so in place:
//
//   r = c ? f(r) : copy(r)
//
//   r = c ? f(r) into r : r

#ifndef WARPFOLD_LIB_TRANSFORMS_LOOPS_PASSTHROUGH_H
#define WARPFOLD_LIB_TRANSFORMS_LOOPS_PASSTHROUGH_H

#include "mlir/IR/Block.h"

namespace warpfold {

/// Has `side` of a branch yield the tensors that it would only copy. The
/// blocks that it holds must come first, and so must those behind it.
void passThrough(mlir::Block &side);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_LOOPS_PASSTHROUGH_H
