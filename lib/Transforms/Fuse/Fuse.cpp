// Decides which kernels to fuse, and in which order.

#include "lib/Passes.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Transforms/Fuse/Fusion.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
#define GEN_PASS_DEF_FUSEPASS
#include "lib/Passes.h.inc"

static SmallVector<KernelOp> getKernels(Block &block) {
  return llvm::to_vector(block.getOps<KernelOp>());
}

static SmallVector<KernelOp> getKernelsBackwards(Block &block) {
  SmallVector<KernelOp> kernels = getKernels(block);
  std::ranges::reverse(kernels);
  return kernels;
}

static void simplifyAll(Block &block) {
  for (KernelOp kernel : getKernelsBackwards(block))
    simplify(kernel);
  eraseDeadOps(block);
}

/// Merges each map into its only reader. Going backwards, an expression of any
/// depth collapses into the kernel at its root.
static void mergeIntoSoleReaders(Block &block) {
  for (KernelOp kernel : getKernelsBackwards(block)) {
    if (kernel->use_empty() || kernel.hasFolds() ||
        !llvm::all_equal(kernel->getUsers()))
      continue;
    auto reader = dyn_cast<KernelOp>(*kernel->user_begin());
    // Scalar code rather goes behind the fold that it follows, and runs once.
    if (reader && (kernel.getRank() > 0 || reader.getRank() == 0))
      (void)merge(kernel, reader);
  }
}

/// The ops that `kernel` depends on through some other op.
static DenseSet<Operation *> getIndirectProducers(KernelOp kernel) {
  DenseSet<Operation *> found;
  SmallVector<Operation *> pending;
  for (Value operand : kernel->getOperands())
    if (Operation *producer = operand.getDefiningOp())
      pending.push_back(producer);
  while (!pending.empty())
    for (Value operand : pending.pop_back_val()->getOperands())
      if (Operation *producer = operand.getDefiningOp();
          producer && found.insert(producer).second)
        pending.push_back(producer);
  return found;
}

/// Merges `kernel` with an earlier one: a producer if possible, else a sibling.
static bool mergeWithEarlier(KernelOp kernel) {
  DenseSet<Operation *> indirect = getIndirectProducers(kernel);
  for (bool wantsProducer : {true, false})
    for (Operation *op = kernel->getPrevNode(); op; op = op->getPrevNode())
      if (isa<KernelOp>(op) && !indirect.contains(op) &&
          llvm::is_contained(op->getUsers(), kernel) == wantsProducer &&
          succeeded(merge(cast<KernelOp>(op), kernel)))
        return true;
  return false;
}

static bool mergeAll(Block &block) {
  bool changed = false;
  for (KernelOp kernel : getKernels(block))
    changed |= mergeWithEarlier(kernel);
  return changed;
}

static bool recomputeAll(Block &block) {
  bool changed = false;
  for (KernelOp kernel : getKernelsBackwards(block))
    for (OpResult result : kernel->getResults())
      changed |= succeeded(recompute(result));
  return changed;
}

namespace {
struct FusePass : impl::FusePassBase<FusePass> {
  void runOnOperation() override {
    Block &block = getOperation().front();
    simplifyAll(block);
    for (bool changed = true; changed;) {
      mergeIntoSoleReaders(block);
      changed = mergeAll(block);
      simplifyAll(block);
      changed |= recomputeAll(block);
      simplifyAll(block);
    }
  }
};
} // namespace
} // namespace warpfold
