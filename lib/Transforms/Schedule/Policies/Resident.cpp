// The policy for the steps of a resident launch. Their time is the latency of
// one pass through their code, so that is as short as it can be.

#include "lib/Transforms/Schedule/Policies/Policies.h"
#include "lib/Transforms/Schedule/Policies/TeamLayout.h"
#include "lib/Transforms/Schedule/Sweeps.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static const unsigned residentThreads = getenv("RT") ? atoi(getenv("RT")) : 256;

ScheduleAttr getResidentSchedule(KernelOp kernel) {
  if (kernel.getRank() == 0)
    return ScalarsAttr::get(kernel.getContext(), residentThreads, 1, 1,
                            BlockStage::Shuffle, 0);
  return SubtreesAttr::get(kernel.getContext(), residentThreads, 1,
                           getenv("RU") ? atoi(getenv("RU")) : 1,
                           BlockStage::Shuffle, 0);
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
