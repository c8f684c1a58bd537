// Leaves the last step of a fold over a whole kernel to the kernel that needs
// it:
//
//   %s = wf.kernel { load; fold; rest }
//   wf.kernel ins(%s) { work }
//
//   %partials = wf.kernel { load; fold }
//   wf.kernel ins(%partials) { fold partials; rest; work }

#include "dialect/Variance.h"
#include "lib/Passes.h"
#include "lib/Support/Launches.h"
#include "lib/Transforms/Fuse/Fusion.h"
#include "lib/Transforms/Schedule/Phases.h"
#include "lib/Transforms/Schedule/Schedule.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

#define GEN_PASS_DEF_DEFERFOLDSPASS
#include "lib/Passes.h.inc"

static FoldScope getWholeScope(KernelOp kernel) {
  return kernel.getGroupAxes().empty() ? FoldScope::Members : FoldScope::Groups;
}

/// Each block repeats a prologue, so it pays only where blocks are few.
static bool suitsPrologue(KernelOp kernel) {
  return !kernel.isAtomic() && (kernel.getGroupAxes().empty() ||
                                !kernel.getFolds(FoldScope::Groups).empty());
}

/// The kernel behind `producer` that should compute `scalars`: the first that
/// reads them, or in a loop the last before they are needed.
static KernelOp findHost(KernelOp producer, ValueRange scalars) {
  Block *block = producer->getBlock();
  DenseSet<Operation *> readers;
  for (Value scalar : scalars)
    for (Operation *user : scalar.getUsers())
      readers.insert(block->findAncestorOpInBlock(*user));
  KernelOp host;
  for (Operation *op = producer->getNextNode(); op; op = op->getNextNode()) {
    auto kernel = dyn_cast<KernelOp>(op);
    bool reads = readers.contains(op);
    if (kernel && suitsPrologue(kernel) &&
        (reads || !isa<func::FuncOp>(block->getParentOp())))
      host = kernel;
    if (reads)
      break;
  }
  return host;
}

/// The finish has rank 0, and no schedule yet.
static KernelOp cut(KernelOp kernel) {
  FoldScope scope = getWholeScope(kernel);
  ImplicitLocOpBuilder host(kernel.getLoc(), kernel);
  Value count = countRunBlocks(kernel, host) + kernel.getBlocks();
  Values empties = createPartials(host, kernel, scope, count);
  KernelOp first =
      buildFirstPhase(kernel, scope, empties, kernel.getPartAxis());

  KernelDraft draft(kernel.getLoc(), {}, {});
  continueFromPartials(draft, kernel, scope,
                       first.getResults().take_back(empties.size()), {}, {},
                       getLaterOutputs(kernel, scope));
  draft.supersede(kernel);
  return draft.build(host);
}

static bool shouldCut(KernelOp kernel) {
  FoldScope scope = getWholeScope(kernel);
  if (kernel.isAtomic() || kernel.getFolds(scope).empty())
    return false;
  // Two launches share its groups, so neither could finish.
  if (kernel.leavesRuns())
    return true;
  if (matchPattern(kernel.getBlocks(), m_One()) ||
      (scope == FoldScope::Groups && !matchPattern(kernel.getParts(), m_One())))
    return false;
  return findHost(kernel, llvm::map_to_vector(getLaterOutputs(kernel, scope),
                                              [](const KernelOutput &output) {
                                                return output.result;
                                              }));
}

/// Whether `finish` reads a tensor, which a later kernel may overwrite.
static bool gathers(KernelOp finish) {
  return finish.walk([](tensor::ExtractOp) { return WalkResult::interrupt(); })
      .wasInterrupted();
}

/// `waiting` are the later finishes, one of which may be the host.
static void place(KernelOp finish, MutableArrayRef<KernelOp> waiting) {
  KernelOp host =
      gathers(finish) ? nullptr : findHost(finish, finish.getResults());
  KernelOp merged = host ? merge(finish, host).value_or(nullptr) : nullptr;
  if (!merged)
    scheduleScalars(finish);
  else if (!merged.isScheduled())
    *llvm::find(waiting, host) = merged;
  else if (!merged.hasFolds())
    reschedule(merged);
}

namespace {
struct DeferFoldsPass : impl::DeferFoldsPassBase<DeferFoldsPass> {
  void runOnOperation() override {
    // All are cut first, or a finish would repeat the prologue of its kernel.
    SmallVector<KernelOp> finishes;
    for (KernelOp kernel : getKernels(getOperation())) {
      if (failed(requireSchedule(kernel)))
        return signalPassFailure();
      if (shouldCut(kernel))
        finishes.push_back(cut(kernel));
    }
    for (auto [number, finish] : llvm::enumerate(finishes))
      place(finish, MutableArrayRef(finishes).drop_front(number + 1));
  }
};
} // namespace

} // namespace warpfold
