// The axes of a kernel whose sizes only the device knows. See wf.limit.

#ifndef WARPFOLD_LIB_SUPPORT_DEVICELIMITS_H
#define WARPFOLD_LIB_SUPPORT_DEVICELIMITS_H

#include "lib/Support/KernelDraft.h"

namespace warpfold {

/// Null if the host knows the size of `axis`.
wf::LimitOp findLimit(wf::KernelOp kernel, int32_t axis);

bool hasLimits(wf::KernelOp kernel);
bool hasLimits(wf::KernelOp kernel, llvm::ArrayRef<int32_t> axes);

/// Whether each axis of `guest` ends where its entry of `axisMap` does in
/// `host`, given that their extents are equal.
bool limitsAgree(wf::KernelOp guest, wf::KernelOp host,
                 llvm::ArrayRef<int32_t> axisMap);

/// Gives `draft` the limits of `source` along `axes`, whose indices are in
/// `mapping`.
void cloneLimits(KernelDraft &draft, wf::KernelOp source,
                 llvm::ArrayRef<int32_t> axes, mlir::IRMapping &mapping);

/// Whether a fold of `scope` must leave no partials. A block beyond a limit
/// would leave the identity, which a finish counts as a term.
bool forbidsPartials(wf::KernelOp kernel, wf::FoldScope scope);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_DEVICELIMITS_H
