// Computes the elements of a temporary where they are read.

#include "dialect/Variance.h"
#include "lib/Support/Hazards.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Patches.h"
#include "lib/Transforms/Fuse/Cost.h"
#include "lib/Transforms/Fuse/Placement.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static bool isKernelInput(OpOperand &use) {
  auto kernel = dyn_cast<KernelOp>(use.getOwner());
  return kernel && kernel.getPattern() != use.get() && !kernel.isDpsInit(&use);
}

/// A later read of such a tensor would keep `kernel` from updating it in place.
/// One that a patch takes over is read before that in any case.
static bool readsCarried(KernelOp kernel, Value element) {
  return llvm::any_of(kernel.getAllInputs(), [&](const KernelInput &input) {
    return isa<BlockArgument>(input.value) && !isEntryArgument(input.value) &&
           input.subscripts != Axes() && getOverwriters(input.value).empty() &&
           dependsOn(element, input.argument);
  });
}

/// Whether `consumer` would still find what `producer` computes `value` from.
/// Only scalar code may read a tensor that it patches.
static bool seesSameInputs(KernelOp consumer, KernelOp producer, Value value) {
  return llvm::all_of(producer.getAllInputs(), [&](const KernelInput &input) {
    return llvm::all_of(getOverwriters(input.value), [&](Operation *writer) {
      return (writer == consumer ? consumer.getRank() == 0
                                 : staysBefore(consumer, writer)) ||
             !dependsOn(value, input.argument);
    });
  });
}

static bool isWorthIt(KernelOp producer, const KernelOutput &output) {
  if (producer.scatters() || output.role == OutputRole::Patch ||
      llvm::none_of(output.result.getUses(), isKernelInput))
    return false;
  Cost cost = getCost(producer, output.yielded);
  if (cost.hasFold ||
      !llvm::all_of(output.result.getUsers(), [&](Operation *user) {
        auto consumer = dyn_cast<KernelOp>(user);
        return !consumer ||
               hasRoomToRecompute(consumer, cast<OpResult>(output.result));
      }))
    return false;
  if (output.subscripts.empty())
    return cost.ops <= maxCopiedOps;
  if (!llvm::all_of(output.result.getUses(), [&](OpOperand &use) {
        return isKernelInput(use) &&
               seesSameInputs(cast<KernelOp>(use.getOwner()), producer,
                              output.yielded);
      }))
    return false;

  int64_t reads = 0;
  Repeats repeats = Repeats::Never;
  for (OpOperand &use : output.result.getUses()) {
    auto consumer = cast<KernelOp>(use.getOwner());
    KernelInput input = consumer.getInput(use);
    reads += input.subscripts ? 1 : input.argument.getNumUses();
    repeats = std::max(repeats, repeatsFor(consumer, output.result)
                                    ? Repeats::Often
                                    : getRepeats(consumer, input));
  }
  int64_t stored = getStorageBytes(output.yielded.getType());
  if (repeats == Repeats::Often)
    return cost.bytes <= stored && cost.ops <= freeOps;
  if (repeats == Repeats::Perhaps && cost.ops > maxRiskedOps)
    return false;

  // What the producer needs for its other outputs it will load and compute
  // still.
  SmallVector<Value> others(producer.getYieldedValues());
  others.erase(others.begin() +
               cast<OpResult>(output.result).getResultNumber());
  Cost before = getCost(producer, producer.getYieldedValues());
  Cost after = getCost(producer, others);
  int64_t savedBytes = before.bytes - after.bytes;
  if (savedBytes < cost.bytes && readsCarried(producer, output.yielded))
    return false;
  int64_t movedOps = reads == 1 ? before.ops - after.ops : 0;
  return reads * cost.ops - movedOps <= maxCopiedOps &&
         reads * cost.bytes <= savedBytes + (1 + reads) * stored;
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
  // Scalar code before a loop is not for each turn to repeat.
  bool staysOutOfLoops = output.subscripts.empty() &&
                         getCost(producer, output.yielded).ops > freeOps;
  SetVector<Operation *> consumers;
  for (OpOperand &use : result.getUses())
    if (isKernelInput(use) &&
        seesSameInputs(cast<KernelOp>(use.getOwner()), producer,
                       output.yielded) &&
        !(staysOutOfLoops && repeatsFor(use.getOwner(), result)))
      consumers.insert(use.getOwner());
  for (Operation *consumer : consumers)
    recomputeIn(cast<KernelOp>(consumer), producer, output);
  return success(!consumers.empty());
}

} // namespace warpfold
