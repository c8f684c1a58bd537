// Reads a tensor at affine functions of a kernel's indices, as a convolution, a
// window or a reversal does.

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_AFFINEREADS_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_AFFINEREADS_H

#include "lib/Transforms/Normalize/OpKernels.h"

namespace warpfold {

/// Whether `map` multiplies only by constants, and divides only by positive
/// ones.
bool isComputable(mlir::AffineMap map);

/// The element of `tensor` at `map` of the current point of `draft`, whose
/// domain has `extents`. The range of sums is a precondition. With a quotient
/// or a remainder among the subscripts, the kernel checks them.
mlir::Value readAt(KernelDraft &draft, Shapes &shapes, mlir::Value tensor,
                   mlir::AffineMap map, mlir::ValueRange extents);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_AFFINEREADS_H
