// The policies for kernels of one sweep over tensors whose folds, if any, may
// be walked in any order.

#include "lib/Support/Combiners.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"
#include "lib/Transforms/Schedule/Policies/TeamLayout.h"
#include "lib/Transforms/Schedule/Schedule.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr int64_t maxGrid = std::numeric_limits<int32_t>::max();

/// Summing 2^28 floats by a grid-stride loop took 233 us, and 244 with half the
/// blocks, of half the threads.
static constexpr int64_t stridingBlocks = 1024;

/// The 8192^2 Poisson residual took 131 us, and 137 with the grid of a sum.
static constexpr int64_t stripBlocks = 4096;
/// A taller strip reads less halo, until it runs out of registers: that
/// residual took 133 us with 24 rows, 131 with 28 and 142 with 32.
static constexpr Tuning stripTuning{256, 1, 28, 80},
    wideStripTuning{256, 1, 24, 80};

static constexpr unsigned prologueThreads = 256;

static bool allowsAnyWalk(KernelOp kernel) {
  return llvm::all_of(kernel.getFolds(FoldScope::Members), isOrderFree);
}

static Tuning tune(const Scheduler &scheduler, KernelOp kernel) {
  return adjust(tuneDense(kernel), kernel, scheduler.wishes);
}

bool runScalars(Scheduler &scheduler, KernelOp kernel) {
  if (kernel.getRank() > 0)
    return false;
  unsigned threads = hasPrologue(kernel) ? prologueThreads : warpSize;
  Scheduler::assign(kernel,
                    ScalarsAttr::get(kernel.getContext(), threads, 1, 1,
                                     BlockStage::Shuffle, 0),
                    {scheduler.index(1)});
  return true;
}

/// The blocks that share a fold are bounded, and with them the partials. So are
/// those that repeat a prologue.
template <typename AttrT>
static void stride(Scheduler &scheduler, KernelOp kernel, Tuning tuning,
                   int64_t maxBlocks) {
  TeamLayout layout(scheduler, kernel, scheduler.fit<AttrT>(kernel, tuning),
                    scheduler.countMembers(kernel));
  Index most = scheduler.index(kernel.foldsMembers() || hasPrologue(kernel)
                                   ? scheduler.getMaxBlocks(maxBlocks)
                                   : maxGrid);
  layout.assign(layout.allowsParts() ? layout.getBatchesPerLane().clamp(
                                           1, most / layout.getTeamBlocks())
                                     : scheduler.index(1));
}

bool foldAtomically(Scheduler &scheduler, KernelOp kernel) {
  if (scheduler.wishes.getGrid() != GridStage::Atomic ||
      !allowsAtomics(kernel) || kernel.hasOutput(OutputRole::Partials))
    return false;
  stride<AtomicAttr>(scheduler, kernel, tune(scheduler, kernel),
                     stridingBlocks);
  return true;
}

/// Where members cannot move as vectors, they are likely those of a stencil.
bool walkStrips(Scheduler &scheduler, KernelOp kernel) {
  if (!allowsAnyWalk(kernel) || kernel.getMemberAxes().size() < 2 ||
      kernel.hasAdjacentGroups() || tune(scheduler, kernel).vector > 1)
    return false;
  bool isWide = getStateBytes(kernel, FoldScope::Members) > 4;
  stride<StripsAttr>(
      scheduler, kernel,
      adjust(isWide ? wideStripTuning : stripTuning, kernel, scheduler.wishes),
      stripBlocks);
  return true;
}

bool strideOverGrid(Scheduler &scheduler, KernelOp kernel) {
  if (!allowsAnyWalk(kernel))
    return false;
  if (KernelOp large = splitOffSmall(scheduler, kernel))
    stride<GridStrideAttr>(scheduler, large, tune(scheduler, large),
                           stridingBlocks);
  return true;
}

} // namespace warpfold
