// What it costs to compute a value where it is read, rather than to store it.

#ifndef WARPFOLD_LIB_TRANSFORMS_FUSE_COST_H
#define WARPFOLD_LIB_TRANSFORMS_FUSE_COST_H

#include "dialect/Ops.h"

namespace warpfold {

/// So much arithmetic hides behind the load that it follows.
inline constexpr int64_t freeOps = 4;

/// So much may be repeated where few repeats are likely, but not certain.
inline constexpr int64_t maxRiskedOps = 32;

/// No more is copied, or chains of copies would grow without end. Nor is more
/// scalar code left for each thread to repeat.
inline constexpr int64_t maxCopiedOps = 256;

/// What one element costs to compute.
struct Cost {
  int64_t bytes = 0;
  /// A loop counts as more than each of the bounds above.
  int64_t ops = 0;
  bool hasFold = false;
};

/// Of `elements`, which the body of `kernel` computes.
Cost getCost(wf::KernelOp kernel, mlir::ValueRange elements);

/// The ops that lead to `element` from its kernel's inputs and folds.
int64_t countOpsSinceFolds(mlir::Value element);

/// Whether an element is read more than once, from best to worst.
enum class Repeats : uint8_t {
  Never,
  /// As the data or the shapes have it: `x[i / 2]`, `x[p[i]]`, `x[i * stride]`.
  /// Or once in each of several sweeps.
  Perhaps,
  /// Without bound: in a broadcast, as the vector of an SpMV, or in a loop.
  Often,
};

/// How the worst of the places at which `kernel` reads `input` does so.
Repeats getRepeats(wf::KernelOp kernel, const wf::KernelInput &input);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_FUSE_COST_H
