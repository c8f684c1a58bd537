// The policy for segments and csr.

#include "format/MatrixLayouts.h"
#include "lib/Transforms/Schedule/Phases.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Shares differ in their work, and a block of one warp waits for no other.
static constexpr unsigned threads = 32, finishThreads = 128;
/// Many shares even that out, but each costs a search: segments of up to 256
/// floats took 84 us in at most 2^15 shares, and 93 in 2^16. Quotas are powers
/// of two, so there may be only half of these.
static constexpr int64_t segmentShares = 1 << 15, matrixShares = 3 << 14;
/// So many shares of a single tile run nearly all at once.
static constexpr int64_t smallShares = 8192;
/// A lane stages no more members of a tile.
static constexpr unsigned maxBatch = 16;

/// With fewer, ptxas spills `complex<f32>`. Of `complex<f64>`, so few blocks
/// should fit an SM that their shared memory leaves a cache for the gathers:
/// scattered columns took 831 us with 205 KiB of it, and 404 with half the
/// batch.
static unsigned countRegisters(KernelOp kernel) {
  MatrixType matrix = kernel.getMatrixType();
  if (!matrix || !isa<ComplexType>(matrix.getValueType()))
    return halfOccupancy;
  return getStorageBytes(matrix.getValueType()) > 8 ? 88 : 72;
}

static EvenSplitAttr tune(Scheduler &scheduler, KernelOp kernel) {
  Tuning tuning = kernel.getMatrixType() ? Tuning{threads, 1, loadsInFlight}
                                         : tuneStreams(kernel, threads);
  tuning.registers = countRegisters(kernel);
  while (tuning.vector * tuning.unroll > std::max(getMaxStates(kernel), 4U))
    (tuning.unroll > 1 ? tuning.unroll : tuning.vector) /= 2;
  tuning = adjustToSubtree(tuning, kernel, scheduler.wishes);
  tuning.unroll = std::min(tuning.unroll, maxBatch / tuning.vector);
  while (tuning.vector * tuning.unroll > 1 &&
         !Scheduler::fitsSharedMemory(
             kernel, scheduler.fit<EvenSplitAttr>(kernel, tuning)))
    (tuning.unroll > 1 ? tuning.unroll : tuning.vector) /= 2;
  return scheduler.fit<EvenSplitAttr>(kernel, tuning);
}

/// A share ends with a group, and a small one should still be one tile.
static int64_t getFullQuota(int64_t tile) { return tile * 7 / 8; }

/// A small problem takes as long as its slowest warp, and as starting them all.
/// A matrix of 590,000 entries took 8.3 us in full quotas, and 7.4 in 4096
/// shares. One of 200,000 took 5.4 us in 2048 shares, and 6.7 in 3072.
static Index chooseSmallQuota(Index steps, int64_t tile) {
  return steps.ceilDiv(smallShares / 4)
      .clamp(tile / 4, tile / 2)
      .max(steps.ceilDiv(smallShares / 2).min(getFullQuota(tile)));
}

bool splitEvenly(Scheduler &scheduler, KernelOp kernel) {
  if (!kernel.hasOffsets() || kernel.membersUseTheirRow())
    return false;
  // Its warps' groups are no aligned runs.
  if (kernel.foldsGroups()) {
    for (KernelOp half : splitOffGroupFolds(kernel))
      scheduler.schedule(half);
    return true;
  }

  ScheduleAttr schedule = tune(scheduler, kernel);
  int64_t warps = schedule.getThreads() / warpSize,
          tile = warpSize * schedule.getBatch();
  Index groups = scheduler.countGroups(kernel);
  Index members = kernel.getMatrixType()
                      ? scheduler.getField(kernel, format::csr::entries)
                      : scheduler.countMembers(kernel);
  Index steps = members + groups;
  // Each warp searches the offsets, which costs more the less of them the cache
  // holds: a 5-point stencil of 2^24 rows took 375 us in 2^13 shares, and 457
  // in 2^15.
  int64_t asked = warps * scheduler.wishes.getMaxBlocks();
  int64_t tuned = kernel.getMatrixType() ? matrixShares : segmentShares;
  Index most = (scheduler.index(int64_t{3} << 36) / groups.max(1))
                   .max(3 << 12)
                   .min(asked ? asked : tuned);
  Index wanted = steps.ceilDiv(most);
  Index quota = (steps <= smallShares * getFullQuota(tile))
                    .select(wanted.max(chooseSmallQuota(steps, tile)),
                            wanted.clamp(tile, maxQuota).bitCeil());
  Index span = quota.max(tile / 2).bitCeil();
  Index shares = steps.ceilDiv(quota).max(1),
        cuts = (shares > 1).select(shares, 0);
  Index pieces = (shares > 1).select((members / span + 1) * 2, 0);
  if (!kernel.foldsMembers())
    pieces = cuts = scheduler.index(0);
  Scheduler::assign(kernel, schedule,
                    {quota, span, shares, pieces, cuts, shares.ceilDiv(warps)});
  return true;
}

void foldCutGroups(Scheduler &scheduler, KernelOp kernel, Index cuts) {
  auto schedule = scheduler.fit<CutGroupsAttr>(
      kernel, adjustToSubtree({finishThreads, 1, loadsInFlight, halfOccupancy},
                              kernel, scheduler.wishes));
  Scheduler::assign(
      kernel, schedule,
      {cuts.ceilDiv(schedule.getThreads()) * countVectors(scheduler, kernel)});
}

} // namespace warpfold
