// The policy for ell and sell, and for csr where members need to know their
// row.

#include "format/MatrixLayouts.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"
#include "lib/Transforms/Schedule/Policies/TeamLayout.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr unsigned threads = 128, threadsFoldingRows = 256;
/// With fewer registers, ptxas waits for some gathers before it issues others.
static constexpr Tuning smallTuning{256, 1, loadsInFlight, 80};

int64_t getPlainTermBytes(KernelOp kernel) {
  int64_t bytes = getStateBytes(kernel, FoldScope::Members);
  auto isGathered = [](const KernelInput &input) {
    return input.isGathered() || input.subscripts == Axes{memberAxis};
  };
  bool isPlain =
      bytes == getStorageBytes(kernel.getMatrixType().getValueType()) &&
      llvm::count_if(kernel.getAllInputs(), isGathered) <= 1;
  return isPlain ? bytes : 0;
}

/// A 5-point stencil in ell took 188 us with 32 for floats and 207 with 40, and
/// 295 us with 48 for doubles and 340 with 56. In sell, 32 would spill.
static unsigned countRegisters(KernelOp kernel) {
  MatrixType matrix = kernel.getMatrixType();
  int64_t bytes = getPlainTermBytes(kernel);
  // Left to choose, ptxas spills `complex<f64>`.
  if (bytes > 8)
    return smallTuning.registers;
  if (bytes == 0 || kernel.foldsGroups() ||
      !matrix.getIndexType().isInteger(32))
    return 0;
  if (bytes > 4)
    return 48;
  return matrix.getLayout() == Layout::Ell ? fullOccupancy : 40;
}

/// The slots of a row that a team should have lanes for. The longest row sets
/// the time, so where rows differ that is twice the mean, unless they are
/// short.
static Index countSlots(Scheduler &scheduler, KernelOp kernel) {
  constexpr int64_t shortRow = 6;
  Layout layout = kernel.getMatrixType().getLayout();
  if (layout == Layout::Ell)
    return scheduler.getField(kernel, format::ell::width);
  Index mean =
      scheduler
          .getField(kernel, layout == Layout::Csr ? format::csr::entries
                                                  : format::sell::slots)
          .ceilDiv(scheduler.countGroups(kernel).max(1));
  return (mean > shortRow).select(mean * 2, mean);
}

static void layOut(Scheduler &scheduler, KernelOp kernel, Tuning tuning,
                   Index slots) {
  auto schedule = scheduler.fit<SlotsAttr>(
      kernel, adjustToSubtree(tuning, kernel, scheduler.wishes));
  TeamLayout(scheduler, kernel, schedule, slots).assign(scheduler.index(1));
}

/// A large matrix wants many threads, and a small one a short way for each. So
/// they get a kernel each, and ptxas counts their registers apart.
bool shareSlots(Scheduler &scheduler, KernelOp kernel) {
  if (!kernel.getMatrixType())
    return false;
  Tuning largeTuning{kernel.foldsGroups() ? threadsFoldingRows : threads, 1,
                     loadsInFlight, countRegisters(kernel)};
  auto [small, large] =
      Scheduler::branch(kernel, scheduler.countGroups(kernel) <= busyRows);
  if (small)
    layOut(scheduler, small, smallTuning, countSlots(scheduler, small));
  // Told of one slot, a layout gives a row one lane.
  if (large)
    layOut(scheduler, large, largeTuning, scheduler.index(1));
  return true;
}

} // namespace warpfold
