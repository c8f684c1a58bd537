// Keeps a tensor that takes the buffer of another from overwriting elements
// that are still to be read: a result that may be an argument, and what a loop
// carries.

#include "lib/Passes.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Overwrites.h"
#include "lib/Transforms/Fuse/Fusion.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

#define GEN_PASS_DEF_PROTECTALIASESPASS
#include "lib/Passes.h.inc"

/// The buffers that `use`, of a terminator, may go to. Scalars wait for
/// wf-protect-scalars.
static SmallVector<Value> getOverwritten(OpOperand &use) {
  Operation *parent = use.getOwner()->getParentOp();
  unsigned number = use.getOperandNumber();
  SmallVector<Value> buffers;
  if (auto entry = dyn_cast<func::FuncOp>(parent)) {
    if (auto aliases = entry.getResultAttrOfType<ArrayAttr>(
            number, WfDialect::mayAliasAttrName))
      for (const APInt &argument : aliases.getAsValueRange<IntegerAttr>())
        buffers.push_back(entry.getArgument(argument.getZExtValue()));
  } else if (isa<scf::WhileOp>(parent) && isa<scf::YieldOp>(use.getOwner()) &&
             cast<TensorType>(use.get().getType()).getRank() > 0) {
    buffers.push_back(use.getOwner()->getBlock()->getArgument(number));
  }
  return buffers;
}

namespace {
struct ProtectAliasesPass : impl::ProtectAliasesPassBase<ProtectAliasesPass> {
  void runOnOperation() override {
    for (Block *block : getLaunchBlocks(getOperation())) {
      SmallVector<OpOperand *> unsafe;
      for (OpOperand &use : block->getTerminator()->getOpOperands())
        if (llvm::any_of(getOverwritten(use), [&](Value old) {
              return !canOverwrite(use.get(), old);
            }))
          unsafe.push_back(&use);
      passCopies(unsafe);
    }
  }
};
} // namespace

} // namespace warpfold
