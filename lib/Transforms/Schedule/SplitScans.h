// Gives the parts of a scan what comes before them, with no block waiting for
// another:
//
//   wf.kernel { load; scan; rest }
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
