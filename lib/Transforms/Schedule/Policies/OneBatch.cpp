// The policy for kernels so small that their time is the latency of one pass
// through their code.

#include "lib/Support/DeviceLimits.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"
#include "lib/Transforms/Schedule/Policies/TeamLayout.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Single elements need no test of their alignment. On an H100 an iteration of
/// CG on 128^2 unknowns took 6.3 us, and 6.7 with one load of two. Left to
/// itself, ptxas would spill to fit more blocks than there are.
static constexpr Tuning smallTuning{256, 1, 2, halfOccupancy};
/// One on 512^2 unknowns took 12.8 us, and 15.4 in twice the blocks of half the
/// threads.
static constexpr int64_t smallBlocks = 512;

/// Whether it leaves partials for a prologue or has one, and needs no finish:
/// with that, its variants would take too long to compile.
static bool isLinkOfChain(KernelOp kernel) {
  return kernel.hasOutput(OutputRole::Partials) ||
         (hasPrologue(kernel) && !kernel.foldsMembers());
}

static bool hasWishes(StrategyAttr wishes) {
  return wishes.getThreads() || wishes.getVector() || wishes.getUnroll() ||
         wishes.getMaxBlocks() ||
         wishes.getBlock().value_or(BlockStage::Shuffle) != BlockStage::Shuffle;
}

static KernelOp splitOff(Scheduler &scheduler, KernelOp kernel, Tuning tuning,
                         int64_t blocks) {
  ScheduleAttr schedule = scheduler.fit<OneBatchAttr>(
      kernel, adjustToSubtree(tuning, kernel, scheduler.wishes));
  Index members = scheduler.countMembers(kernel);
  auto [small, large] = Scheduler::branch(
      kernel, members <= blocks * schedule.getThreads() * schedule.getBatch());
  if (small) {
    TeamLayout layout(scheduler, small, schedule, members);
    layout.assign(blocks == 1 ? scheduler.index(1)
                              : layout.getBatchesPerLane().max(1));
  }
  return large;
}

KernelOp splitOffSmall(Scheduler &scheduler, KernelOp kernel) {
  // It loads before it could know a limit.
  if (!kernel.getGroupAxes().empty() || hasWishes(scheduler.wishes) ||
      hasLimits(kernel))
    return kernel;
  if (scheduler.isFinish)
    return splitOff(scheduler, kernel, smallTuning, 1);
  if (isLinkOfChain(kernel))
    return splitOff(scheduler, kernel, smallTuning, smallBlocks);
  // The long batch that such a combiner gets would keep few threads busy.
  if (hasLongCombiner(kernel))
    return splitOff(scheduler, kernel, tuneDense(kernel), 1);
  return kernel;
}

} // namespace warpfold
