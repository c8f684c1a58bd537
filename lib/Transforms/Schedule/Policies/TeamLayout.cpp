#include "lib/Transforms/Schedule/Policies/TeamLayout.h"

#include "lib/Support/DeviceLimits.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// So many threads keep a large GPU busy.
static constexpr int64_t busyThreads = int64_t{1} << 17;

/// So many rows of a matrix use all of the 32 bytes that a load of their
/// columns fetches.
static constexpr int64_t rowsPerSector = 8;

/// Summing 2^28 floats by a grid-stride loop took 233 us with 512 threads, and
/// 238 with half of them.
static constexpr unsigned wholeThreads = 512, otherThreads = 256;

bool hasPrologue(KernelOp kernel) {
  return !kernel.getFolds(FoldScope::Partials).empty();
}

Tuning tuneDense(KernelOp kernel) {
  bool foldsWhole = kernel.getGroupAxes().empty() && kernel.hasFolds();
  return tuneStreams(kernel, foldsWhole ? wholeThreads : otherThreads);
}

static int64_t countGroupsPerTeam(KernelOp kernel, ScheduleAttr schedule) {
  return kernel.hasAdjacentGroups() ? schedule.getVector() : 1;
}

TeamLayout::TeamLayout(Scheduler &scheduler, KernelOp kernel,
                       ScheduleAttr schedule, Index members)
    : scheduler(scheduler), kernel(kernel), schedule(schedule),
      teams(scheduler.countGroups(kernel).ceilDiv(
          countGroupsPerTeam(kernel, schedule))),
      batches(members.ceilDiv(schedule.getBatch() /
                              countGroupsPerTeam(kernel, schedule))),
      lanes(chooseLanes()),
      teamBlocks(teams.ceilDiv(scheduler.index(schedule.getThreads()) / lanes)
                     .max(1)) {}

/// As many lanes as a group has batches for. Where groups are adjacent, a warp
/// keeps to one member for as long as it has groups to fill it with.
Index TeamLayout::chooseLanes() const {
  Index threads = scheduler.index(schedule.getThreads());
  if (kernel.getGroupAxes().empty())
    return threads;
  Index useful = batches.min(threads).bitCeil();
  Index idle = threads / teams.min(threads).bitCeil();
  if (kernel.getPattern() && !useful.is(1))
    return useful.min(idle.max(threads / rowsPerSector))
        .min((scheduler.index(busyRows) / teams.max(1)).bitCeil());
  if (!kernel.hasAdjacentGroups())
    return useful;
  // Most lanes would lie beyond a limit.
  if (hasLimits(kernel, kernel.getMemberAxes()))
    useful =
        useful.min((scheduler.index(busyThreads) / teams.max(1)).bitCeil());
  return useful.min(threads / warpSize).max(idle);
}

/// A block that folds groups must have them to itself, unless a finish takes
/// that fold over.
bool TeamLayout::allowsParts() const {
  return !scheduler.isFinish && !forbidsPartials(kernel, FoldScope::Members) &&
         (!kernel.foldsGroups() ||
          (kernel.foldsMembers() && !kernel.hasOutput(OutputRole::Partials)));
}

void TeamLayout::assign(Index parts, ValueRange more) const {
  Index turns = scheduler.index(1);
  if (forbidsPartials(kernel, FoldScope::Groups))
    turns = teamBlocks.min(int64_t{1} << maxTurnBits).bitCeil();
  else if (kernel.foldsGroups())
    turns = scheduler.chooseRun(teamBlocks, kernel.getPattern()
                                                ? productBeforePrologue
                                                : besidePrologue);
  if (kernel.foldsGroups())
    turns = parts.equals(1).select(turns, 1);
  Values geometry{lanes, parts};
  llvm::append_range(geometry, more);
  geometry.append({turns, teamBlocks.ceilDiv(turns) * parts});
  Scheduler::assign(kernel, schedule, geometry);
}

} // namespace warpfold
