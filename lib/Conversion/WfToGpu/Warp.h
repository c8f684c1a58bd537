// How the threads of a warp or a block hand values to each other.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOGPU_WARP_H
#define WARPFOLD_LIB_CONVERSION_WFTOGPU_WARP_H

#include "lib/Conversion/WfToGpu/Folds.h"

namespace warpfold {

// All 32 lanes must take part in each of these functions.

/// The `state` of another lane. It travels in 32-bit words.
State shuffle(DeviceFunction &function, mlir::ValueRange state,
              mlir::gpu::ShuffleMode mode, int64_t offset);

/// An `i32` with each lane's `predicate` as a bit.
Index ballot(Index predicate);

/// How many lanes `predicate` holds in, as an `i32`.
Index countLanes(Index predicate);

/// The first of `count` positions, at least 1, at which `isBefore` fails, given
/// that it holds up to some position and not from there on. The lanes probe 32
/// positions at once. Several searches wait for memory together.
Values
findPartitionPoints(DeviceFunction &function, Index count,
                    llvm::ArrayRef<llvm::function_ref<Index(Index)>> isBefore);

/// States in shared memory.
class SharedStates {
public:
  SharedStates(DeviceFunction &function, mlir::ValueRange like, int64_t count);

  void store(mlir::ValueRange state, Index slot) const;
  State load(Index slot) const;

private:
  llvm::SmallVector<Buffer, 0> buffers;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOGPU_WARP_H
