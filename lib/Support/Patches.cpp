#include "lib/Support/Patches.h"

#include "dialect/Variance.h"
#include "lib/Support/Launches.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

Value getPatched(Value tensor) {
  auto kernel = tensor.getDefiningOp<KernelOp>();
  if (!kernel)
    return {};
  KernelOutput output =
      kernel.getOutput(cast<OpResult>(tensor).getResultNumber());
  return output.role == OutputRole::Patch ? output.destination : Value();
}

Value getPredecessor(Value tensor) {
  if (isa<BlockArgument>(tensor))
    return {};
  Value patched = getPatched(tensor);
  return patched ? patched : getFirstValue(tensor);
}

Value getTakenOver(Value tensor, Block &block) {
  while (tensor && block.getParent()->isAncestor(tensor.getParentRegion()))
    tensor = getPredecessor(tensor);
  return tensor;
}

static bool overwrites(OpOperand &use) {
  auto kernel = dyn_cast<KernelOp>(use.getOwner());
  return kernel ? kernel.isDpsInit(&use) &&
                      getPatched(kernel.getTiedOpResult(&use))
                : isa<LoopLikeOpInterface>(use.getOwner());
}

SmallVector<Operation *> getOverwriters(Value value) {
  SmallVector<Operation *> writers;
  if (isa<TensorType>(value.getType()) && !isEntryArgument(value))
    for (OpOperand &use : value.getUses())
      if (overwrites(use))
        writers.push_back(use.getOwner());
  return writers;
}

SmallVector<Operation *> getOverwritersOfReads(Operation *op) {
  auto kernel = dyn_cast<KernelOp>(op);
  SmallVector<Value> read = getUsedValues(op);
  if (kernel) {
    read = kernel.getInputs();
    if (kernel.getPattern())
      read.push_back(kernel.getPattern());
  }
  SmallVector<Operation *> writers;
  for (Value value : read)
    writers.append(getOverwriters(value));
  return writers;
}

} // namespace warpfold
