// The steps of a sort on a CPU. The table has a row for each task, with a count
// for each bin, which then becomes the place of the task's next member there.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_COUNTINGSORT_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_COUNTINGSORT_H

#include "lib/Conversion/WfToTeams/KernelBody.h"

namespace warpfold {

/// Visits the task's `run` of the members, in order.
void forEachOfRun(KernelBody &body, llvm::function_ref<void(Point &)> visit);

void countKeysInTask(KernelBody &body);
void sumCountsInTask(KernelBody &body);
void moveKeysInTask(KernelBody &body);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_COUNTINGSORT_H
