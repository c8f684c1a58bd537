// Keeps a result that may be an argument's buffer from overwriting elements
// that are still to be read.

#include "lib/Passes.h"
#include "lib/Transforms/Normalize/OpKernels.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
#define GEN_PASS_DEF_PROTECTALIASESPASS
#include "lib/Passes.h.inc"

static bool isReadFrom(Value tensor, Operation *start) {
  return llvm::any_of(tensor.getUsers(), [&](Operation *user) {
    if (isa<tensor::ExtractSliceOp, tensor::CastOp>(user))
      return isReadFrom(user->getResult(0), start);
    return isa<KernelOp>(user) && !user->isBeforeInBlock(start);
  });
}

/// Whether writing `result` over `argument` loses nothing: all reads come
/// before its kernel, or in the thread that then writes that very element.
static bool canOverwrite(OpResult result, Value argument) {
  auto kernel = cast<KernelOp>(result.getOwner());
  Axes subscripts = kernel.getOutput(result.getResultNumber()).subscripts;
  return llvm::all_of(argument.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (user == kernel)
      return use.get() != kernel.getPattern() &&
             kernel.getInput(use).subscripts == subscripts;
    if (isa<KernelOp>(user))
      return user->isBeforeInBlock(kernel);
    return !isReadFrom(user->getResult(0), kernel) || isa<tensor::DimOp>(user);
  });
}

namespace {
struct ProtectAliasesPass : impl::ProtectAliasesPassBase<ProtectAliasesPass> {
  void runOnOperation() override {
    func::FuncOp entry = getOperation();
    Operation *returnOp = entry.front().getTerminator();
    for (OpOperand &result : returnOp->getOpOperands()) {
      auto aliases = entry.getResultAttrOfType<ArrayAttr>(
          result.getOperandNumber(), WfDialect::mayAliasAttrName);
      if (aliases &&
          !llvm::all_of(aliases.getAsRange<IntegerAttr>(), [&](IntegerAttr i) {
            return canOverwrite(cast<OpResult>(result.get()),
                                entry.getArgument(i.getValue().getZExtValue()));
          }))
        result.set(emitCopy(returnOp, result.get()));
    }
  }
};
} // namespace
} // namespace warpfold
