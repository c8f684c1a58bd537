// What the schedules have in common.

#include "dialect/Variance.h"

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
  int64_t memberBytes = getStateBytes(kernel, FoldScope::Members) +
                        getStateBytes(kernel, FoldScope::Inclusive) +
                        getStateBytes(kernel, FoldScope::Exclusive);
  return countSharedStates(kernel) * memberBytes +
         groupSlots * getStateBytes(kernel, FoldScope::Groups) +
         warps * getStateBytes(kernel, FoldScope::Partials);
}

LogicalResult TasksAttr::verify(function_ref<InFlightDiagnostic()> emitError,
                                unsigned vector, unsigned unroll) {
  if (!llvm::has_single_bit(vector) || !llvm::has_single_bit(unroll))
    return emitError() << "vector and unroll must be powers of two";
  return success();
}

StringRef TasksAttr::getKeyword() const { return getMnemonic(); }

ArrayRef<StringLiteral> TasksAttr::getGeometryKeys() const {
  static constexpr StringLiteral keys[]{"parts", "run", "turns", "blocks"};
  return keys;
}

LogicalResult TasksAttr::verifyKernel(KernelOp &kernel) const {
  MatrixType matrix = kernel.getMatrixType();
  bool isPacked = matrix && matrix.getLayout() == Layout::Packed;
  if (countSweeps(kernel) == 1 && (!isPacked || getVector() >= warpSize))
    return success();
  return kernel.emitOpError("has a schedule that is for one sweep, and whose "
                            "vector holds a tile of a packed matrix");
}

int64_t TasksAttr::countSharedStates(KernelOp &) const { return 0; }

} // namespace warpfold::wf
