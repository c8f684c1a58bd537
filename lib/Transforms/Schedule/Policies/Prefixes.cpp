// The policy for scans. A block keeps its groups to itself wherever there are
// enough of them, since parts must read their terms twice.

#include "lib/Math/Calls.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// The shape that serves `on_chip` best: the registers that hold a thread's
/// prefixes, and all that it has.
static constexpr unsigned threads = 256, held = 32, registers = 80;
/// One block scans the totals of a group's parts.
static constexpr unsigned finishThreads = 512;

/// A combiner is copied about a dozen times for each member of a batch.
static constexpr unsigned maxCombinerOps = 512, opsPerFunction = 32;

/// With a tile in flight in each, so many blocks draw most of a large GPU's
/// bandwidth, and twice as many threads as they have draw all.
static constexpr int64_t enoughBlocks = 96, busyThreads = int64_t{1} << 16;
/// A block takes so many tiles in the time of the two launches that parts add.
static constexpr int64_t fewTiles = 4;
/// Short blocks end together, but one block must scan all their totals.
static constexpr BlockCounts rowBlocks{1024, 8192, 1}, columnBlocks{512, 1024};

/// The threads that load a line of the cache together, if they load vectors.
static constexpr int64_t threadsPerLine = 8;

static unsigned countCombinerOps(KernelOp kernel) {
  unsigned ops = 0;
  for (FoldOp scan : kernel.getScans())
    scan.getBody()->walk([&](Operation *op) {
      ops += isLibraryFunction(op) ? opsPerFunction : 1;
    });
  return ops;
}

static Tuning tune(const Scheduler &scheduler, KernelOp kernel) {
  int64_t stateRegisters =
      getStateBytes(kernel, kernel.getScans().front().getScope()) / 4;
  unsigned batch =
      llvm::bit_floor<unsigned>(std::max<int64_t>(held / stateRegisters, 1));
  Tuning tuning =
      tuneStreams(kernel, scheduler.isFinish ? finishThreads : threads);
  // A column needs several members in a thread, or the threads do all the work.
  unsigned widest = kernel.hasAdjacentGroups() ? batch / 4 : batch;
  tuning.vector = std::clamp(widest, 1U, tuning.vector);
  tuning.unroll = std::min(batch / tuning.vector, loadsInFlight);
  if (!scheduler.isFinish && !scheduler.wishes.getThreads())
    tuning.registers = registers;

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

/// Columns get as many lanes as keep the GPU busy, but not so many that the
/// block would load only part of a line.
static Tile layColumns(Scheduler &scheduler, KernelOp kernel,
                       PrefixesAttr schedule) {
  int64_t vector = schedule.getVector(), unroll = schedule.getUnroll();
  Index all = scheduler.index(schedule.getThreads());
  Index teams = scheduler.countGroups(kernel).ceilDiv(vector).max(1);
  Index lanes = scheduler.index(busyThreads)
                    .ceilDiv(teams)
                    .min(scheduler.countMembers(kernel).ceilDiv(unroll))
                    .min(all / (vector > 1 ? threadsPerLine : warpSize))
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
  Index blocks = scheduler.countGroups(kernel).ceilDiv(tile.groups).max(1);
  Index tiles = scheduler.countMembers(kernel).ceilDiv(tile.members);

  Index run = tiles.min(int64_t{1} << maxTurnBits).bitCeil();
  Index parts = scheduler.index(1);
  if (!scheduler.isFinish) {
    Index shared = scheduler.chooseRun(
        tiles, isColumns ? columnBlocks : rowBlocks, blocks);
    run = ((blocks >= enoughBlocks) | (tiles <= fewTiles)).select(run, shared);
    parts = tiles.ceilDiv(run).max(1);
  }
  Scheduler::assign(kernel, schedule,
                    {tile.lanes, tile.loads, parts, run, blocks * parts});
  return true;
}

} // namespace warpfold
