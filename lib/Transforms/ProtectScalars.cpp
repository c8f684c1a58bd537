// Lets a loop update its scalars in place. One thread writes a scalar while
// other blocks may still be starting, so these must read the old value from
// elsewhere.

#include "lib/Passes.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Overwrites.h"
#include "lib/Transforms/Fuse/Fusion.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

#define GEN_PASS_DEF_PROTECTSCALARSPASS
#include "lib/Passes.h.inc"

/// The first or the last of `ops` that launches anything.
static Operation *findLaunch(auto ops, KernelOp except) {
  auto found = llvm::find_if(ops, [&](Operation &op) {
    return &op != except && op.getNumRegions() > 0;
  });
  return found == ops.end() ? nullptr : &*found;
}

/// Has the first kernel of the body hand `old` on to the others.
static void handOn(BlockArgument old) {
  Block &body = *old.getOwner();
  Value handed = emitCopy(&body.front(), old);
  auto copy = handed.getDefiningOp<KernelOp>();
  old.replaceAllUsesExcept(handed, copy);
  auto first = dyn_cast<KernelOp>(
      findLaunch(llvm::make_range(body.begin(), body.end()), copy));
  if (first)
    (void)merge(copy, first);
}

/// Has a later kernel than the first write the scalar that `yielded` passes on.
static void writeLater(OpOperand &yielded, BlockArgument old) {
  yielded.set(emitCopy(yielded.getOwner(), yielded.get()));
  auto copy = yielded.get().getDefiningOp<KernelOp>();
  auto last =
      dyn_cast<KernelOp>(findLaunch(llvm::reverse(*old.getOwner()), copy));
  if (last && !llvm::is_contained(old.getUsers(), last))
    (void)merge(last, copy);
}

namespace {
struct ProtectScalarsPass : impl::ProtectScalarsPassBase<ProtectScalarsPass> {
  void runOnOperation() override {
    for (Block *block : getLaunchBlocks(getOperation())) {
      auto loop = dyn_cast<scf::WhileOp>(block->getParentOp());
      if (!loop || block != loop.getAfterBody())
        continue;
      for (auto [old, yielded] :
           llvm::zip(block->getArguments(),
                     block->getTerminator()->getOpOperands())) {
        if (cast<TensorType>(old.getType()).getRank() > 0)
          continue;
        if (!canOverwrite(yielded.get(), old))
          handOn(old);
        if (!canOverwrite(yielded.get(), old))
          writeLater(yielded, old);
      }
    }
  }
};
} // namespace

} // namespace warpfold
