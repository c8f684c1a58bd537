// Why two kernels are not one.

#ifndef WARPFOLD_LIB_TRANSFORMS_FUSE_OBSTACLE_H
#define WARPFOLD_LIB_TRANSFORMS_FUSE_OBSTACLE_H

#include <cstdint>

namespace warpfold {

/// Of an earlier kernel and a later one.
enum class Obstacle : uint8_t {
  /// Neither domain is known to fit into the other.
  Shapes,
  /// They fold along different axes.
  Axes,
  /// Only one is over a pattern, or they are over different ones.
  Patterns,
  /// The terms of a fold that is not order-free would change their places.
  Order,
  /// A kernel over segments or `csr` would have to fold over its groups.
  FoldOverSegments,
  /// The later reads an element at another point than the one that makes it.
  OtherIndices,
  /// The later needs a fold over the whole domain at each point.
  WholeFold,
  /// The later needs a sweep of its own, which the domain does not allow.
  NoSweeps,
  TooManySweeps,
  /// A costly value would be computed again and again.
  RepeatedWork,
  /// Each thread would run long scalar code.
  ScalarCode,
  Strategies,
  TooManyOperands,
  /// A third op needs the earlier, and the later needs that.
  WorkBetween,
  /// They lie in different blocks.
  Control,
  /// Fusion does not look so far back.
  Distance,
  /// One of them is a sort.
  Sort,
  /// One scans, and the other is neither a map of its shape nor a like scan.
  Scan,
  /// A scan needs another.
  ScanOfScan,
  /// A tensor would be read as it is patched, or later.
  InPlace,
};

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_FUSE_OBSTACLE_H
