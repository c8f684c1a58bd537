// The policy for kernels of several sweeps. The host picks the smallest block,
// or cluster of them, whose registers hold a row. A longer row takes a launch
// for each sweep.

#include "dialect/Variance.h"
#include "format/PlanFormat.h"
#include "lib/Transforms/Schedule/LoneRows.h"
#include "lib/Transforms/Schedule/Phases.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"
#include "lib/Transforms/Schedule/Policies/TeamLayout.h"
#include "lib/Transforms/Schedule/Sweeps.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace {
struct BlockShape {
  unsigned threads;
  /// The registers that hold a thread's members, and all that it has.
  unsigned held, registers;
  /// Whether a block has the cache fetch a later row.
  bool fetchesAhead = false;
  /// The most that share a row.
  int64_t blocks = 1;
};
} // namespace

/// Softmax of 2^26 floats in rows of 4096 took 134 us, and 154 with 64
/// registers in blocks of 256; a copy takes 127. A row of 32768 gains nothing
/// from the cache.
static constexpr BlockShape plainShapes[]{
    {128, 32, 80}, {256, 32, 80, true}, {1024, 32, 64}};
/// Weights need registers too: layer norm in rows of 8192 took 131 us, 141
/// without fetching ahead, and 157 with 32 members a thread.
static constexpr BlockShape weightedShapes[]{
    {256, 16, 64}, {512, 16, 64, true}, {1024, 32, 64}};

/// GPUs with clusters have a cache large enough for all shapes to fetch ahead.
/// Softmax in rows of 1000 took 132 us with the first of these and 137 with the
/// second, and layer norm 134 and 130.
static constexpr BlockShape shortPlainShape{128, 16, 56, true},
    shortWeightedShape{256, 16, 64, true};
/// The blocks of an SM overlap their loads, arithmetic and stores: softmax in
/// rows of 32768 took 136 us, and 198 in one block. Small blocks have few idle
/// threads: rows of 12288 took 133 us, and 158 in blocks of 256.
static constexpr BlockShape clusterShapes[]{
    {128, 32, 80, true, format::maxClusterSize},
    {256, 32, 80, true, format::maxClusterSize},
    {512, 32, 64, true, format::maxClusterSize}};

/// Layer norm in rows of 32768 took 133 us, and 136 with half of this. On an
/// H100, softmax in rows of 131072 took 181 us, 195 with twice this, and 185
/// with none.
static constexpr int64_t wordsAhead = 1 << 20;

static bool hasWeights(KernelOp kernel) {
  AxisSet members = toAxisSet(kernel.getMemberAxes());
  return llvm::any_of(kernel.getAllInputs(), [&](const KernelInput &input) {
    AxisSet axes = toAxisSet(input.subscripts.value_or(Axes()));
    return axes && !(axes & ~members) && !kernel.getGroupAxes().empty();
  });
}

/// Those that a member takes, for the inputs that differ from row to row.
static unsigned countRegisters(KernelOp kernel) {
  AxisSet members = toAxisSet(kernel.getMemberAxes());
  unsigned registers = 0;
  for (const KernelInput &input : kernel.getAllInputs())
    if (AxisSet axes = toAxisSet(input.subscripts.value_or(Axes()));
        (axes & members) &&
        ((axes & ~members) || kernel.getGroupAxes().empty()))
      registers +=
          llvm::divideCeil(getStorageBytes(input.argument.getType()), 4);
  return std::max(registers, 1U);
}

int64_t countMembersOnChip(KernelOp kernel) {
  BlockShape largest = *std::rbegin(plainShapes);
  return llvm::bit_floor(largest.threads * largest.held /
                         countRegisters(kernel));
}

static SmallVector<BlockShape> getShapes(const Scheduler &scheduler,
                                         KernelOp kernel) {
  // A block that leaves a partial of its groups must have them to itself.
  if (!scheduler.hasClusters || kernel.hasOutput(OutputRole::Partials))
    return llvm::to_vector(hasWeights(kernel) ? weightedShapes : plainShapes);
  SmallVector shapes{hasWeights(kernel) ? shortWeightedShape : shortPlainShape};
  llvm::append_range(shapes, clusterShapes);
  return shapes;
}

static ScheduleAttr tune(const Scheduler &scheduler, KernelOp kernel,
                         BlockShape shape) {
  Tuning tuning = tuneStreams(kernel, shape.threads);
  tuning.registers = shape.registers;
  tuning.unroll = llvm::bit_floor(
      std::max(shape.held / countRegisters(kernel) / tuning.vector, 1U));
  return scheduler.fit<OnChipAttr>(
      kernel, adjustToSubtree(tuning, kernel, scheduler.wishes));
}

static int64_t countMembersInBlock(ScheduleAttr schedule) {
  return schedule.getBatch() * schedule.getThreads();
}

/// For rows of more than `served` members.
static void assign(Scheduler &scheduler, KernelOp kernel, ScheduleAttr schedule,
                   BlockShape shape, int64_t served) {
  int64_t inBlock = countMembersInBlock(schedule);
  Index members = scheduler.countMembers(kernel);
  Index parts =
      shape.blocks > 1 ? members.ceilDiv(inBlock) : scheduler.index(1);
  Index ahead = shape.fetchesAhead
                    ? scheduler.index(wordsAhead / countRegisters(kernel)) /
                          members.max(1)
                    : scheduler.index(0);
  // If all such rows take whole blocks, the code may as well know it.
  if (2 * served >= inBlock)
    members = scheduler.index(inBlock);
  TeamLayout(scheduler, kernel, schedule, members).assign(parts, {ahead});
}

bool keepOnChip(Scheduler &scheduler, KernelOp kernel) {
  if (countSweeps(kernel) == 1)
    return false;
  Index members = scheduler.countMembers(kernel);
  int64_t served = 0;
  for (BlockShape shape : getShapes(scheduler, kernel)) {
    ScheduleAttr schedule = tune(scheduler, kernel, shape);
    int64_t most = countMembersInBlock(schedule) * shape.blocks;
    if (most <= served)
      continue;
    // A fold over the groups has a partial for each block, not for each
    // cluster.
    if (shape.blocks > 1 && kernel.foldsGroups()) {
      auto [terms, total] = splitOffGroupFolds(kernel);
      scheduler.schedule(total);
      kernel = terms;
    }
    auto [fitting, longer] = Scheduler::branch(kernel, members <= most);
    if (fitting)
      assign(scheduler, fitting, schedule, shape, served);
    if (!longer)
      return true;
    kernel = longer;
    served = most;
  }
  for (KernelOp sweep : splitSweeps(kernel))
    scheduler.schedule(sweep);
  return true;
}

} // namespace warpfold
