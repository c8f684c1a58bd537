// Computes the elements of a temporary where they are read.

#include "dialect/Variance.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Launches.h"
#include "lib/Transforms/Fuse/Fusion.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
namespace {
/// What one element costs to compute.
struct Cost {
  unsigned bytes = 0;
  unsigned ops = 0;
  bool hasFold = false;
};

/// How the users read a tensor.
struct Reads {
  /// How often each element is read.
  unsigned count = 0;
  /// Whether there is no bound on that: a broadcast, the vector of an SpMV, or
  /// a loop.
  bool isUnbounded = false;
};
} // namespace

/// So much arithmetic hides behind the load that it follows.
static constexpr unsigned freeOps = 4;

/// A body of more ops is not copied, or chains of them would grow without end.
static constexpr unsigned maxCopiedOps = 256;

static Cost getCost(KernelOp kernel, ValueRange elements) {
  Cost cost;
  DenseSet<Value> used(llvm::from_range, elements);
  for (Operation *root : getBodySlice(elements)) {
    used.insert_range(getUsedValues(root));
    root->walk([&](Operation *op) {
      cost.hasFold |= isa<FoldOp>(op);
      if (auto gather = dyn_cast<tensor::ExtractOp>(op))
        cost.bytes += getStorageBytes(gather.getType());
      else if (isa<arith::DivFOp>(op) ||
               !isa<arith::ArithDialect>(op->getDialect()))
        cost.ops += 1 + freeOps;
      else if (!isa<arith::ConstantOp>(op))
        ++cost.ops;
    });
  }
  for (const KernelInput &input : kernel.getAllInputs())
    if (input.subscripts && !input.subscripts->empty() &&
        used.contains(input.argument))
      cost.bytes += getStorageBytes(input.argument.getType());
  return cost;
}

static void countReads(KernelOp kernel, const KernelInput &input,
                       Reads &reads) {
  AxisSet all = toAxisSet(kernel.getAllAxes());
  if (input.subscripts) {
    AxisSet axes = toAxisSet(*input.subscripts);
    ++reads.count;
    reads.isUnbounded |= axes != all &&
                         (!kernel.getPattern() || kernel.getMatrixType()) &&
                         axes != toAxisSet(kernel.getGroupAxes());
    return;
  }
  Variance variance(kernel);
  for (Operation *gather : input.argument.getUsers()) {
    Operation *root = kernel.getBody()->findAncestorOpInBlock(*gather);
    AxisSet varying = variance.of(getUsedValues(root)).varying;
    ++reads.count;
    auto loop = gather->getParentOfType<LoopLikeOpInterface>();
    reads.isUnbounded |= varying != all || (loop && kernel->isAncestor(loop));
  }
}

static bool isKernelInput(OpOperand &use) {
  auto kernel = dyn_cast<KernelOp>(use.getOwner());
  return kernel && kernel.getPattern() != use.get();
}

/// A later read of such a tensor would keep `kernel` from updating it in place.
static bool readsCarried(KernelOp kernel) {
  return llvm::any_of(kernel.getAllInputs(), [](const KernelInput &input) {
    return isa<BlockArgument>(input.value) && !isEntryArgument(input.value) &&
           input.subscripts != Axes();
  });
}

static bool isWorthIt(KernelOp producer, const KernelOutput &output) {
  if (llvm::none_of(output.result.getUses(), isKernelInput))
    return false;
  Cost cost = getCost(producer, output.yielded);
  if (cost.hasFold ||
      !llvm::all_of(output.result.getUsers(), [&](Operation *user) {
        auto consumer = dyn_cast<KernelOp>(user);
        return !consumer || fitOneLaunch(consumer, producer);
      }))
    return false;
  if (output.subscripts.empty())
    return cost.ops <= maxCopiedOps;
  if (!llvm::all_of(output.result.getUses(), isKernelInput))
    return false;

  Reads reads;
  for (OpOperand &use : output.result.getUses()) {
    auto consumer = cast<KernelOp>(use.getOwner());
    countReads(consumer, consumer.getInput(use), reads);
    reads.isUnbounded |= repeatsFor(consumer, output.result);
  }
  unsigned stored = getStorageBytes(output.yielded.getType());
  if (reads.isUnbounded)
    return cost.bytes <= stored && cost.ops <= freeOps;
  // What the producer loads for its other outputs it will load still.
  SmallVector<Value> others(producer.getYieldedValues());
  others.erase(others.begin() +
               cast<OpResult>(output.result).getResultNumber());
  unsigned saved = getCost(producer, producer.getYieldedValues()).bytes -
                   getCost(producer, others).bytes;
  if (saved < cost.bytes && readsCarried(producer))
    return false;
  return (reads.count == 1 || reads.count * cost.ops <= maxCopiedOps) &&
         reads.count * cost.bytes <= saved + (1 + reads.count) * stored;
}

Value computeAt(KernelDraft &draft, KernelOp producer, Value value,
                IRMapping &mapping) {
  return draft.cloneSlice(
      producer, value, mapping, [&](const KernelInput &input) -> Value {
        if (!input.subscripts || input.subscripts->empty())
          return draft.borrow(input, {});
        SmallVector<Value> at;
        for (Value index : pick(producer.getIndices(), *input.subscripts))
          at.push_back(mapping.lookup(index));
        return tensor::ExtractOp::create(draft.body, draft.capture(input.value),
                                         at);
      });
}

/// Emits into `draft` the element of `output` at `indices`.
static Value computeAt(KernelDraft &draft, KernelOp producer,
                       const KernelOutput &output, ValueRange indices) {
  // Its copies may be made any number of times.
  producer.walk(
      [](tensor::ExtractOp gather) { gather->removeAttr(coversAttrName); });
  IRMapping mapping;
  mapping.map(pick(producer.getIndices(), output.subscripts), indices);
  return computeAt(draft, producer, output.yielded, mapping);
}

static void recomputeIn(KernelOp consumer, KernelOp producer,
                        const KernelOutput &output) {
  SmallVector<KernelInput> inputs = consumer.getAllInputs();
  KernelDraft draft(consumer);
  for (KernelInput &input : inputs) {
    if (input.value != output.result)
      continue;
    if (input.subscripts) {
      draft.body.setInsertionPointToStart(&draft.getBlock());
      input.argument.replaceAllUsesWith(
          computeAt(draft, producer, output,
                    pick(draft.getIndices(), *input.subscripts)));
      continue;
    }
    for (Operation *user : llvm::to_vector(input.argument.getUsers())) {
      auto gather = cast<tensor::ExtractOp>(user);
      draft.body.setInsertionPoint(gather);
      gather.replaceAllUsesWith(
          computeAt(draft, producer, output, gather.getIndices()));
      gather.erase();
    }
  }
  OpBuilder builder(consumer);
  draft.build(builder);
}

LogicalResult recompute(OpResult result) {
  auto producer = cast<KernelOp>(result.getOwner());
  KernelOutput output = producer.getOutput(result.getResultNumber());
  if (!isWorthIt(producer, output))
    return failure();
  SetVector<Operation *> consumers;
  for (OpOperand &use : result.getUses())
    if (isKernelInput(use))
      consumers.insert(use.getOwner());
  for (Operation *consumer : consumers)
    recomputeIn(cast<KernelOp>(consumer), producer, output);
  return success();
}

} // namespace warpfold
