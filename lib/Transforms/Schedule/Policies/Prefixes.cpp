// The policy for scans. Times are for 2^26 floats, of which a copy took 129 us,
// unless they say otherwise.

#include "lib/Math/Calls.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// The registers that hold a thread's prefixes.
static constexpr unsigned held = 32;
/// A lone vector is latency until it is long. With half the threads, 2^16
/// floats took 3.4 us rather than 4.1, and 2^26 took no longer.
static constexpr unsigned threads = 256, vectorThreads = 128;
/// A part idles while it waits, so an SM should hold many: 8192^2 columns took
/// 147 us at half occupancy, and 158 with so many registers. But rows keep a
/// total for each load: 8192^2 doubles took 270 us with these, and 409 without.
static constexpr unsigned ampleRegisters = 80;

/// A combiner is copied about a dozen times for each member of a batch.
static constexpr unsigned maxCombinerOps = 512, opsPerFunction = 32;

/// Parts fill the GPU where whole rows would not: 512 rows took 142 us rather
/// than 173.
static constexpr int64_t enoughBlocks = 1024;
/// Rows of a tile and a bit took 147 us whole, and 181 in parts.
static constexpr int64_t fewTiles = 2;

/// The threads that load a member of some columns together, if they load
/// vectors. 8192^2 took 147 us, and 154 with half or twice as many.
static constexpr int64_t threadsAcross = 16;

static unsigned countCombinerOps(KernelOp kernel) {
  unsigned ops = 0;
  for (FoldOp scan : kernel.getScans())
    scan.getBody()->walk([&](Operation *op) {
      ops += isLibraryFunction(op) ? opsPerFunction : 1;
    });
  return ops;
}

static Tuning tune(const Scheduler &scheduler, KernelOp kernel) {
  FoldScope scope = kernel.getScans().front().getScope();
  int64_t stateRegisters = getStateBytes(kernel, scope) / 4;
  unsigned batch =
      llvm::bit_floor<unsigned>(std::max<int64_t>(held / stateRegisters, 1));
  Tuning tuning = tuneStreams(kernel, threads);
  // A column needs several members in a thread, or the threads do all the work.
  unsigned widest = kernel.hasAdjacentGroups() ? batch / 4 : batch;
  tuning.vector = std::clamp(widest, 1U, tuning.vector);
  tuning.unroll = std::min(batch / tuning.vector, loadsInFlight);
  // Where each load is known to be of another row, the rows' places would
  // spill.
  if (std::optional<int64_t> members =
          getConstantIntValue(kernel.getExtents().back());
      !kernel.hasAdjacentGroups() && members &&
      *members <= int64_t{warpSize} * tuning.vector)
    tuning.unroll = std::min(tuning.unroll, loadsInFlight / 2);
  if (kernel.getGroupAxes().empty() && tuning.vector * tuning.unroll == held)
    tuning.threads = vectorThreads;
  // Exclusive prefixes of rows would spill too.
  bool keepsMore = tuning.unroll * stateRegisters > loadsInFlight ||
                   (scope == FoldScope::Exclusive && kernel.getRank() > 1);
  if (!scheduler.wishes.getThreads())
    tuning.registers = keepsMore && !kernel.hasAdjacentGroups() ? ampleRegisters
                                                                : halfOccupancy;

  tuning = adjustToSubtree(tuning, kernel, scheduler.wishes);
  unsigned most = std::max(maxCombinerOps / countCombinerOps(kernel), 1U);
  while (tuning.vector * tuning.unroll > most)
    (tuning.unroll > 1 ? tuning.unroll : tuning.vector) /= 2;
  return tuning;
}

namespace {
/// What a block takes at once: of each of some groups, so many members.
struct Tile {
  Index lanes, loads, groups, members;
};
} // namespace

/// A row takes the least power of two of the block's loads that holds it.
static Tile layRows(Scheduler &scheduler, KernelOp kernel,
                    PrefixesAttr schedule) {
  int64_t vector = schedule.getVector(), unroll = schedule.getUnroll();
  Index all = scheduler.index(schedule.getThreads() * unroll);
  Index own =
      kernel.getGroupAxes().empty()
          ? all
          : scheduler.countMembers(kernel).ceilDiv(vector).min(all).bitCeil();
  Index loads = (own / warpSize).clamp(1, unroll);
  return {own / loads, loads, all / own, own * vector};
}

/// Columns get as many lanes as they can use, but not so many that the block
/// would load only short pieces of each row.
static Tile layColumns(Scheduler &scheduler, KernelOp kernel,
                       PrefixesAttr schedule) {
  int64_t vector = schedule.getVector(), unroll = schedule.getUnroll();
  Index all = scheduler.index(schedule.getThreads());
  Index teams = scheduler.countGroups(kernel).ceilDiv(vector).max(1);
  Index lanes = scheduler.countMembers(kernel)
                    .ceilDiv(unroll)
                    .min(all / (vector > 1 ? threadsAcross : warpSize))
                    .bitCeil()
                    .max(all / teams.min(all).bitCeil());
  return {lanes, scheduler.index(unroll), all / lanes * vector, lanes * unroll};
}

bool scanTiles(Scheduler &scheduler, KernelOp kernel) {
  if (!kernel.scans())
    return false;
  auto schedule = scheduler.fit<PrefixesAttr>(kernel, tune(scheduler, kernel));
  bool isColumns = kernel.hasAdjacentGroups();
  Tile tile = (isColumns ? layColumns : layRows)(scheduler, kernel, schedule);
  Index groups = scheduler.countGroups(kernel);
  Index blocks = groups.ceilDiv(tile.groups).max(1);
  Index tiles = scheduler.countMembers(kernel).ceilDiv(tile.members);

  // Columns took less time in parts even where they were many: 1024 x 65536
  // took 147 us rather than 155.
  Index staysWhole = isColumns || kernel.getGroupAxes().empty()
                         ? Index::boolean(scheduler.host, false)
                         : ((blocks >= enoughBlocks) | (tiles <= fewTiles)) &
                               (tiles <= int64_t{1} << maxTurnBits);
  Index run = staysWhole.select(tiles, 1).max(1);
  Index parts = (staysWhole | groups.equals(0)).select(1, tiles).max(1);
  Scheduler::assign(kernel, schedule,
                    {tile.lanes, tile.loads, parts, run, blocks * parts});
  return true;
}

} // namespace warpfold
