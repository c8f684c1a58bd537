#include "lib/Support/KernelDraft.h"

#include "dialect/Variance.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

void eraseDeadOps(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block)))
    if (isOpTriviallyDead(&op))
      op.erase();
}

Axes mapAxes(ArrayRef<int32_t> axes, ArrayRef<int32_t> axisMap) {
  return Axes(
      llvm::map_range(axes, [&](int32_t axis) { return axisMap[axis]; }));
}

SmallVector<Value> pick(ValueRange values, ArrayRef<int32_t> axes) {
  return llvm::map_to_vector(axes, [&](int32_t axis) { return values[axis]; });
}

KernelDraft::KernelDraft(Location loc, ValueRange extents,
                         ArrayRef<int32_t> memberAxes, Value pattern,
                         StrategyAttr strategy)
    : body(loc, loc.getContext()), strategy(strategy), loc(loc),
      extents(extents), memberAxes(memberAxes), pattern(pattern) {
  body.createBlock(&region, {}, extents.getTypes(),
                   SmallVector<Location>(extents.size(), loc));
  body.setInsertionPoint(YieldOp::create(body, ValueRange()));
}

KernelDraft::KernelDraft(KernelOp kernel)
    : body(kernel.getLoc(), kernel.getContext()),
      strategy(kernel.getStrategyAttr()), schedule(kernel.getScheduleAttr()),
      geometry(kernel.getGeometry()), loc(kernel.getLoc()),
      extents(kernel.getExtents()), memberAxes(kernel.getMemberAxes()),
      pattern(kernel.getPattern()), outputs(kernel.getAllOutputs()),
      superseded{kernel} {
  for (auto [value, subscripts] :
       llvm::zip(kernel.getInputs(), kernel.getInputSubscripts()))
    inputs.push_back({value, subscripts});
  region.takeBody(kernel.getRegion());
  body.setInsertionPoint(getYield());
}

Value KernelDraft::addInput(Input input, Type argumentType) {
  // A kernel takes its shapes from its extents, so a cast tells it nothing.
  while (auto cast = input.value.getDefiningOp<tensor::CastOp>())
    input.value = cast.getSource();
  if (isa<TensorType>(argumentType))
    argumentType = input.value.getType();

  size_t number = llvm::find(inputs, input) - inputs.begin();
  if (number == inputs.size()) {
    inputs.push_back(input);
    getBlock().addArgument(argumentType, input.value.getLoc());
  }
  return getBlock().getArgument(extents.size() + number);
}

Value KernelDraft::read(Value tensor, ArrayRef<int32_t> subscripts) {
  return addInput({tensor, body.getDenseI32ArrayAttr(subscripts)},
                  getElementType(tensor.getType()));
}

Value KernelDraft::capture(Value outer) {
  if (auto constant = outer.getDefiningOp<arith::ConstantOp>()) {
    OpBuilder::InsertionGuard guard(body);
    body.setInsertionPointToStart(&getBlock());
    return body.clone(*constant)->getResult(0);
  }
  // Between kernels, a scalar is the element of a rank-0 tensor.
  if (auto element = outer.getDefiningOp<tensor::ExtractOp>();
      element && element.getIndices().empty())
    return read(element.getTensor(), {});
  return addInput({outer, body.getUnitAttr()}, outer.getType());
}

Value KernelDraft::borrow(const KernelInput &input, ArrayRef<int32_t> axisMap) {
  return input.subscripts
             ? read(input.value, mapAxes(*input.subscripts, axisMap))
             : capture(input.value);
}

Operation *KernelDraft::cloneCapturing(Operation &op, IRMapping &mapping) {
  for (Value used : getUsedValues(&op))
    if (!mapping.contains(used))
      mapping.map(used, capture(used));
  return body.clone(op, mapping);
}

Value KernelDraft::cloneSlice(
    KernelOp source, Value value, IRMapping &mapping,
    function_ref<Value(const KernelInput &)> getInput) {
  auto supply = [&](Value used) {
    if (!mapping.contains(used))
      mapping.map(used, getInput(source.getInput(cast<BlockArgument>(used))));
  };
  for (Operation *op :
       getBodySlice(value, [&](Value v) { return mapping.contains(v); })) {
    llvm::for_each(getUsedValues(op), supply);
    body.clone(*op, mapping);
  }
  supply(value);
  return mapping.lookup(value);
}

FoldOp KernelDraft::cloneFold(KernelOp source, FoldOp fold, IRMapping &mapping,
                              ArrayRef<int32_t> axisMap) {
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(fold.getRegion(), captured);
  for (Value value : captured)
    cloneSlice(source, value, mapping, [&](const KernelInput &input) {
      return borrow(input, axisMap);
    });
  return cast<FoldOp>(body.clone(*fold, mapping));
}

void KernelDraft::addOutput(const KernelOutput &output) {
  getYield()->insertOperands(outputs.size(), output.yielded);
  outputs.push_back(output);
}

void KernelDraft::write(OpBuilder &outside, Value value,
                        ArrayRef<int32_t> subscripts, RankedTensorType type) {
  if (!type)
    type = RankedTensorType::get(
        SmallVector<int64_t>(subscripts.size(), ShapedType::kDynamic),
        value.getType());
  SmallVector<Value> sizes;
  for (auto [axis, size] : llvm::zip(subscripts, type.getShape()))
    if (ShapedType::isDynamic(size))
      sizes.push_back(extents[axis]);
  addOutput({tensor::EmptyOp::create(outside, loc, type, sizes), value,
             Axes(subscripts), Value()});
}

void KernelDraft::removeOutputs(
    function_ref<bool(const KernelOutput &)> match) {
  for (size_t i = outputs.size(); i-- > 0;) {
    outputs[i].yielded = getYield()->getOperand(i);
    if (!match(outputs[i]))
      continue;
    getYield()->eraseOperand(i);
    outputs.erase(outputs.begin() + i);
  }
}

KernelOp KernelDraft::build(OpBuilder &builder) {
  SmallVector<Value> inputValues, destinations;
  SmallVector<Attribute> inputSubscripts, outputSubscripts, roles;
  BitVector unused(getBlock().getNumArguments());
  for (auto [number, input] : llvm::enumerate(inputs)) {
    if (getBlock().getArgument(extents.size() + number).use_empty()) {
      unused.set(extents.size() + number);
      continue;
    }
    inputValues.push_back(input.value);
    inputSubscripts.push_back(input.subscripts);
  }
  getBlock().eraseArguments(unused);
  for (const KernelOutput &output : outputs) {
    destinations.push_back(output.destination);
    outputSubscripts.push_back(builder.getDenseI32ArrayAttr(output.subscripts));
    roles.push_back(builder.getAttr<OutputRoleAttr>(output.role));
  }

  auto kernel =
      KernelOp::create(builder, loc, ValueRange(destinations).getTypes(),
                       extents, pattern, inputValues, destinations, geometry,
                       builder.getDenseI32ArrayAttr(memberAxes),
                       builder.getArrayAttr(inputSubscripts),
                       builder.getArrayAttr(outputSubscripts),
                       builder.getArrayAttr(roles), strategy, schedule);
  kernel.getRegion().takeBody(region);
  for (auto [output, result] : llvm::zip(outputs, kernel.getResults()))
    if (output.result)
      output.result.replaceAllUsesWith(result);
  for (KernelOp old : superseded)
    old->dropAllReferences();
  for (KernelOp old : superseded)
    old.erase();
  return kernel;
}

} // namespace warpfold
