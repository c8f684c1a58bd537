// Decides which kernels to fuse, and in which order.

#include "dialect/Variance.h"
#include "lib/Passes.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Launches.h"
#include "lib/Transforms/Fuse/Candidates.h"
#include "lib/Transforms/Fuse/Declined.h"
#include "lib/Transforms/Fuse/Fusion.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
#define GEN_PASS_DEF_FUSEPASS
#include "lib/Passes.h.inc"

static SmallVector<KernelOp> getKernelsBackwards(func::FuncOp entry) {
  SmallVector<KernelOp> kernels = getKernels(entry);
  std::ranges::reverse(kernels);
  return kernels;
}

static void simplifyAll(func::FuncOp entry) {
  llvm::for_each(getKernelsBackwards(entry), simplify);
  eraseDeadHostOps(entry);
}

/// Merges each map into its only reader. Going backwards, an expression of any
/// depth collapses into the kernel at its root.
static void mergeIntoSoleReaders(func::FuncOp entry) {
  for (KernelOp kernel : getKernelsBackwards(entry)) {
    if (kernel->use_empty() || kernel.hasFolds() ||
        !llvm::all_equal(kernel->getUsers()))
      continue;
    auto reader = dyn_cast<KernelOp>(*kernel->user_begin());
    // Scalar code rather goes behind the fold that it follows, and runs once.
    if (reader && reader->getBlock() == kernel->getBlock() &&
        (kernel.getRank() > 0 || reader.getRank() == 0))
      (void)merge(kernel, reader);
  }
}

namespace {
/// What merging two kernels saves, from most to least.
enum class Saving : uint8_t { Temporary, Read, Launch };
} // namespace

static Saving getSaving(KernelOp earlier, KernelOp later) {
  if (llvm::is_contained(earlier->getUsers(), later))
    return Saving::Temporary;
  bool shareInput =
      llvm::any_of(later.getAllInputs(), [&](const KernelInput &input) {
        return !input.subscripts.value_or(Axes()).empty() &&
               llvm::is_contained(earlier.getInputs(), input.value);
      });
  return shareInput ? Saving::Read : Saving::Launch;
}

/// Merges `kernel` with the earlier one that saves most, if that is `least` or
/// more.
static bool mergeWithEarlier(KernelOp kernel, Saving least, NewSweeps sweeps) {
  Candidates candidates(kernel);
  for (Saving wanted : {Saving::Temporary, Saving::Read, Saving::Launch})
    for (KernelOp earlier : candidates.earlier)
      if (wanted <= least && !candidates.indirect.contains(earlier) &&
          getSaving(earlier, kernel) == wanted &&
          (succeeded(merge(earlier, kernel, sweeps)) ||
           succeeded(mergeIntoInsertion(earlier, kernel))))
        return true;
  return false;
}

/// A kernel that is free to go anywhere waits for one that reads the same: in
/// conjugate gradients, the update of x for that of p.
static bool mergeAll(func::FuncOp entry, NewSweeps sweeps) {
  bool changed = false;
  for (Saving least : {Saving::Read, Saving::Launch})
    for (KernelOp kernel : getKernels(entry))
      changed |= mergeWithEarlier(kernel, least, sweeps);
  return changed;
}

/// Each recomputation studies the reader's whole body. So a reader takes in few
/// results a round, and a long chain is joined in pieces, and those next round.
static bool recomputeAll(func::FuncOp entry) {
  constexpr unsigned resultsPerRound = 16;
  // A body outlives the ops that hold it in turn.
  DenseMap<Block *, unsigned> takenIn;
  for (KernelOp kernel : getKernelsBackwards(entry)) {
    for (OpResult result : kernel->getResults()) {
      SmallVector<Block *> readers;
      for (Operation *user : result.getUsers())
        if (auto reader = dyn_cast<KernelOp>(user))
          readers.push_back(reader.getBody());
      auto isBusy = [&](Block *reader) {
        return takenIn.lookup(reader) >= resultsPerRound;
      };
      if (llvm::none_of(readers, isBusy) && succeeded(recompute(result)))
        for (Block *reader : readers)
          ++takenIn[reader];
    }
    // Or it would count among the readers of the kernels before it.
    if (kernel->use_empty())
      kernel.erase();
  }
  return !takenIn.empty();
}

static void fuseAll(func::FuncOp entry, NewSweeps sweeps) {
  for (bool changed = true; changed;) {
    mergeIntoSoleReaders(entry);
    changed = mergeAll(entry, sweeps);
    simplifyAll(entry);
    changed |= recomputeAll(entry);
    simplifyAll(entry);
  }
}

namespace {
struct FusePass : impl::FusePassBase<FusePass> {
  void runOnOperation() override {
    func::FuncOp entry = getOperation();
    simplifyAll(entry);
    // Backwards, since it replaces the readers of a kernel.
    llvm::for_each(getKernelsBackwards(entry), dropUnitAxes);
    simplifyAll(entry);
    // What follows a fold in its kernel can no longer be recomputed elsewhere,
    // so sweeps come last.
    fuseAll(entry, NewSweeps::Forbidden);
    if (llvm::any_of(getKernels(entry), [](KernelOp kernel) {
          return allowsSweeps(kernel) && !kernel.getGroupAxes().empty();
        }))
      fuseAll(entry, NewSweeps::Allowed);
    llvm::for_each(getKernels(entry), followMemory);
    llvm::for_each(getKernels(entry), gatherStencils);
    eraseDeadHostOps(entry);
    noteDeclinedFusions(entry);
  }
};
} // namespace

} // namespace warpfold
