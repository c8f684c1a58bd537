// The policy for the steps of a resident launch. Their time is the latency of
// one pass through their code, so that is as short as it can be.

#include "lib/Transforms/Schedule/Policies/Policies.h"
#include "lib/Transforms/Schedule/Policies/TeamLayout.h"
#include "lib/Transforms/Schedule/Sweeps.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Solving 8 and 64 equations took 39 and 622 us, 38 and 841 with half of
/// these, and 46 and 529 with twice as many.
static constexpr unsigned residentThreads = 256;
/// A hundred turns of the power method on 64 x 64 doubles took 345 us, and 1172
/// with one load. On 8 x 8 they took 124, and 137 with twice this.
static constexpr unsigned groupUnroll = 4;

ScheduleAttr getResidentSchedule(KernelOp kernel) {
  MLIRContext *context = kernel.getContext();
  Tuning tuning{residentThreads, 1, 1};
  if (kernel.getRank() == 0)
    return ScalarsAttr::get(context, tuning.threads, 1, 1, tuning.block, 0);
  if (kernel.foldsMembers() && !kernel.getGroupAxes().empty())
    tuning = adjustToSubtree({residentThreads, 1, groupUnroll}, kernel,
                             getNoWishes(context));
  return SubtreesAttr::get(context, tuning.threads, 1, tuning.unroll,
                           tuning.block, 0);
}

static void assign(Scheduler &scheduler, KernelOp kernel) {
  ScheduleAttr schedule = getResidentSchedule(kernel);
  Index one = scheduler.index(1);
  if (kernel.getRank() == 0)
    return Scheduler::assign(kernel, schedule, {one});
  TeamLayout layout(scheduler, kernel, schedule,
                    scheduler.countMembers(kernel));
  layout.assign(one, {layout.getBatchesPerLane().bitCeil()});
  if (kernel.foldsGroups()) {
    kernel.findGeometry("turns")->set(layout.getTeamBlocks().bitCeil());
    kernel.findGeometry("blocks")->set(one);
  }
}

bool stayResident(Scheduler &scheduler, KernelOp kernel) {
  if (scheduler.residences.empty())
    return false;
  Residence residence = scheduler.residences.consume_front();
  auto [small, other] =
      Scheduler::branch(kernel, {scheduler.host, residence.fits});
  for (KernelOp step : splitSweeps(small)) {
    assign(scheduler, step);
    step->setDiscardableAttr(
        WfDialect::residenceAttrName,
        scheduler.host.getI32IntegerAttr(residence.launch));
  }
  if (other)
    scheduler.schedule(other);
  return true;
}

} // namespace warpfold
