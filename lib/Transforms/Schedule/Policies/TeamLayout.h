// The geometry of the schedules that give each group a team of lanes.

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_POLICIES_TEAMLAYOUT_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_POLICIES_TEAMLAYOUT_H

#include "lib/Transforms/Schedule/Scheduler.h"

namespace warpfold {

/// So many rows of a matrix keep a GPU busy with a thread each, and fewer share
/// about so many threads. With twice those, which do not all run at once, 8738
/// rows of 141 slots took 5.5 us rather than 4.6.
inline constexpr int64_t busyRows = int64_t{1} << 16;

/// Each block of a kernel with a prologue folds all partials of the one before,
/// so both have few. On an H100 an iteration of CG on 512^2 unknowns took
/// 13.5 us with 512 blocks in the product, and 14.3 with 1024.
inline constexpr BlockCounts productBeforePrologue{512, 2048},
    besidePrologue{1024, 2048};

bool hasPrologue(wf::KernelOp kernel);

/// Where the schedules for tensors start from.
Tuning tuneDense(wf::KernelOp kernel);

class TeamLayout {
public:
  /// For groups of so many `members`.
  TeamLayout(Scheduler &scheduler, wf::KernelOp kernel,
             wf::ScheduleAttr schedule, Index members);

  /// The batches of a group that each lane has, over all parts.
  Index getBatchesPerLane() const { return batches.ceilDiv(lanes); }
  /// The blocks that it takes to give each group one part.
  Index getTeamBlocks() const { return teamBlocks; }
  /// Whether several blocks may share a group.
  bool allowsParts() const;

  /// Gives the kernel its schedule. `more` is its own geometry.
  void assign(Index parts, mlir::ValueRange more = {}) const;

private:
  Index chooseLanes() const;

  Scheduler &scheduler;
  /// Mutable since the accessors of an op are not const.
  mutable wf::KernelOp kernel;
  wf::ScheduleAttr schedule;
  Index teams, batches, lanes, teamBlocks;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_POLICIES_TEAMLAYOUT_H
