#include "lib/Support/DeviceLimits.h"

#include "lib/Support/Combiners.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

LimitOp findLimit(KernelOp kernel, int32_t axis) {
  for (Operation *user : kernel.getIndices()[axis].getUsers())
    if (auto limit = dyn_cast<LimitOp>(user))
      return limit;
  return nullptr;
}

bool hasLimits(KernelOp kernel) {
  return hasLimits(kernel, kernel.getAllAxes());
}

bool hasLimits(KernelOp kernel, ArrayRef<int32_t> axes) {
  return llvm::any_of(axes,
                      [&](int32_t axis) { return findLimit(kernel, axis); });
}

bool limitsAgree(KernelOp guest, KernelOp host, ArrayRef<int32_t> axisMap) {
  auto getKey = [](KernelOp kernel, int32_t axis) {
    LimitOp limit = findLimit(kernel, axis);
    return limit ? limit.getKeyAttr() : nullptr;
  };
  return llvm::all_of(guest.getAllAxes(), [&](int32_t axis) {
    return getKey(guest, axis) == getKey(host, axisMap[axis]);
  });
}

void cloneLimits(KernelDraft &draft, KernelOp source, ArrayRef<int32_t> axes,
                 IRMapping &mapping) {
  for (int32_t axis : axes)
    if (LimitOp limit = findLimit(source, axis)) {
      draft.cloneSlice(
          source, limit.getSize(), mapping,
          [&](const KernelInput &input) { return draft.borrow(input, {}); });
      draft.body.clone(*limit, mapping);
    }
}

bool forbidsPartials(KernelOp kernel, FoldScope scope) {
  return hasLimits(kernel, scope == FoldScope::Members
                               ? Axes(kernel.getMemberAxes())
                               : kernel.getGroupAxes()) &&
         !llvm::all_of(kernel.getFolds(scope), hasExactIdentity);
}

} // namespace warpfold
