#include "lib/Transforms/Schedule/Policies/TeamLayout.h"

#include "dialect/Variance.h"
#include "lib/Support/DeviceLimits.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Columns under a limit get more lanes than one only up to so many threads.
/// With 1 to 30 rows of 2^14 doubles, `h @ V[:j]` took 5.7 us, and 6.6 with one
/// lane. With 2^16 it took 7.0, and 10.4 with eight times the threads.
static constexpr int64_t busyThreads = int64_t{1} << 15;

/// Beyond so many batches, the cache loses a vector between the rows that read
/// it. With a warp each, the rows of a block read it together: 30 rows of 2^22
/// doubles took 283 us rather than 391.
static constexpr int64_t cachedBatches = int64_t{1} << 17;

/// The blocks for parted groups under a limit. With 1 to 30 rows of 2^18
/// doubles, `V[:j] @ w` took 15.3 us, and 17.4 with twice as many.
static constexpr int64_t limitedBlocks = 2048;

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

/// Whether all groups read one vector along their members, as in `V @ w`.
static bool sharesVector(KernelOp kernel) {
  AxisSet members = toAxisSet(kernel.getMemberAxes());
  return kernel.isDense() &&
         llvm::any_of(kernel.getAllInputs(), [&](const KernelInput &input) {
           return input.subscripts && toAxisSet(*input.subscripts) == members;
         });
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
    return sharesVector(kernel) && !hasLimits(kernel, kernel.getGroupAxes())
               ? (batches > cachedBatches).select(idle.max(warpSize), useful)
               : useful;
  // Most lanes might lie beyond a limit.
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
  Index ofPart = teamBlocks.ceilDiv(turns);
  // The blocks of a part take the groups in turn, up to their limit.
  if (isa<SubtreesAttr>(schedule) && hasLimits(kernel, kernel.getGroupAxes()))
    ofPart = parts.equals(1).select(
        ofPart,
        ofPart.min(scheduler.index(scheduler.getMaxBlocks(limitedBlocks))
                       .ceilDiv(parts)));
  Values geometry{lanes, parts};
  llvm::append_range(geometry, more);
  geometry.append({turns, ofPart * parts});
  Scheduler::assign(kernel, schedule, geometry);
}

} // namespace warpfold
