#include "lib/Support/Overwrites.h"

#include "dialect/Variance.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

SmallVector<OpOperand *> getFirstWrites(Value tensor) {
  auto result = dyn_cast<OpResult>(tensor);
  if (!result)
    return {};
  unsigned number = result.getResultNumber();
  if (auto loop = dyn_cast<scf::WhileOp>(result.getOwner()))
    return getFirstWrites(loop.getInits()[number]);
  if (auto branch = dyn_cast<scf::IfOp>(result.getOwner())) {
    SmallVector<OpOperand *> writes =
        getFirstWrites(branch.thenYield().getOperand(number));
    writes.append(getFirstWrites(branch.elseYield().getOperand(number)));
    return writes;
  }
  auto kernel = dyn_cast<KernelOp>(result.getOwner());
  if (!kernel)
    return {};
  OpOperand *destination = kernel.getTiedOpOperand(result);
  SmallVector<OpOperand *> earlier = getFirstWrites(destination->get());
  return earlier.empty() ? SmallVector<OpOperand *>{destination} : earlier;
}

tensor::EmptyOp getDestination(Value tensor) {
  SmallVector<OpOperand *> writes = getFirstWrites(tensor);
  return writes.empty()
             ? nullptr
             : writes.front()->get().getDefiningOp<tensor::EmptyOp>();
}

void makeIn(Value destination, Value tensor) {
  for (OpOperand *write : getFirstWrites(tensor))
    write->set(destination);
}

/// Whether `reader` is done when `writer` starts, or they never both run.
static bool staysBefore(Operation *reader, Operation *writer) {
  for (Operation *outer = writer; outer; outer = outer->getParentOp())
    if (Operation *beside = outer->getBlock()->findAncestorOpInBlock(*reader))
      return beside == outer ? reader != outer && isa<scf::IfOp>(outer)
                             : beside->isBeforeInBlock(outer);
  return false;
}

/// Whether `input` is read only by the thread that writes the same element of
/// `output`, or by those that it waits for.
static bool readsInStep(KernelOp kernel, const KernelInput &input,
                        const KernelOutput &output) {
  if (input.subscripts != output.subscripts)
    return false;
  if (output.subscripts.size() == kernel.getRank())
    return true;
  // A fold waits for all threads that feed it, unless it is atomic. It does
  // not wait for a later sweep.
  bool isUniform = isUniformOutput(output);
  if (!isUniform && countSweeps(kernel) == 1 &&
      (output.subscripts.empty() ||
       !kernel.getFolds(FoldScope::Members).empty()))
    return !kernel.isAtomic();
  return llvm::none_of(kernel.getAllOutputs(), [&](const KernelOutput &other) {
    bool isOwn = isUniform ? isUniformOutput(other)
                           : other.subscripts == output.subscripts;
    return !isOwn && dependsOn(other.yielded, input.argument);
  });
}

static bool isReadOnlyBefore(Value tensor, KernelOp writer,
                             const KernelOutput *overwriting) {
  return llvm::all_of(tensor.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (isa<tensor::ExtractSliceOp, tensor::CastOp, tensor::ExtractOp>(user))
      return isReadOnlyBefore(user->getResult(0), writer, nullptr);
    if (user != writer)
      return isa<tensor::DimOp>(user) || staysBefore(user, writer);
    return overwriting && use.get() != writer.getPattern() &&
           readsInStep(writer, writer.getInput(use), *overwriting);
  });
}

bool canOverwrite(Value tensor, Value old) {
  return llvm::all_of(getFirstWrites(tensor), [&](OpOperand *write) {
    auto writer = cast<KernelOp>(write->getOwner());
    KernelOutput output =
        writer.getOutput(writer.getTiedOpResult(write).getResultNumber());
    return isReadOnlyBefore(old, writer, &output);
  });
}

} // namespace warpfold
