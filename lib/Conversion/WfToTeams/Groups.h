// The grid layer: which threads get which groups, and what follows once their
// members are folded.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_GROUPS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_GROUPS_H

#include "lib/Conversion/WfToTeams/Stage.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Conversion/WfToTeams/Turns.h"

namespace warpfold {

/// Runs the epilogue of `group`, whose members fold to `results`, where
/// `isValid`. Returns its term of the fold over the groups.
State completeGroup(KernelBody &body, Folds &folds, Index group,
                    mlir::ValueRange results, Index isValid);

/// Takes the `turns` of a warp. In each its lanes give their terms of the fold
/// over the groups, which are an aligned run, and the warps' runs are in order.
/// Stores what follows: the block's partial, or the results if it is the only
/// one. All threads of the block take part.
void foldOverGroups(KernelBody &body, const Turns &turns,
                    llvm::function_ref<State(Index)> emitTurn);

/// A block divided into teams of `lanes` threads. Each owns a chunk of groups,
/// and takes one `part` of their members.
class GroupTeams {
public:
  /// Neighbouring threads are of different teams if those `areInterleaved`.
  GroupTeams(KernelBody &body, Index size, bool areInterleaved);
  /// With the schedule's lanes, following the axis that is adjacent in memory.
  explicit GroupTeams(KernelBody &body);

  KernelBody &body;
  const bool areInterleaved;
  Chunking chunking;
  const Index lanes, count, lane, parts, part;

  /// The place of `thread` in its team.
  Index getLane(Index thread) const;
  /// The threads of a team.
  Team getTeam() const;
  /// How many of those share a warp.
  Index countLanesInWarp() const;

  /// `foldMembers` has the first thread of a team bind the results of the folds
  /// over the members at the groups that it is given. It is run by all threads.
  void emit(llvm::function_ref<void(Chunk &groups)> foldMembers);
  /// The same where each thread folds an aligned run, in the order of the
  /// lanes.
  void emit(llvm::function_ref<State(Stage &members, const Chunk &)> foldRun);

private:
  State runGroups(Chunk groups, llvm::function_ref<void(Chunk &)> foldMembers);
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_GROUPS_H
