// What the schedules have in common.

#include "dialect/Ops.h"

using namespace mlir;

#include "dialect/ScheduleInterface.cpp.inc"

namespace warpfold::wf {

LogicalResult verifyBatch(function_ref<InFlightDiagnostic()> emitError,
                          unsigned threads, unsigned vector, unsigned unroll) {
  if (!llvm::has_single_bit(threads) || threads < warpSize || threads > 1024)
    return emitError() << "threads must be a power of two from 32 to 1024, not "
                       << threads;
  if (!llvm::has_single_bit(vector) || vector > 16)
    return emitError() << "vector must be 1, 2, 4, 8 or 16, not " << vector;
  if (unroll < 1 || unroll > 32)
    return emitError() << "unroll must be from 1 to 32, not " << unroll;
  return success();
}

int64_t getStateBytes(KernelOp kernel, FoldScope scope) {
  int64_t bytes = 0;
  for (FoldOp fold : kernel.getFolds(scope))
    for (Type type : fold.getResultTypes())
      bytes += std::max(getStorageBytes(type), 4U);
  return bytes;
}

int64_t ScheduleAttr::getSharedBytes(KernelOp kernel) const {
  // Twice, for the flag that a state may have and for alignment.
  int64_t warps = 2 * (getThreads() / warpSize) + 4;
  int64_t groupSlots =
      getBlock() == BlockStage::Shuffle ? warps : 2 * int64_t{getThreads()};
  return countSharedStates(kernel) * getStateBytes(kernel, FoldScope::Members) +
         groupSlots * getStateBytes(kernel, FoldScope::Groups) +
         warps * getStateBytes(kernel, FoldScope::Partials);
}

} // namespace warpfold::wf
