// The kernels that one might merge with.

#ifndef WARPFOLD_LIB_TRANSFORMS_FUSE_CANDIDATES_H
#define WARPFOLD_LIB_TRANSFORMS_FUSE_CANDIDATES_H

#include "dialect/Ops.h"

namespace warpfold {

struct Candidates {
  explicit Candidates(wf::KernelOp kernel);

  /// Those before it in its block, nearest first. Those behind it have merged
  /// already, so few are as good as all, and keep fusion linear.
  llvm::SmallVector<wf::KernelOp> earlier;
  /// The ops from the farthest on that it depends on through some other op.
  llvm::DenseSet<mlir::Operation *> indirect;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_FUSE_CANDIDATES_H
