// Every thread waits for the kernel before, ahead of its first access to global
// memory and of its exit, or at its wf.await. That holds only while no pointer
// is `noalias` and no load `invariant`: LLVM makes ld.global.nc of those, and
// ptxas hoists that above the wait.

#include "lib/Conversion/DependentLaunch.h"

#include "dialect/Ops.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using Action = NVVM::GridDepActionKind;

namespace warpfold {

static constexpr Architecture firstWithDependentLaunch = 90;

static bool isThreadsOwn(Value memory) {
  while (auto view = memory.getDefiningOp<ViewLikeOpInterface>())
    memory = view.getViewSource();
  return memory.getDefiningOp<memref::AllocaOp>();
}

/// A prefetch may come too early, but leaves nothing stale: L2 sees all writes.
static bool mayRunEarly(Operation &op) {
  if (isa<scf::IfOp, scf::ForOp>(op))
    return llvm::all_of(op.getRegions(), [](Region &region) {
      return llvm::all_of(region.getOps(), mayRunEarly);
    });
  if (auto store = dyn_cast<memref::StoreOp>(op))
    return isThreadsOwn(store.getMemRef());
  return isa<memref::PrefetchOp, memref::AllocaOp, gpu::ShuffleOp,
             wf::BallotOp>(op) ||
         (isMemoryEffectFree(&op) && !isa<gpu::ReturnOp>(op));
}

static void emitBefore(Operation &op, Action action) {
  OpBuilder builder(&op);
  NVVM::GriddepcontrolOp::create(builder, op.getLoc(), action);
}

static bool needsWait(Region &region) {
  return !llvm::all_of(region.getOps(), mayRunEarly);
}

/// Then a thread finds its addresses meanwhile: on an H100, a sum of 2^10
/// floats took 1.28 us rather than 1.46. To wait again costs nothing. Returns
/// whether all paths through `region` have waited.
static bool waitLate(Region &region) {
  for (Operation &op : region.getOps()) {
    if (mayRunEarly(op))
      continue;
    if (auto loop = dyn_cast<scf::ForOp>(op)) {
      waitLate(loop.getRegion());
    } else if (isa<scf::IfOp>(op) && llvm::all_of(op.getRegions(), needsWait)) {
      if (llvm::count_if(op.getRegions(), waitLate) == 2)
        return true;
    } else {
      emitBefore(op, Action::wait);
      return true;
    }
  }
  return false;
}

static void placeWaits(gpu::GPUFuncOp kernel) {
  auto awaits = kernel.getOps<wf::AwaitOp>();
  Operation &first = awaits.empty() ? kernel.front().front()
                                    : *(*awaits.begin()).getOperation();
  if (kernel->removeAttr(wf::WfDialect::lateTriggerAttrName) || !awaits.empty())
    emitBefore(first, Action::wait);
  else
    waitLate(kernel.getBody());
  emitBefore(first, Action::launch_dependents);
}

static void dropEarlyPrefetches(gpu::GPUFuncOp kernel) {
  for (Operation &op : llvm::make_early_inc_range(kernel.front())) {
    if (!mayRunEarly(op))
      return;
    op.walk([](memref::PrefetchOp prefetch) { prefetch.erase(); });
  }
}

void overlapLaunches(ModuleOp program, Architecture architecture) {
  bool overlaps = architecture >= firstWithDependentLaunch;
  program.walk(overlaps ? placeWaits : dropEarlyPrefetches);
  program.walk([](wf::AwaitOp await) { await.erase(); });
  if (!overlaps)
    return;
  program.walk([](gpu::LaunchFuncOp launch) {
    launch->setAttr(wf::WfDialect::dependentAttrName,
                    UnitAttr::get(launch.getContext()));
  });
}

} // namespace warpfold
