#include "lib/Target/Explain.h"

#include "dialect/Ops.h"
#include "lib/Support/BindSizes.h"
#include "lib/Support/ExposedLoops.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Names.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Support/IndentedOstream.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

using Strings = SmallVector<std::string>;

/// A formula that nests deeper is cut short.
static constexpr unsigned maxDepth = 4;

static std::string nameOf(Value argument) {
  return getArgumentName(cast<BlockArgument>(argument));
}

static std::string describeExtent(Value argument, int64_t rank, int64_t axis) {
  if (std::optional<int64_t> extent = getBoundExtent(argument, axis))
    return std::to_string(*extent);
  constexpr std::array names{"planes", "rows", "columns"};
  return std::string(rank == 1 ? "length" : names[maxRank - rank + axis]) +
         "(" + nameOf(argument) + ")";
}

static bool isCountOfParts(Value value) {
  return llvm::any_of(value.getUsers(), [&](Operation *user) {
    auto kernel = dyn_cast<KernelOp>(user);
    if (isa<tensor::EmptyOp>(user))
      return llvm::any_of(user->getUses(), [](OpOperand &use) {
        auto writer = dyn_cast<KernelOp>(use.getOwner());
        return writer &&
               writer.getOutput(writer.getTiedOpResult(&use).getResultNumber())
                       .subscripts == Axes{writer.getPartAxis()};
      });
    return kernel && llvm::is_contained(kernel.getSchedule(), value);
  });
}

/// An integer of the host as a formula.
static std::string describe(Value value, unsigned depth = 0) {
  if (std::optional<int64_t> number = evaluate(value))
    return std::to_string(*number);
  if (isa<BlockArgument>(value))
    return nameOf(value);
  if (isCountOfParts(value))
    return "parts";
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
        return describeExtent(dim.getMatrix(), 2, dim.getAxis());
      })
      .Case([&](arith::AddIOp) { return infix(" + "); })
      .Case([&](arith::SubIOp) { return infix(" - "); })
      .Case([&](arith::MulIOp) { return infix(" * "); })
      .Case<arith::DivSIOp, arith::DivUIOp>([&](auto) { return infix(" / "); })
      .Case([&](arith::MinSIOp) { return call("min"); })
      .Case([&](arith::MaxSIOp) { return call("max"); })
      .Case([&](arith::IndexCastOp) { return operand(0); })
      .Case([&](arith::SelectOp select) {
        return isCountOfParts(select.getTrueValue()) ? operand(1)
                                                     : call("select");
      })
      .Default([&](Operation *) { return call(op->getName().stripDialect()); });
}

static Strings describeAll(ValueRange values) {
  return llvm::map_to_vector(values,
                             [](Value value) { return describe(value); });
}

static Strings describeShape(Value tensor) {
  if (auto kernel = tensor.getDefiningOp<KernelOp>())
    return describeShape(
        kernel.getTiedOpOperand(cast<OpResult>(tensor))->get());
  if (Value first = getFirstValue(tensor))
    return describeShape(first);
  if (auto cast = tensor.getDefiningOp<tensor::CastOp>())
    return describeShape(cast.getSource());

  auto type = cast<ShapedType>(tensor.getType());
  Strings dynamic;
  if (auto slice = tensor.getDefiningOp<tensor::ExtractSliceOp>())
    dynamic = describeAll(slice.getSizes());
  else if (auto empty = tensor.getDefiningOp<tensor::EmptyOp>())
    dynamic = describeAll(empty.getDynamicSizes());
  Strings extents;
  for (int64_t axis = 0; axis < type.getRank(); ++axis)
    extents.push_back(
        !type.isDynamicDim(axis) ? std::to_string(type.getDimSize(axis))
        : dynamic.empty()        ? describeExtent(tensor, type.getRank(), axis)
                                 : dynamic[type.getDynamicDimIndex(axis)]);
  return extents;
}

/// What the caller knows `tensor` as, if anything.
static std::optional<std::string> findName(Value tensor) {
  if (isEntryArgument(tensor))
    return nameOf(tensor);
  if (auto carried = dyn_cast<BlockArgument>(tensor))
    return findName(
        carried.getOwner()->getParentOp()->getResult(carried.getArgNumber()));
  if (isa<tensor::ExtractSliceOp, tensor::CastOp>(tensor.getDefiningOp()))
    return findName(tensor.getDefiningOp()->getOperand(0));
  for (OpOperand &use : tensor.getUses()) {
    Operation *user = use.getOwner();
    Value next;
    if (isa<func::ReturnOp>(user))
      return "result " + std::to_string(use.getOperandNumber());
    if (isa<scf::YieldOp>(user))
      next = user->getParentOp()->getResult(use.getOperandNumber());
    else if (isa<scf::WhileOp>(user))
      next = user->getResult(use.getOperandNumber());
    else if (isa<tensor::ExtractOp>(user))
      next = user->getResult(0);
    else if (auto kernel = dyn_cast<KernelOp>(user);
             kernel && kernel.isDpsInit(&use))
      next = kernel.getTiedOpResult(&use);
    if (std::optional<std::string> name = next ? findName(next) : std::nullopt)
      return name;
  }
  return std::nullopt;
}

/// A number, if all `factors` are.
static std::string describeProduct(ArrayRef<std::string> factors) {
  uint64_t product = 1;
  for (StringRef factor : factors) {
    uint64_t number;
    if (factor.getAsInteger(10, number))
      return llvm::join(factors, " * ");
    product = llvm::SaturatingMultiply(product, number);
  }
  return std::to_string(product);
}

static std::string describeTraffic(Value operand) {
  std::string name = findName(operand).value_or("scratch");
  unsigned bytes = getStorageBytes(getElementType(operand.getType()));
  auto matrix = dyn_cast<MatrixType>(operand.getType());
  if (!matrix) {
    Strings factors = describeShape(operand);
    factors.insert(factors.begin(), std::to_string(bytes));
    return name + ": " + describeProduct(factors) + " bytes";
  }
  if (std::optional<int64_t> total = getBoundNumber(operand))
    return name + ": at most " + std::to_string(*total) + " bytes";
  if (matrix.getLayout() == Layout::Packed)
    return name + ": " + std::to_string(bytes) + " * slots(" + name +
           ") bytes, and its tiles' indices";
  bytes += getStorageBytes(matrix.getIndexType());
  return name + ": " + std::to_string(bytes) +
         (matrix.getLayout() == Layout::Csr ? " * entries(" : " * slots(") +
         name + ") bytes" +
         (matrix.getLayout() == Layout::Ell ? "" : ", and its offsets");
}

static void explainLaunch(KernelOp kernel, raw_indented_ostream &os) {
  for (const auto &[kind, axes] :
       {std::pair("groups", kernel.getGroupAxes()),
        std::pair("members", kernel.getMatrixType()
                                 ? Axes()
                                 : Axes(kernel.getMemberAxes()))})
    if (!axes.empty())
      os << ", "
         << llvm::join(describeAll(pick(kernel.getExtents(), axes)), " x ")
         << ' ' << kind;
  os << '\n';
  os.indent();
  for (StringRef source : getSources(kernel))
    os << "fuses  " << source << '\n';
  SetVector<Value> operands;
  if (kernel.getPattern())
    operands.insert(kernel.getPattern());
  operands.insert_range(kernel.getInputs());
  for (Value operand : operands)
    if (isa<TensorType, MatrixType>(operand.getType()))
      os << "reads  " << describeTraffic(operand) << '\n';
  for (Value result : kernel.getResults())
    os << "writes " << describeTraffic(result)
       << (kernel.getDomain() == Domain::Runs &&
                   kernel.getOutput(cast<OpResult>(result).getResultNumber())
                           .subscripts == Axes{groupAxis}
               ? ", only for groups in several parts\n"
               : "\n");
  os.unindent();
}

static std::string describeCondition(scf::IfOp branch) {
  if (branch->hasAttr(WfDialect::guardAttrName))
    return "this side's preconditions hold";
  auto test = branch.getCondition().getDefiningOp<arith::CmpIOp>();
  if (test && isCountOfParts(test.getLhs()))
    return test.getPredicate() == arith::CmpIPredicate::eq
               ? "the work is one part"
               : "the matrix has rows in pieces";
  if (test && test.getLhs().getDefiningOp<FieldOp>())
    return "the matrix has hot columns";
  return "the condition" + describePlace(branch) + " holds";
}

static void explainBlock(Block &block, func::FuncOp entry, size_t &launches,
                         raw_indented_ostream &os);

/// A branch that is decided. The other side's launches keep their numbers.
static void explainSide(scf::IfOp branch, bool holds, func::FuncOp entry,
                        size_t &launches, raw_indented_ostream &os) {
  os.unindent();
  for (Region &side : branch->getRegions())
    if (!side.empty() && holds == (side.getRegionNumber() == 0))
      explainBlock(side.front(), entry, launches, os);
    else
      side.walk([&](KernelOp) { ++launches; });
  os.indent();
}

static void explainBlock(Block &block, func::FuncOp entry, size_t &launches,
                         raw_indented_ostream &os) {
  os.indent();
  for (Operation &op : block) {
    if (auto kernel = dyn_cast<KernelOp>(op)) {
      os << "launch " << getKernelName(entry, launches++);
      explainLaunch(kernel, os);
    } else if (auto branch = dyn_cast<scf::IfOp>(op)) {
      if (std::optional<int64_t> holds = evaluate(branch.getCondition())) {
        explainSide(branch, *holds, entry, launches, os);
        continue;
      }
      os << "if " << describeCondition(branch) << ":\n";
      explainBlock(*branch.thenBlock(), entry, launches, os);
      if (branch.elseBlock() && !llvm::hasSingleElement(*branch.elseBlock())) {
        os << "else:\n";
        explainBlock(*branch.elseBlock(), entry, launches, os);
      }
    } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
      os << "each turn of the loop" << describePlace(loop) << ":\n";
      explainBlock(*loop.getAfterBody(), entry, launches, os);
    }
  }
  os.unindent();
}

/// To callers, an `index` is an `i64`, and a tensor of rank 0 a scalar.
static std::string describeType(Type type) {
  if (!isa<MatrixType>(type)) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    Type element = getElementType(type);
    if (element.isIndex())
      element = IntegerType::get(type.getContext(), 64);
    type = tensor && tensor.getRank() > 0 ? tensor.clone(element) : element;
  }
  std::string text;
  llvm::raw_string_ostream(text) << type;
  return text;
}

std::string describeSignature(func::FuncOp entry) {
  auto describeArgument = [](Value argument) {
    return nameOf(argument) + ": " + describeType(argument.getType());
  };
  std::string results =
      llvm::join(llvm::map_range(entry.getResultTypes(), describeType), ", ");
  return entry.getName().str() + "(" +
         llvm::join(llvm::map_range(entry.getArguments(), describeArgument),
                    ", ") +
         ") -> " + (entry.getNumResults() == 1 ? results : "(" + results + ")");
}

std::string writeExplanation(ModuleOp program,
                             std::span<const ArgumentSize> sizes) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  raw_indented_ostream os(stream);
  for (auto function : program.getOps<func::FuncOp>()) {
    os << (text.empty() ? "" : "\n") << function.getName() << '('
       << llvm::join(llvm::map_range(function.getArguments(), nameOf), ", ")
       << ")\n";
    if (!sizes.empty())
      bindSizes(function, sizes);
    if (!findExposedLoops(function.front()).empty())
      os << "  launch " << getKernelName(function, getKernels(function).size())
         << ", to clear the flag by which a fault ends later loops\n";
    size_t launches = 0;
    explainBlock(function.front(), function, launches, os);
    os.flush();
  }
  return text;
}

} // namespace warpfold
