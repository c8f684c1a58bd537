#include "dialect/Variance.h"

#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace warpfold::wf {

AxisSet toAxisSet(ArrayRef<int32_t> axes) {
  AxisSet set = 0;
  for (int32_t axis : axes)
    set |= 1U << axis;
  return set;
}

SmallVector<Value> getUsedValues(Operation *op) {
  SetVector<Value> values(op->operand_begin(), op->operand_end());
  if (!op->hasTrait<OpTrait::IsIsolatedFromAbove>())
    getUsedValuesDefinedAbove(op->getRegions(), values);
  return values.takeVector();
}

SmallVector<Operation *> getBodySlice(ValueRange values,
                                      function_ref<bool(Value)> isKnown) {
  SetVector<Operation *> found;
  SmallVector<Value> pending(values);
  while (!pending.empty()) {
    Value value = pending.pop_back_val();
    Operation *op = value.getDefiningOp();
    if (op && !(isKnown && isKnown(value)) && found.insert(op))
      pending.append(getUsedValues(op));
  }
  SmallVector<Operation *> slice = found.takeVector();
  llvm::sort(slice,
             [](Operation *a, Operation *b) { return a->isBeforeInBlock(b); });
  return slice;
}

bool dependsOn(Value value, Value source) {
  return value == source ||
         llvm::any_of(getBodySlice(value), [&](Operation *op) {
           return llvm::is_contained(getUsedValues(op), source);
         });
}

bool isUniformOutput(const KernelOutput &output) {
  return output.subscripts.empty() &&
         llvm::none_of(getBodySlice(output.yielded), [](Operation *op) {
           auto fold = dyn_cast<FoldOp>(op);
           return fold && fold.getScope() != FoldScope::Partials;
         });
}

bool allowsSweeps(KernelOp kernel) {
  Axes members(kernel.getMemberAxes());
  return !kernel.getPattern() && !members.empty() &&
         members.back() + 1 == std::ssize(kernel.getExtents());
}

unsigned getSweep(FoldOp fold) {
  return Variance(fold->getParentOfType<KernelOp>())
      .of(fold.getValues())
      .sweeps;
}

unsigned countSweeps(KernelOp kernel) {
  if (!allowsSweeps(kernel) || !kernel.foldsMembers())
    return 1;
  SmallVector<Value> forEachMember;
  for (FoldOp fold : kernel.getFolds(FoldScope::Members))
    llvm::append_range(forEachMember, fold.getValues());
  for (const KernelOutput &output : kernel.getAllOutputs())
    if (toAxisSet(output.subscripts) & toAxisSet(kernel.getMemberAxes()))
      forEachMember.push_back(output.yielded);
  return Variance(kernel).of(forEachMember).sweeps + 1;
}

Variance::Variance(KernelOp kernel) {
  for (BlockArgument index : kernel.getIndices())
    infos[index].varying = 1U << index.getArgNumber();
  for (const KernelInput &input : kernel.getAllInputs())
    if (input.subscripts)
      infos[input.argument].varying = toAxisSet(*input.subscripts);

  for (Operation &op : kernel.getBody()->without_terminator()) {
    Info info = of(getUsedValues(&op));
    auto fold = dyn_cast<FoldOp>(op);
    if (fold && fold.isScan()) {
      info.varying = toAxisSet(kernel.getAllAxes());
    } else if (fold && fold.getScope() != FoldScope::Partials) {
      info.folded = fold.getScope() == FoldScope::Members
                        ? toAxisSet(kernel.getMemberAxes())
                        : toAxisSet(kernel.getAllAxes());
      // Groups can differ in their members even where the values do not.
      info.varying = toAxisSet(kernel.getAllAxes()) & ~info.folded;
      info.sweeps += fold.getScope() == FoldScope::Members;
    }
    for (Value result : op.getResults())
      infos[result] = info;
  }
}

Variance::Info Variance::of(ValueRange values) const {
  Info all;
  for (Value value : values) {
    Info info = infos.lookup(value);
    all.varying |= info.varying;
    all.folded |= info.folded;
    all.sweeps = std::max(all.sweeps, info.sweeps);
  }
  return all;
}

} // namespace warpfold::wf
