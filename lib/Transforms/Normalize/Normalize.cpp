// Replaces, in program order, each op that touches device data by its kernel.

#include "dialect/SourceInterface.h"
#include "lib/Passes.h"
#include "lib/Support/Faults.h"
#include "lib/Support/HostValues.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Names.h"
#include "lib/Support/Overwrites.h"
#include "lib/Transforms/Normalize/OpKernels.h"
#include "lib/Transforms/Normalize/RotateLoops.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_NORMALIZEPASS
#include "lib/Passes.h.inc"

/// Replaces each query for an extent, in `root` or its regions, by the host
/// value.
static void resolveExtents(Operation *root) {
  Shapes shapes(root);
  root->walk([&](Operation *op) {
    std::optional<int64_t> axis;
    if (auto dim = dyn_cast<tensor::DimOp>(op))
      axis = dim.getConstantIndex();
    else if (auto dim = dyn_cast<wf::DimOp>(op))
      axis = dim.getAxis();
    if (!axis)
      return;
    op->getResult(0).replaceAllUsesWith(shapes.of(op->getOperand(0))[*axis]);
    op->erase();
  });
}

/// Puts each gather in the regions of `root` behind a check.
static void checkGathers(Operation *root) {
  Shapes shapes(root);
  root->walk([&](tensor::ExtractOp gather) {
    if (gather == root || gather.getIndices().empty())
      return;
    ImplicitLocOpBuilder builder(gather.getLoc(), gather);
    gather.replaceAllUsesWith(emitCheckedGather(builder, gather.getTensor(),
                                                gather.getIndices(),
                                                shapes.of(gather.getTensor())));
    gather.erase();
  });
}

/// `tensor` as a value of `type`: the element, if that is a scalar type.
static Value castTo(Type type, Value tensor, Operation *before) {
  ImplicitLocOpBuilder builder(before->getLoc(), before);
  if (isa<TensorType>(type))
    return tensor;
  return tensor::ExtractOp::create(builder, tensor, ValueRange());
}

/// What `terminator` passes on, each as a tensor that an op of its block makes
/// for it alone. So bufferization is free to put that where it is wanted.
static Values separateOperands(Operation *terminator) {
  SetVector<Value> tensors;
  for (Value operand : terminator->getOperands()) {
    Value tensor = operand;
    if (auto element = tensor.getDefiningOp<tensor::ExtractOp>())
      tensor = element.getTensor();
    if (!isa_and_present<wf::KernelOp, scf::WhileOp, scf::IfOp>(
            tensor.getDefiningOp()) ||
        tensor.getParentBlock() != terminator->getBlock() ||
        !tensors.insert(tensor))
      tensors.insert(emitCopy(terminator, operand));
  }
  return Values(tensors.getArrayRef());
}

/// Retypes a scalar that a loop or a branch passes on as a tensor of rank 0,
/// from which its users then extract it.
static void boxScalar(Value value) {
  if (isa<TensorType>(value.getType()))
    return;
  ImplicitLocOpBuilder builder(value.getLoc(), value.getContext());
  builder.setInsertionPointAfterValue(value);
  value.setType(RankedTensorType::get({}, value.getType()));
  auto element = tensor::ExtractOp::create(builder, value, ValueRange());
  value.replaceAllUsesExcept(element, element);
}

/// To its caller, a tensor of rank 0 is a scalar, which may come by value.
static void unboxArguments(func::FuncOp entry) {
  auto builder =
      ImplicitLocOpBuilder::atBlockBegin(entry.getLoc(), &entry.front());
  for (BlockArgument argument : entry.getArguments())
    if (auto type = dyn_cast<RankedTensorType>(argument.getType());
        type && type.getRank() == 0) {
      argument.setType(type.getElementType());
      auto boxed = tensor::FromElementsOp::create(builder, type, argument);
      argument.replaceAllUsesExcept(boxed, boxed);
    }
  entry.setFunctionType(builder.getFunctionType(
      entry.front().getArgumentTypes(), entry.getResultTypes()));
}

static void normalizeOp(Operation *op) {
  if (op->getNumResults() == 0 && isMemoryEffectFree(op))
    return op->erase();

  checkGathers(op);
  rememberSource(op);
  Values tensors = cast<wf::SourceOpInterface>(op).normalize();
  if (!tensors.empty() && tensors.front() == op->getResult(0))
    return;
  for (auto [result, tensor] : llvm::zip_equal(op->getResults(), tensors))
    result.replaceAllUsesWith(castTo(result.getType(), tensor, op));
  op->erase();
}

/// Whether the preconditions hold that apply wherever `region` runs.
static Index preconditionsHold(ImplicitLocOpBuilder &host, Region &region) {
  Index all = Index::boolean(host, true);
  for (Operation &op : region.getOps()) {
    if (auto precondition = dyn_cast<wf::RequireOp>(op)) {
      all = all & precondition.getCondition();
    } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
      all = all & preconditionsHold(host, loop.getAfter());
    } else if (auto branch = dyn_cast<scf::IfOp>(op);
               branch && isHostBranch(branch)) {
      Index first = preconditionsHold(host, branch.getThenRegion());
      Index second = preconditionsHold(host, branch.getElseRegion());
      all = all & Index(host, branch.getCondition()).select(first, second);
    }
  }
  return all;
}

/// Has both sides of `branch` make each of their tensors in one, whose extents
/// the host must know before the call. They are those of the side that it
/// takes, or else of any side whose preconditions hold.
static void shareDestinations(scf::IfOp branch) {
  Shapes shapes(branch, "the branch");
  ImplicitLocOpBuilder &host = shapes.host;
  bool isOnHost = isHostBranch(branch);
  Index firstCounts = isOnHost
                          ? Index(host, branch.getCondition())
                          : preconditionsHold(host, branch.getThenRegion());
  Index secondCounts = isOnHost
                           ? Index::boolean(host, false)
                           : preconditionsHold(host, branch.getElseRegion());
  for (auto [one, other] : llvm::zip_equal(branch.thenYield().getOperands(),
                                           branch.elseYield().getOperands())) {
    auto type = cast<RankedTensorType>(one.getType());
    Values firsts = shapes.of(one), seconds = shapes.of(other), sizes;
    for (auto [axis, first, second] : llvm::enumerate(firsts, seconds)) {
      if (!type.isDynamicDim(axis))
        continue;
      Index size = firstCounts.select(first, second);
      sizes.push_back(size);
      // As an equation, which wf-unify-shapes can use.
      if (!isOnHost)
        shapes.requireOfBoth(size.equals(secondCounts.select(second, size)),
                             first, second, "its sides to yield equal shapes");
    }
    // The preconditions of both sides may fail, and leave no sound size.
    if (!isOnHost && !firstCounts.isTrue() && !secondCounts.isTrue())
      shapes.fromSizes(type, sizes);
    Value shared = tensor::EmptyOp::create(host, type, sizes);
    makeIn(shared, one);
    makeIn(shared, other);
  }
}

namespace {
class Normalizer {
public:
  explicit Normalizer(DenseSet<Operation *> hostOps)
      : hostOps(std::move(hostOps)) {}

  /// Normalizes the ops from `first` on, and returns the tensors for their
  /// terminator.
  Values normalizeFrom(Operation *first) {
    Operation *terminator = first->getBlock()->getTerminator();
    for (Operation &op : llvm::make_early_inc_range(llvm::make_range(
             first->getIterator(), terminator->getIterator()))) {
      if (controlsLaunches(&op)) {
        normalizeControl(&op);
        continue;
      }
      if (hostOps.contains(&op) && isDivision(&op))
        Shapes(&op).requireDivisor(op.getOperand(1));
      bool isExtent = isa<tensor::DimOp, wf::DimOp>(op);
      resolveExtents(&op);
      if (!isExtent && !hostOps.contains(&op) &&
          (!isa<arith::ConstantOp>(op) ||
           isa<TensorType>(op.getResult(0).getType())))
        normalizeOp(&op);
    }
    return separateOperands(terminator);
  }

private:
  void normalizeControl(Operation *op) {
    if (auto loop = dyn_cast<scf::WhileOp>(op))
      normalizeLoop(loop);
    else
      normalizeBranch(cast<scf::IfOp>(op));
    llvm::for_each(op->getResults(), boxScalar);
  }

  void normalizeLoop(scf::WhileOp loop) {
    // The loop will update these in place. Fusion leaves few of the copies.
    for (OpOperand &init : loop->getOpOperands())
      init.set(emitCopy(loop, init.get()));
    llvm::for_each(loop.getBeforeArguments(), boxScalar);
    loop.getConditionOp().getArgsMutable().assign(loop.getBeforeArguments());
    eraseDeadOps(*loop.getBeforeBody());
    Values yielded = normalizeRegion(loop.getAfter());

    hoistHostOpsOutOf(loop);
    Shapes shapes(loop, "the loop");
    for (auto [first, next] : llvm::zip_equal(loop.getInits(), yielded)) {
      Values before = shapes.of(first);
      shapes.requireEqual(before, shapes.of(next),
                          "each turn to keep the shape of what it carries");
    }
  }

  void normalizeBranch(scf::IfOp branch) {
    Value condition = branch.getCondition();
    if (isa<BlockArgument>(condition))
      branch.getConditionMutable().set(
          castTo(condition.getType(), emitCopy(branch, condition), branch));
    for (Region &side : branch->getRegions())
      normalizeRegion(side);
    hoistHostOpsOutOf(branch);
    if (branch.getNumResults() > 0)
      shareDestinations(branch);
  }

  Values normalizeRegion(Region &region) {
    if (region.empty())
      return {};
    Block &block = region.front();
    Operation *first = &block.front();
    llvm::for_each(block.getArguments(), boxScalar);
    Values yielded = normalizeFrom(first);
    block.getTerminator()->setOperands(yielded);
    eraseDeadOps(block);
    return yielded;
  }

  DenseSet<Operation *> hostOps;
};

struct NormalizePass : impl::NormalizePassBase<NormalizePass> {
  void runOnOperation() override {
    unboxArguments(getOperation());
    rotateLoops(getOperation());
    FailureOr<DenseSet<Operation *>> hostOps = findHostOps(getOperation());
    if (failed(hostOps))
      return signalPassFailure();

    Block &entry = getOperation().front();
    Values results =
        Normalizer(std::move(*hostOps)).normalizeFrom(&entry.front());
    Operation *returnOp = entry.getTerminator();
    for (auto [operand, tensor] : llvm::zip(returnOp->getOpOperands(), results))
      operand.set(castTo(operand.get().getType(), tensor, returnOp));
    eraseDeadOps(entry);
  }
};
} // namespace

} // namespace warpfold
