// Gives the parts of a scan what comes before them. On a GPU they meet on a
// board, which a launch clears first:
//
//   %board = scf.if %several_parts { wf.kernel { 0 } }
//   wf.kernel outs(board %board) { load; scan; rest }
//
// No task of a CPU waits for another:
//
//   %carries = scf.if %several_parts {
//     %totals = wf.kernel { load; fold }
//     wf.kernel ins(%totals) { scan }
//   }
//   wf.kernel ins(%carries) { load; scan; carry; rest }

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SPLITSCANS_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SPLITSCANS_H

#include "lib/Transforms/Schedule/Scheduler.h"

namespace warpfold {

/// `kernel` has its schedule, and `scheduler` is for a finish.
void splitScans(Scheduler &scheduler, wf::KernelOp kernel);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_SPLITSCANS_H
