// The policy for dense kernels of one sweep whose folds must keep the one
// order.

#include "lib/Transforms/Schedule/Policies/Policies.h"
#include "lib/Transforms/Schedule/Policies/TeamLayout.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Summing 2^28 floats took 236 us, 243 with half the blocks and 259 with a
/// quarter: the last blocks of a grid run alone.
static constexpr BlockCounts wholeBlocks{1024, 16384, 1};
/// The logsumexp of 2^26 floats took 74 us in blocks of 256 threads, and 77 in
/// blocks of 512.
static constexpr BlockCounts longCombinerBlocks{1024, 16384};
static constexpr unsigned longCombinerThreads = 256;
/// Sixteen rows of 2^22 floats took 65 us, and 71 in runs of 16.
static constexpr BlockCounts rowBlocks{1024, 8192};
/// The finish of a few long columns is one block, which many partials delay.
static constexpr BlockCounts columnBlocks{1024, 2048, 16};

/// A finish of more partials than a small block has in flight gets a large one.
static constexpr int64_t fewPartials = 1024;
static constexpr unsigned largeFinishThreads = 512;

static bool hasLongCombiner(KernelOp kernel) {
  constexpr size_t manyOps = 8;
  return llvm::any_of(kernel.getFolds(FoldScope::Members), [](FoldOp fold) {
    return llvm::hasNItemsOrMore(*fold.getBody(), manyOps);
  });
}

/// Whether it does little but add up one tensor.
static bool isLight(KernelOp kernel, const Tuning &tuning) {
  constexpr size_t someOps = 6;
  return kernel.getGroupAxes().empty() && kernel.getInputs().size() == 1 &&
         tuning.vector <= 4 && getStateBytes(kernel, FoldScope::Members) <= 8 &&
         !llvm::hasNItemsOrMore(*kernel.getBody(), someOps);
}

static Tuning tune(const Scheduler &scheduler, KernelOp kernel) {
  Tuning tuning =
      adjustToSubtree(tuneDense(scheduler, kernel), kernel, scheduler.wishes);
  bool isLong = hasLongCombiner(kernel) && !kernel.hasAdjacentGroups();
  // With many inputs, ptxas would spill to fit another block.
  bool hasManyInputs = tuning.unroll == 1 && !scheduler.wishes.getUnroll();
  if (!isLong && !scheduler.isFinish && isLight(kernel, tuning))
    tuning.registers = fullOccupancy;
  else if (isLong || hasManyInputs || kernel.hasAdjacentGroups())
    tuning.registers = halfOccupancy;

  // A tile costs each lane five more combinations than it has members.
  if (isLong && !scheduler.isFinish && !scheduler.wishes.getUnroll())
    tuning.unroll *= 2;
  if (isLong && !scheduler.wishes.getThreads())
    tuning.threads = std::min(tuning.threads, longCombinerThreads);
  return tuning;
}

static BlockCounts getBlockCounts(KernelOp kernel) {
  if (hasPrologue(kernel) || kernel.hasOutput(OutputRole::Partials))
    return besidePrologue;
  if (kernel.getGroupAxes().empty())
    return hasLongCombiner(kernel) ? longCombinerBlocks : wholeBlocks;
  return kernel.hasAdjacentGroups() ? columnBlocks : rowBlocks;
}

static void assign(Scheduler &scheduler, KernelOp kernel, Tuning tuning) {
  TeamLayout layout(scheduler, kernel,
                    scheduler.fit<SubtreesAttr>(kernel, tuning),
                    scheduler.countMembers(kernel));
  Index batches = layout.getBatchesPerLane();
  if (!layout.allowsParts())
    return layout.assign(scheduler.index(1), {batches.bitCeil()});
  Index run = scheduler.chooseRun(batches, getBlockCounts(kernel),
                                  layout.getTeamBlocks());
  layout.assign(batches.ceilDiv(run).max(1), {run});
}

bool foldSubtrees(Scheduler &scheduler, KernelOp kernel) {
  Tuning tuning = tune(scheduler, kernel);
  if (scheduler.isFinish && kernel.getGroupAxes().empty()) {
    auto [few, many] = Scheduler::branch(
        kernel, scheduler.countMembers(kernel) <= fewPartials);
    if (few)
      assign(scheduler, few, tuning);
    tuning.threads = largeFinishThreads;
    kernel = many;
  }
  if (kernel)
    assign(scheduler, kernel, tuning);
  return true;
}

} // namespace warpfold
