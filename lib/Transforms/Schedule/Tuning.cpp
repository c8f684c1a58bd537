#include "lib/Transforms/Schedule/Tuning.h"

#include "dialect/Variance.h"
#include "lib/Math/Calls.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr unsigned maxVectorUnroll = 4;

/// The shared memory for the states of a thread that has several: one for each
/// of its groups, or for each member that it stages.
static constexpr int64_t sharedBytesPerThread = 64;

/// Bounds the copies of a long body, and so the time to compile it.
static constexpr unsigned maxUnrolledOps = 1280;
/// The same for a strategy that the user gives, where a function of the math
/// library counts as about the longest that is inlined.
static constexpr unsigned maxRequestedOps = 16384, opsPerFunction = 32;

namespace {
/// The traffic of one member.
struct Streams {
  unsigned inputs = 0;
  unsigned widestBytes = 0;
  /// Gathers coalesce only if neighbouring threads take neighbouring members.
  bool hasGather = false;
};
} // namespace

static Streams getStreams(KernelOp kernel) {
  Streams streams;
  auto note = [&](Value operand) {
    streams.widestBytes =
        std::max(streams.widestBytes,
                 getStorageBytes(getElementType(operand.getType())));
  };
  Variance variance(kernel);
  AxisSet members = toAxisSet(kernel.getMemberAxes());
  for (const KernelInput &input : kernel.getAllInputs()) {
    if (input.subscripts && (toAxisSet(*input.subscripts) & members)) {
      ++streams.inputs;
      note(input.value);
    }
    if (input.isGathered())
      for (Operation *gather : input.argument.getUsers()) {
        Operation *root = kernel.getBody()->findAncestorOpInBlock(*gather);
        streams.hasGather |=
            (variance.of(root->getResults()).varying & members) != 0;
      }
  }
  for (const KernelOutput &output : kernel.getAllOutputs())
    if (toAxisSet(output.subscripts) & members)
      note(output.destination);
  return streams;
}

unsigned getMaxStates(KernelOp kernel) {
  int64_t bytes =
      std::max<int64_t>(getStateBytes(kernel, FoldScope::Members), 4);
  return llvm::bit_floor<unsigned>(
      std::max<int64_t>(sharedBytesPerThread / bytes, 1));
}

StrategyAttr getNoWishes(MLIRContext *context) {
  return StrategyAttr::get(context, 0, 0, 0, std::nullopt, 0, std::nullopt);
}

Tuning tuneStreams(KernelOp kernel, unsigned threads) {
  Streams streams = getStreams(kernel);
  if (streams.hasGather || streams.widestBytes == 0)
    return {threads, 1, loadsInFlight};
  unsigned vector = vectorBytes / streams.widestBytes;
  if (kernel.hasAdjacentGroups())
    vector = std::min(vector, getMaxStates(kernel));
  return {
      threads, vector,
      std::clamp(llvm::bit_floor(loadsInFlight / std::max(streams.inputs, 1U)),
                 1U, maxVectorUnroll)};
}

/// What is uniform, as a prologue is, runs once for a whole batch.
static bool isUnrolled(Operation &op, const Variance &variance) {
  auto fold = dyn_cast<FoldOp>(op);
  return fold ? fold.getScope() != FoldScope::Partials
              : variance.of(op.getResults()).varying != 0;
}

Tuning adjust(Tuning tuning, KernelOp kernel, StrategyAttr wishes) {
  unsigned ops = 1, inlinedOps = 1;
  Variance variance(kernel);
  for (Operation &outer : kernel.getBody()->without_terminator())
    if (isUnrolled(outer, variance))
      outer.walk([&](Operation *op) {
        ++ops;
        inlinedOps += isLibraryFunction(op) ? opsPerFunction : 1;
      });
  unsigned &vector = tuning.vector, &unroll = tuning.unroll;
  while (vector * unroll > std::max(maxUnrolledOps / ops, 1U))
    (unroll > 1 ? unroll : vector) /= 2;

  unsigned most = std::max(maxRequestedOps / inlinedOps, vector * unroll);
  if (wishes.getVector() && !kernel.getMatrixType())
    vector = std::min(wishes.getVector(), llvm::bit_floor(most));
  if (wishes.getUnroll())
    unroll = wishes.getUnroll();
  unroll = std::min(unroll, most / vector);
  if (wishes.getThreads())
    tuning.threads = wishes.getThreads();
  tuning.block = wishes.getBlock().value_or(tuning.block);
  return tuning;
}

Tuning adjustToSubtree(Tuning tuning, KernelOp kernel, StrategyAttr wishes) {
  tuning = adjust(tuning, kernel, wishes);
  tuning.unroll = llvm::bit_floor(tuning.unroll);
  return tuning;
}

} // namespace warpfold
