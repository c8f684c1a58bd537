// The policy for ell and sell, and for csr where members need to know their
// row.

#include "format/MatrixLayouts.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"
#include "lib/Transforms/Schedule/Policies/TeamLayout.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr unsigned threads = 128, threadsFoldingRows = 256;

/// The slots of an average row.
static Index countSlots(Scheduler &scheduler, KernelOp kernel) {
  Layout layout = kernel.getMatrixType().getLayout();
  if (layout == Layout::Ell)
    return scheduler.getField(kernel, format::ell::width);
  return scheduler
      .getField(kernel, layout == Layout::Csr ? format::csr::entries
                                              : format::sell::slots)
      .ceilDiv(scheduler.countGroups(kernel).max(1));
}

bool shareSlots(Scheduler &scheduler, KernelOp kernel) {
  if (!kernel.getMatrixType())
    return false;
  Tuning tuning{kernel.foldsGroups() ? threadsFoldingRows : threads, 1,
                loadsInFlight};
  auto schedule = scheduler.fit<SlotsAttr>(
      kernel, adjustToSubtree(tuning, kernel, scheduler.wishes));
  TeamLayout(scheduler, kernel, schedule, countSlots(scheduler, kernel))
      .assign(scheduler.index(1));
  return true;
}

} // namespace warpfold
