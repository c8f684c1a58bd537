#include "lib/Transforms/Fuse/Cost.h"

#include "dialect/Variance.h"
#include "lib/Support/Complex.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static int64_t countOps(Operation *op) {
  if (isa<LoopLikeOpInterface>(op))
    return maxCopiedOps + 1;
  if (isa<arith::ConstantOp, LookupOp, tensor::ExtractOp>(op) ||
      movesParts(op) || op->hasTrait<OpTrait::IsTerminator>())
    return 0;
  return isa<arith::ArithDialect>(op->getDialect()) && !isa<arith::DivFOp>(op)
             ? 1
             : 1 + freeOps;
}

Cost getCost(KernelOp kernel, ValueRange elements) {
  Cost cost;
  DenseSet<Value> used(llvm::from_range, elements);
  for (Operation *root : getBodySlice(elements)) {
    used.insert_range(getUsedValues(root));
    root->walk([&](Operation *op) {
      cost.hasFold |= isa<FoldOp>(op);
      cost.ops += countOps(op);
      if (auto gather = dyn_cast<tensor::ExtractOp>(op))
        cost.bytes += getStorageBytes(gather.getType());
    });
  }
  for (const KernelInput &input : kernel.getAllInputs())
    if (input.subscripts && !input.subscripts->empty() &&
        used.contains(input.argument))
      cost.bytes += getStorageBytes(input.argument.getType());
  return cost;
}

int64_t countOpsSinceFolds(Value element) {
  int64_t ops = 0;
  for (Operation *root : getBodySlice(element, [](Value value) {
         return value.getDefiningOp<FoldOp>() != nullptr;
       }))
    root->walk([&](Operation *op) { ops += countOps(op); });
  return ops;
}

namespace {
/// How the values of a body, those in its regions too, follow the domain.
class Positions {
public:
  struct Info {
    AxisSet varying = 0;
    /// The axes whose indices can be told from the value.
    AxisSet revealed = 0;
  };

  explicit Positions(KernelOp kernel) {
    Variance variance(kernel);
    Block *body = kernel.getBody();
    for (BlockArgument argument : body->getArguments())
      infos[argument].varying = variance.of(argument).varying;
    for (Value index : kernel.getIndices())
      infos[index].revealed = infos[index].varying;
    body->walk([&](Operation *op) {
      Info info{op->getBlock() == body ? variance.of(op->getResults()).varying
                                       : of(getUsedValues(op)).varying,
                getRevealed(op)};
      for (Value result : op->getResults())
        infos[result] = info;
    });
  }

  Info of(ValueRange values) const {
    Info all;
    for (Value value : values) {
      Info info = infos.lookup(value);
      all.varying |= info.varying;
      all.revealed |= info.revealed;
    }
    return all;
  }

private:
  /// A shift hides nothing, nor does a stride that is known not to be 0.
  AxisSet getRevealed(Operation *op) const {
    auto hidesNothing = [&](Value operand) {
      if (isa<arith::MulIOp>(op))
        return matchPattern(operand, m_NonZero());
      return isa<arith::AddIOp, arith::SubIOp>(op) && of(operand).varying == 0;
    };
    return llvm::any_of(op->getOperands(), hidesNothing)
               ? of(op->getOperands()).revealed
               : 0;
  }

  DenseMap<Value, Info> infos;
};
} // namespace

static Repeats getRepeats(KernelOp kernel, tensor::ExtractOp gather,
                          const Positions &positions) {
  Operation *root = gather;
  while (root->getParentOp() != kernel) {
    root = root->getParentOp();
    if (isa<LoopLikeOpInterface, FoldOp>(root))
      return Repeats::Often;
  }
  AxisSet all = toAxisSet(kernel.getAllAxes());
  Positions::Info indices = positions.of(gather.getIndices());
  // An insertion that has joined a larger domain no longer covers just once.
  if (indices.revealed == all ||
      (gather->hasAttr(coversAttrName) &&
       positions.of(root->getResults()).varying == all))
    return Repeats::Never;
  // A member of the segments tells its group.
  if (kernel.getPattern() && !kernel.getMatrixType() &&
      (indices.varying & toAxisSet(memberAxis)))
    indices.varying |= toAxisSet(groupAxis);
  return indices.varying == all ? Repeats::Perhaps : Repeats::Often;
}

static bool isUsedByMembers(KernelOp kernel, Value argument) {
  SmallVector<Value> values;
  for (FoldOp fold : kernel.getFolds(FoldScope::Members))
    values.push_back(fold.getResult(0));
  for (const KernelOutput &output : kernel.getAllOutputs())
    if (toAxisSet(output.subscripts) & toAxisSet(kernel.getMemberAxes()))
      values.push_back(output.yielded);
  return llvm::is_contained(values, argument) ||
         llvm::any_of(getBodySlice(values), [&](Operation *op) {
           return llvm::is_contained(getUsedValues(op), argument);
         });
}

static Repeats getRepeatsInSweep(KernelOp kernel, const KernelInput &input) {
  if (!input.subscripts) {
    Positions positions(kernel);
    Repeats worst = Repeats::Never;
    for (Operation *gather : input.argument.getUsers())
      worst =
          std::max(worst, getRepeats(kernel, cast<tensor::ExtractOp>(gather),
                                     positions));
    return worst;
  }
  AxisSet axes = toAxisSet(*input.subscripts);
  if (axes == toAxisSet(kernel.getAllAxes()))
    return Repeats::Never;
  if (axes == toAxisSet(kernel.getGroupAxes()))
    return isUsedByMembers(kernel, input.argument) ? Repeats::Perhaps
                                                   : Repeats::Never;
  // A member of the segments lies in one of them, but a column in many rows.
  bool isInOneSegment =
      axes == toAxisSet(otherAxes(groupAxis, kernel.getRank())) &&
      kernel.getPattern() && !kernel.getMatrixType();
  return isInOneSegment ? Repeats::Never : Repeats::Often;
}

Repeats getRepeats(KernelOp kernel, const KernelInput &input) {
  Repeats repeats = getRepeatsInSweep(kernel, input);
  // Two launches compute a sort's keys, and must agree. So no loop may join
  // them, which a fault could end early.
  if (kernel.sorts() && dependsOn(kernel.getOutput(0).yielded, input.argument))
    return std::max(repeats, Repeats::Perhaps);
  return repeats == Repeats::Never && countSweeps(kernel) > 1 &&
                 isUsedByMembers(kernel, input.argument)
             ? Repeats::Perhaps
             : repeats;
}

} // namespace warpfold
