// Joined, padded and rolled arrays test their indices at each point, which
// would take masks and gathers. But along a line these tests change their
// answers only a few times, so a task asks them once for each *stretch*.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_STRETCHES_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_STRETCHES_H

#include "lib/Conversion/WfToTeams/KernelBody.h"

namespace warpfold {

/// Moves the tests of indices out of branches, to where stretches see them.
void hoistIndexTests(wf::KernelOp kernel);

/// Visits `length` points from `start` on along `axis`, each with its distance
/// from `start`. The visits must be independent.
void forEachAlong(KernelBody &body, const Point &start, int32_t axis,
                  Index length, llvm::function_ref<void(Index, Point &)> visit);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_TASKS_STRETCHES_H
