// The policy for dense kernels of one sweep whose folds must keep the one
// order.

#include "lib/Support/DeviceLimits.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"
#include "lib/Transforms/Schedule/Policies/TeamLayout.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Summing 2^28 floats took 236 us, 243 with half the blocks and 259 with a
/// quarter: the last blocks of a grid run alone.
static constexpr BlockCounts wholeBlocks{1024, 16384, 1};
static constexpr BlockCounts longCombinerBlocks{2048, 16384};
/// Sixteen rows of 2^22 floats took 65 us, and 71 in runs of 16.
static constexpr BlockCounts rowBlocks{1024, 8192};
/// The columns of 8192^2 floats took 65 us, and 67 with twice the blocks. An
/// H100 took 4% longer with a quarter of them.
static constexpr BlockCounts columnBlocks{4096, 4096};

/// In short runs, a block's piece of `w` stays in the cache from row to row.
/// With 1 to 30 rows of 2^22 doubles, `V[:j] @ w` took 134 us in runs of 2, and
/// 151 in runs of 4.
static constexpr BlockCounts limitedRowParts{1024, 16384, 2};
/// Rows under a limit are cut as if it were so small a share of their bound.
static constexpr int64_t boundPerLimit = 32;
/// Partials of short columns would be as many as their members.
static constexpr BlockCounts limitedColumnBlocks{512, 512};
static constexpr int64_t limitedColumnRun = 16;

/// The logsumexp of 2^26 floats, in loads of 4, took 74 us in blocks of 256
/// threads and 77 in blocks of 512.
static constexpr unsigned longCombinerThreads = 256, wideThreads = 128;
static constexpr unsigned quarterOccupancy = 2 * halfOccupancy;

bool hasLongCombiner(KernelOp kernel) {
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

/// A tile costs each lane five more combinations than it has members, and a
/// trade for each load. The logsumexp of 2^26 floats took 67 us with 8 loads of
/// 8 floats, 73 with 4 such loads, and 77 with 16 loads of 4.
static Tuning suitLongCombiner(Tuning tuning, KernelOp kernel,
                               StrategyAttr wishes) {
  if (!wishes.getThreads())
    tuning.threads = std::min(tuning.threads, longCombinerThreads);
  if (wishes.getUnroll())
    return tuning;
  tuning.unroll *= 2;
  if (kernel.getInputs().size() == 1 && tuning.vector == 4 &&
      kernel.getGroupAxes().empty() && !wishes.getVector() &&
      !wishes.getThreads())
    return {wideThreads, 2 * tuning.vector, tuning.unroll, quarterOccupancy,
            tuning.block};
  return tuning;
}

static Tuning tune(const Scheduler &scheduler, KernelOp kernel) {
  Tuning tuning = tuneDense(kernel);
  if (kernel.hasAdjacentGroups() && kernel.getInputs().size() == 1)
    tuning.unroll = loadsInFlight;
  tuning = adjustToSubtree(tuning, kernel, scheduler.wishes);

  bool isLong = hasLongCombiner(kernel) && !kernel.hasAdjacentGroups();
  // With many inputs, ptxas would spill to fit another block.
  bool hasManyInputs = tuning.unroll == 1 && !scheduler.wishes.getUnroll();
  if (!isLong && !scheduler.isFinish && isLight(kernel, tuning))
    tuning.registers = fullOccupancy;
  else if (isLong || hasManyInputs || kernel.hasAdjacentGroups())
    tuning.registers = halfOccupancy;
  else if (hasPrologue(kernel) && !kernel.hasOutput(OutputRole::Partials) &&
           tuning.unroll == 2)
    tuning.registers = quarterOccupancy;
  return isLong && !scheduler.isFinish
             ? suitLongCombiner(tuning, kernel, scheduler.wishes)
             : tuning;
}

static BlockCounts getBlockCounts(KernelOp kernel) {
  if (hasPrologue(kernel) || kernel.hasOutput(OutputRole::Partials))
    return besidePrologue;
  if (kernel.getGroupAxes().empty())
    return hasLongCombiner(kernel) ? longCombinerBlocks : wholeBlocks;
  return kernel.hasAdjacentGroups() ? columnBlocks : rowBlocks;
}

/// The batches that a lane takes one after the other.
static Index chooseRun(Scheduler &scheduler, KernelOp kernel,
                       const TeamLayout &layout) {
  Index batches = layout.getBatchesPerLane(), among = layout.getTeamBlocks();
  if (kernel.hasAdjacentGroups() && hasLimits(kernel, kernel.getMemberAxes()))
    return scheduler.chooseRun(batches, limitedColumnBlocks, among)
        .max(batches.min(limitedColumnRun).bitCeil());
  if (!kernel.hasAdjacentGroups() && hasLimits(kernel, kernel.getGroupAxes()))
    return scheduler.chooseRun(batches, limitedRowParts,
                               among.ceilDiv(boundPerLimit));
  return scheduler.chooseRun(batches, getBlockCounts(kernel), among);
}

bool foldSubtrees(Scheduler &scheduler, KernelOp kernel) {
  kernel = splitOffSmall(scheduler, kernel);
  if (!kernel)
    return true;
  TeamLayout layout(
      scheduler, kernel,
      scheduler.fit<SubtreesAttr>(kernel, tune(scheduler, kernel)),
      scheduler.countMembers(kernel));
  Index batches = layout.getBatchesPerLane();
  if (!layout.allowsParts()) {
    layout.assign(scheduler.index(1), {batches.bitCeil()});
    return true;
  }
  Index run = chooseRun(scheduler, kernel, layout);
  layout.assign(batches.ceilDiv(run).max(1), {run});
  return true;
}

} // namespace warpfold
