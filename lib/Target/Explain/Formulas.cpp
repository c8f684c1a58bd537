#include "lib/Target/Explain/Formulas.h"

#include "lib/Support/BindSizes.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Names.h"
#include "lib/Support/Transposes.h"
#include "lib/Target/Explain/Schedules.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// A formula that nests deeper is cut short.
static constexpr unsigned maxDepth = 4;

static std::string describeExtent(Value argument, int64_t rank, int64_t axis) {
  if (std::optional<int64_t> extent = getBoundExtent(argument, axis))
    return std::to_string(*extent);
  constexpr std::array names{"volumes", "planes", "rows", "columns"};
  return std::string(rank == 1 ? "length" : names[names.size() - rank + axis]) +
         "(" + getArgumentName(cast<BlockArgument>(argument)) + ")";
}

static std::string describe(Value value, unsigned depth) {
  if (std::optional<int64_t> number = evaluate(value))
    return std::to_string(*number);
  if (isa<BlockArgument>(value))
    return getArgumentName(cast<BlockArgument>(value));
  if (std::optional<StringRef> name = findNameInSchedule(value))
    return name->str();
  Operation *op = value.getDefiningOp();
  auto operand = [&](unsigned i) {
    return depth < maxDepth ? describe(op->getOperand(i), depth + 1) : "...";
  };
  auto infix = [&](const char *symbol) {
    return "(" + operand(0) + symbol + operand(1) + ")";
  };
  auto call = [&](StringRef name) {
    return name.str() + "(" +
           llvm::join(llvm::map_range(llvm::seq(op->getNumOperands()), operand),
                      ", ") +
           ")";
  };
  return TypeSwitch<Operation *, std::string>(op)
      .Case([](tensor::DimOp dim) {
        return describeExtent(dim.getSource(),
                              dim.getSource().getType().getRank(),
                              dim.getConstantIndex().value_or(0));
      })
      .Case([](wf::DimOp dim) {
        return describeExtent(getMatrixArgument(dim.getMatrix()), 2,
                              getArgumentAxis(dim));
      })
      .Case([](FieldOp field) {
        return getArgumentField(field) + "(" +
               getArgumentName(getMatrixArgument(field.getMatrix())) + ")";
      })
      .Case([&](arith::AddIOp) { return infix(" + "); })
      .Case([&](arith::SubIOp) { return infix(" - "); })
      .Case([&](arith::MulIOp) { return infix(" * "); })
      .Case<arith::DivSIOp, arith::DivUIOp>([&](auto) { return infix(" / "); })
      .Case([&](arith::MinSIOp) { return call("min"); })
      .Case([&](arith::MaxSIOp) { return call("max"); })
      .Case([&](arith::IndexCastOp) { return operand(0); })
      .Default([&](Operation *) { return call(op->getName().stripDialect()); });
}

std::string describeInteger(Value value) { return describe(value, 0); }

Strings describeIntegers(ValueRange values) {
  return llvm::map_to_vector(values, describeInteger);
}

Strings describeShape(Value tensor) {
  if (auto kernel = tensor.getDefiningOp<KernelOp>()) {
    KernelOutput output =
        kernel.getOutput(cast<OpResult>(tensor).getResultNumber());
    // A pass of a sort may use only half of its buffer.
    return output.role == OutputRole::Sorted
               ? describeIntegers(kernel.getExtents())
               : describeShape(output.destination);
  }
  if (Value first = getFirstValue(tensor))
    return describeShape(first);
  if (auto cast = tensor.getDefiningOp<tensor::CastOp>())
    return describeShape(cast.getSource());

  auto type = cast<ShapedType>(tensor.getType());
  Strings dynamic;
  if (auto slice = tensor.getDefiningOp<tensor::ExtractSliceOp>())
    dynamic = describeIntegers(slice.getSizes());
  else if (auto empty = tensor.getDefiningOp<tensor::EmptyOp>())
    dynamic = describeIntegers(empty.getDynamicSizes());
  else if (auto array = tensor.getDefiningOp<ArrayOp>())
    dynamic = describeIntegers(array.getLength());
  Strings extents;
  for (int64_t axis = 0; axis < type.getRank(); ++axis)
    extents.push_back(
        !type.isDynamicDim(axis) ? std::to_string(type.getDimSize(axis))
        : dynamic.empty()        ? describeExtent(tensor, type.getRank(), axis)
                                 : dynamic[type.getDynamicDimIndex(axis)]);
  return extents;
}

std::string describeProduct(ArrayRef<std::string> factors) {
  uint64_t product = 1;
  for (StringRef factor : factors) {
    uint64_t number;
    if (factor.getAsInteger(10, number))
      return llvm::join(factors, " * ");
    product = llvm::SaturatingMultiply(product, number);
  }
  return std::to_string(product);
}

} // namespace warpfold
