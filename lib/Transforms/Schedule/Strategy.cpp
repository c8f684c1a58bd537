// The default strategies. The times are from an H200.

#include "dialect/Variance.h"
#include "lib/Support/Combiners.h"
#include "lib/Support/Geometry.h"
#include "lib/Transforms/Schedule/Schedule.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Summing 2^28 floats took 233 us with these, 238 with half the threads and
/// 244 with half the blocks too; CUB took 235.
static constexpr unsigned defaultMaxBlocks = 1024;
static constexpr unsigned wholeThreads = 512;

static constexpr unsigned groupThreads = 256;

/// ELL on a 5-point stencil took 313 us with these, and 324 with twice as many.
static constexpr unsigned sparseThreads = 128;

/// The shared memory for the states of a thread that has several: one for each
/// of its groups, or for each member that it scans.
static constexpr unsigned sharedBytesPerThread = 64;

/// The loads that a thread keeps in flight, over all its inputs.
static constexpr unsigned loadsInFlight = 8;
static constexpr unsigned maxVectorUnroll = 4;

/// Bounds the copies of a long body, and so the time to compile it.
static constexpr unsigned maxUnrolledOps = 1024;

bool allowsAtomics(KernelOp kernel) {
  return kernel.hasFolds() && kernel.getGroupAxes().empty() &&
         llvm::all_of(kernel.getOps<FoldOp>(), [](FoldOp fold) {
           // A narrower atomic would touch the bytes beside the result.
           Type type = fold.getType(0);
           return getSimpleKind(fold) && !type.isIndex() &&
                  getStorageBytes(type) >= 4;
         });
}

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

static unsigned getStateBytes(KernelOp kernel) {
  unsigned bytes = 0;
  for (FoldOp fold : kernel.getFolds(FoldScope::Members))
    for (Type type : fold.getResultTypes())
      bytes += std::max(getStorageBytes(type), 4U);
  return std::max(bytes, 4U);
}

static unsigned chooseThreads(KernelOp kernel) {
  if (kernel.getPattern())
    return sparseThreads;
  return kernel.getGroupAxes().empty() && kernel.hasFolds() ? wholeThreads
                                                            : groupThreads;
}

/// The default `vector` and `unroll`.
static std::pair<unsigned, unsigned> chooseBatch(KernelOp kernel) {
  Streams streams = getStreams(kernel);
  unsigned vector = 1, unroll = loadsInFlight;
  bool isContiguous = kernel.getDomain() == Domain::Dense ||
                      kernel.getDomain() == Domain::Segments;
  if (isContiguous && !streams.hasGather && streams.widestBytes > 0) {
    vector = vectorBytes / streams.widestBytes;
    unroll = std::clamp(
        llvm::bit_floor(loadsInFlight / std::max(streams.inputs, 1U)), 1U,
        maxVectorUnroll);
  }
  unsigned ops = 0;
  kernel.walk([&](Operation *) { ++ops; });
  unsigned maxBatch = maxUnrolledOps / ops;
  unsigned maxStates = llvm::bit_floor(
      std::max(sharedBytesPerThread / getStateBytes(kernel), 1U));
  if (kernel.getDomain() == Domain::Segments)
    maxBatch = std::min(maxBatch, std::max(maxStates, 4U));
  if (groupsAreAdjacent(kernel))
    vector = std::min(vector, maxStates);
  while (vector * unroll > std::max(maxBatch, 1U))
    (unroll > 1 ? unroll : vector) /= 2;
  return {vector, unroll};
}

template <typename T>
static T firstSet(T own, T option, T fallback) {
  if (own)
    return own;
  return option ? option : fallback;
}

StrategyAttr chooseStrategy(KernelOp kernel, StrategyAttr options) {
  StrategyAttr own = kernel.getStrategy().value_or(options);
  auto [vector, unroll] = chooseBatch(kernel);
  if (kernel.getDomain() != Domain::Ell)
    vector = firstSet(own.getVector(), options.getVector(), vector);
  unroll = firstSet(own.getUnroll(), options.getUnroll(), unroll);
  // A lane of an even split has a bit of one word for each of its members.
  if (kernel.getDomain() == Domain::Segments)
    unroll = std::min(unroll, 32 / vector);
  unsigned threads = kernel.getRank() == 0
                         ? warpSize
                         : firstSet(own.getThreads(), options.getThreads(),
                                    chooseThreads(kernel));
  return StrategyAttr::get(
      kernel.getContext(), vector, unroll, threads,
      firstSet(own.getBlock(), options.getBlock(), {BlockStage::Shuffle}),
      firstSet(own.getMaxBlocks(), options.getMaxBlocks(), defaultMaxBlocks),
      allowsAtomics(kernel)
          ? firstSet(own.getGrid(), options.getGrid(), {GridStage::TwoPhase})
          : GridStage::TwoPhase);
}

StrategyAttr chooseFinishStrategy(KernelOp finish, StrategyAttr first) {
  auto [vector, unroll] = chooseBatch(finish);
  // One warp reads the partials of a full reduction at once, with no barrier.
  unsigned threads =
      finish.getGroupAxes().empty() ? warpSize : first.getThreads();
  return StrategyAttr::get(finish.getContext(), vector, unroll, threads,
                           first.getBlock(), first.getMaxBlocks(),
                           GridStage::TwoPhase);
}

} // namespace warpfold
