#include "lib/Support/BindSizes.h"

#include "dialect/Ops.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace warpfold {

static constexpr StringLiteral extentsName = "wf.bound_extents";
static constexpr StringLiteral numberName = "wf.bound_number";
static constexpr StringLiteral fieldPrefix = "wf.bound_field.";

template <typename Attr>
static Attr getBound(Value value, StringRef name) {
  auto argument = dyn_cast<BlockArgument>(value);
  auto entry = argument
                   ? dyn_cast<func::FuncOp>(argument.getOwner()->getParentOp())
                   : nullptr;
  return entry ? entry.getArgAttrOfType<Attr>(argument.getArgNumber(), name)
               : nullptr;
}

std::optional<int64_t> getBoundExtent(Value argument, int64_t axis) {
  auto extents = getBound<DenseI64ArrayAttr>(argument, extentsName);
  if (!extents || axis >= extents.size())
    return std::nullopt;
  return extents[axis];
}

std::optional<int64_t> getBoundNumber(Value argument) {
  auto number = getBound<IntegerAttr>(argument, numberName);
  return number ? std::optional(number.getInt()) : std::nullopt;
}

std::optional<int64_t> getBoundField(Value matrix, StringRef name) {
  auto number = getBound<IntegerAttr>(matrix, (fieldPrefix + name).str());
  return number ? std::optional(number.getInt()) : std::nullopt;
}

/// Operands come before their users, so each op's result is noted on it in
/// turn.
static std::optional<int64_t> fold(Operation *op) {
  if (auto dim = dyn_cast<tensor::DimOp>(op))
    return getBoundExtent(dim.getSource(), dim.getConstantIndex().value_or(0));
  if (auto dim = dyn_cast<wf::DimOp>(op))
    return getBoundExtent(dim.getMatrix(), dim.getAxis());
  if (auto field = dyn_cast<wf::FieldOp>(op))
    return getBoundField(field.getMatrix(), field.getName());
  if (!isa<arith::ArithDialect, math::MathDialect>(op->getDialect()) ||
      op->getNumResults() != 1)
    return std::nullopt;

  SmallVector<Attribute> operands;
  for (Value operand : op->getOperands()) {
    std::optional<int64_t> number = evaluate(operand);
    if (!number || !operand.getType().isIntOrIndex())
      return std::nullopt;
    operands.push_back(IntegerAttr::get(operand.getType(), *number));
  }
  // A folder may rewrite its op, and ask for the next round.
  OwningOpRef<Operation *> copy = op->clone();
  SmallVector<OpFoldResult> results;
  if (failed(copy.get()->fold(operands, results)) || results.empty())
    return std::nullopt;
  if (auto value = dyn_cast<Value>(results.front()))
    return evaluate(value);
  return getConstantIntValue(results.front());
}

static LogicalResult check(wf::RequireOp precondition) {
  if (evaluate(precondition.getCondition()) != 0)
    return success();
  InFlightDiagnostic error =
      emitError(precondition.getLoc(), "a call with these sizes is refused: ");
  StringRef rest = precondition.getMessage();
  for (Value value : precondition.getValues()) {
    auto [before, after] = rest.split("{}");
    std::optional<int64_t> number = evaluate(value);
    error << before << (number ? std::to_string(*number) : "?");
    rest = after;
  }
  return error << rest;
}

LogicalResult bindSizes(func::FuncOp entry,
                        std::span<const ArgumentSize> sizes) {
  Builder builder(entry);
  for (auto [argument, size] : llvm::zip(entry.getArguments(), sizes)) {
    entry.setArgAttr(argument.getArgNumber(), extentsName,
                     builder.getDenseI64ArrayAttr(size.extents));
    if (size.number)
      entry.setArgAttr(argument.getArgNumber(), numberName,
                       builder.getI64IntegerAttr(*size.number));
    for (auto [name, number] : size.fields)
      entry.setArgAttr(argument.getArgNumber(), (fieldPrefix + name).str(),
                       builder.getI64IntegerAttr(number));
  }
  entry.getBody().walk([&](Operation *op) {
    if (std::optional<int64_t> number = fold(op))
      op->setAttr(numberName, builder.getI64IntegerAttr(*number));
  });
  for (auto precondition : entry.getOps<wf::RequireOp>())
    if (failed(check(precondition)))
      return failure();
  return success();
}

std::optional<int64_t> evaluate(Value value) {
  if (isa<BlockArgument>(value))
    return getBoundNumber(value);
  if (auto number =
          value.getDefiningOp()->getAttrOfType<IntegerAttr>(numberName))
    return number.getInt();
  return getConstantIntValue(value);
}

} // namespace warpfold
