// A block as the task of a CPU's core: its share of the domain, and a way
// through that for each kind of domain.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_TASK_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_TASK_H

#include "lib/Conversion/WfToTeams/Stage.h"
#include "lib/Conversion/WfToTeams/Tasks/VectorLoops.h"

namespace warpfold {

class Task {
public:
  explicit Task(KernelBody &body);

  KernelBody &body;
  Stage members;

  /// This task's among `count` groups or tiles: the first, and the end.
  std::pair<Index, Index> getTurns(Index count) const;
  /// The same among the members of a dense group.
  std::pair<Index, Index> getMembers() const;

  /// Runs the epilogue of `group`, whose members fold to `results`. Returns its
  /// term of the fold over the groups.
  State complete(Point group, mlir::ValueRange results);

  /// Takes its groups in batches, and stores what follows from their fold.
  void foldGroups(Fill fill);
  /// The same, one at a time. `foldMembers` gives the results of their folds.
  void forEachGroup(llvm::function_ref<Values(const Point &)> foldMembers);

private:
  Stage epilogue;
  Index parts, part;
};

void foldDenseGroups(Task &task);
void scanDense(Task &task);
void foldSegments(Task &task);
/// For all layouts but `packed`.
void foldMatrixRows(Task &task);
void foldPackedTiles(Task &task);
/// For any pattern.
void foldSeveralVectors(Task &task);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_TASK_H
