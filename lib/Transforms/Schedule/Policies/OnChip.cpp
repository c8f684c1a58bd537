// The policy for kernels of several sweeps. The host picks the smallest block
// whose registers hold a row. A longer row takes a launch for each sweep.

#include "dialect/Variance.h"
#include "lib/Transforms/Schedule/LoneRows.h"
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
  /// The rows that a GPU has under way, where it needs help to overlap them.
  int64_t ahead;
};
} // namespace

/// Softmax of 2^26 floats in rows of 4096 took 134 us, and 154 with 64
/// registers in blocks of 256; a copy takes 127. A row of 32768 gains nothing
/// from the cache.
static constexpr BlockShape plainShapes[]{
    {128, 32, 80, 0}, {256, 32, 80, 264}, {1024, 32, 64, 0}};
/// Weights need registers too: layer norm in rows of 8192 took 131 us, 141
/// without fetching ahead, and 157 with 32 members a thread.
static constexpr BlockShape weightedShapes[]{
    {256, 16, 64, 0}, {512, 16, 64, 264}, {1024, 32, 64, 0}};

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

bool keepOnChip(Scheduler &scheduler, KernelOp kernel) {
  if (countSweeps(kernel) == 1)
    return false;
  Index members = scheduler.countMembers(kernel);
  for (BlockShape shape : hasWeights(kernel) ? weightedShapes : plainShapes) {
    Tuning tuning = tuneStreams(kernel, shape.threads);
    tuning.registers = shape.registers;
    tuning.unroll = llvm::bit_floor(
        std::max(shape.held / countRegisters(kernel) / tuning.vector, 1U));
    auto schedule = scheduler.fit<OnChipAttr>(
        kernel, adjustToSubtree(tuning, kernel, scheduler.wishes));
    auto [fitting, longer] =
        Scheduler::branch(kernel, members <= ScheduleAttr(schedule).getBatch() *
                                                 schedule.getThreads());
    if (fitting)
      TeamLayout(scheduler, fitting, schedule, members)
          .assign(scheduler.index(1), {scheduler.index(shape.ahead)});
    kernel = longer;
    if (!kernel)
      return true;
    if (schedule.getThreads() != shape.threads)
      break;
  }
  for (KernelOp sweep : splitSweeps(kernel))
    scheduler.schedule(sweep);
  return true;
}

} // namespace warpfold
