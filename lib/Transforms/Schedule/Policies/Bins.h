// What the policies for sorts and for tallies share.

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_POLICIES_BINS_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_POLICIES_BINS_H

#include "dialect/Ops.h"
#include "lib/Support/Index.h"

namespace warpfold {

/// The user's wishes are for the fold behind a sort, and not for its steps.
inline wf::StrategyAttr wishForUnroll(mlir::MLIRContext *context,
                                      unsigned unroll) {
  return wf::StrategyAttr::get(context, 0, unroll, 0, std::nullopt, 0,
                               std::nullopt);
}

/// On a CPU, a task takes a `run` of the members, and has a word for each bin.
struct TaskTables {
  /// So many members must pay for a word.
  static constexpr int64_t membersPerWord = 8;
  static constexpr int64_t leastMembers = 1 << 15, maxTasks = 64;
  /// No two tasks write one pair of cache lines.
  static constexpr int64_t alignment = 32;

  TaskTables(Index members, Index bins)
      : run(members.ceilDiv(maxTasks)
                .max(bins * membersPerWord)
                .max(leastMembers)),
        tasks(members.ceilDiv(run).max(1)),
        pitch(bins.ceilDiv(alignment) * alignment) {}

  Index run, tasks, pitch;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_POLICIES_BINS_H
