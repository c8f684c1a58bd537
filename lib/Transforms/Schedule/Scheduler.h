// What the policies work with.

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SCHEDULER_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SCHEDULER_H

#include "lib/Support/Geometry.h"
#include "lib/Support/Index.h"
#include "lib/Transforms/Schedule/Tuning.h"

namespace warpfold {

/// A launch that a kernel shares with others, if the host finds that all
/// `fits`.
struct Residence {
  int32_t launch;
  mlir::Value fits;
};

/// Schedules one kernel of the program, and those that it turns into.
class Scheduler {
public:
  Scheduler(wf::KernelOp kernel, wf::StrategyAttr wishes);

  /// Stays before all branches, so that every size is known there.
  mlir::ImplicitLocOpBuilder host;
  /// What the user has asked for.
  wf::StrategyAttr wishes;
  /// A kernel that finishes another's folds leaves no group to a third.
  bool isFinish = false;
  /// Whether kernels become tasks for a CPU, which heed no wishes.
  bool makesTasks = false;
  /// Whether the GPU's blocks can meet.
  bool hasClusters = false;
  /// Those that the kernel has no variant for yet.
  llvm::ArrayRef<Residence> residences;

  /// Has the first policy that serves `kernel` do so.
  void schedule(wf::KernelOp kernel);

  /// Replaces `kernel` by a copy for where `condition` holds, and one for where
  /// it does not. One that could never run is null.
  static std::pair<wf::KernelOp, wf::KernelOp> branch(wf::KernelOp kernel,
                                                      Index condition);

  /// Whether the branch around `kernel` ensures more than so many `members`.
  bool isKnownToExceed(wf::KernelOp kernel, int64_t members);

  /// A schedule as `tuning` has it, but with fewer threads if their shared
  /// memory would not fit.
  template <typename AttrT>
  AttrT fit(wf::KernelOp kernel, Tuning tuning) const {
    auto schedule =
        AttrT::get(kernel.getContext(), tuning.threads, tuning.vector,
                   tuning.unroll, tuning.block, tuning.registers);
    if (wishes.getThreads() || tuning.threads == warpSize ||
        fitsSharedMemory(kernel, schedule))
      return schedule;
    tuning.threads /= 2;
    return fit<AttrT>(kernel, tuning);
  }
  static bool fitsSharedMemory(wf::KernelOp kernel, wf::ScheduleAttr schedule);

  static void assign(wf::KernelOp kernel, wf::ScheduleAttr schedule,
                     mlir::ValueRange geometry);

  Index index(int64_t constant) { return {host, constant}; }
  Index countGroups(wf::KernelOp kernel);
  Index countMembers(wf::KernelOp kernel);
  /// Of the matrix that `kernel` ranges over.
  Index getField(wf::KernelOp kernel, llvm::StringRef name);

  /// The user's `max_blocks`, or else `tuned`.
  int64_t getMaxBlocks(int64_t tuned) const {
    return wishes.getMaxBlocks() ? wishes.getMaxBlocks() : tuned;
  }
  /// The power of two of `items` that a block takes, where `among` folds share
  /// the blocks.
  Index chooseRun(Index items, BlockCounts counts, Index::Operand among = 1);
};

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SCHEDULER_H
