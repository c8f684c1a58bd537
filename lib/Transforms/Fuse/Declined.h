// What keeps each kernel apart from its neighbours, once fusion is done. The
// notes lie in the kernel's location, which passes to all that is made of it.

#ifndef WARPFOLD_LIB_TRANSFORMS_FUSE_DECLINED_H
#define WARPFOLD_LIB_TRANSFORMS_FUSE_DECLINED_H

#include "lib/Transforms/Fuse/Obstacle.h"

#include "mlir/IR/Operation.h"

namespace warpfold {

struct DeclinedFusion {
  Obstacle obstacle;
  /// Whether the earlier kernel feeds this one, or only reads the same data.
  bool feeds;
  /// An op of the source that the earlier kernel holds.
  mlir::Location place;
};

/// Gives each kernel of `entry` a location of its own, with its notes.
void noteDeclinedFusions(mlir::Operation *entry);

/// Nothing for a kernel that has come into being after fusion.
std::optional<llvm::SmallVector<DeclinedFusion>>
getDeclinedFusions(mlir::Operation *kernel);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_FUSE_DECLINED_H
