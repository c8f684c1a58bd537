#include "lib/Transforms/Fuse/Placement.h"

#include "dialect/Variance.h"
#include "lib/Support/Combiners.h"
#include "lib/Support/DeviceLimits.h"
#include "lib/Support/Patches.h"
#include "lib/Transforms/Fuse/Cost.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// A launch has 512 parameters, of which some are for its domain and geometry.
static constexpr int64_t operandParameters = 480;

/// Where a group does not fit on chip, each sweep repeats the maps before it.
static constexpr unsigned maxSweeps = 8;

static std::optional<Placement> embed(KernelOp guest, KernelOp host) {
  if (guest.getRank() == 0)
    return Placement{host, guest, {}};
  bool isOneGroup = guest.getGroupAxes().empty();
  if (llvm::equal(guest.getExtents(), host.getExtents()) &&
      limitsAgree(guest, host, host.getAllAxes()) &&
      guest.getPattern() == host.getPattern() &&
      (!host.hasOffsets() ||
       guest.membersUseTheirRow() == host.membersUseTheirRow()) &&
      (isOneGroup || guest.getMemberAxes() == host.getMemberAxes()))
    return Placement{host, guest, host.getAllAxes()};
  if (isOneGroup &&
      llvm::equal(guest.getExtents(),
                  pick(host.getExtents(), host.getGroupAxes())) &&
      limitsAgree(guest, host, host.getGroupAxes()))
    return Placement{host, guest, host.getGroupAxes()};
  return std::nullopt;
}

/// For two kernels of which neither embeds in the other.
static Obstacle compareDomains(KernelOp a, KernelOp b) {
  if (a.getPattern() || b.getPattern())
    return Obstacle::Patterns;
  return llvm::equal(a.getExtents(), b.getExtents()) &&
                 limitsAgree(a, b, b.getAllAxes())
             ? Obstacle::Axes
             : Obstacle::Shapes;
}

bool foldsInAnyOrder(KernelOp kernel) {
  return llvm::all_of(kernel.getFolds(FoldScope::Members), isOrderFree);
}

/// A fold over all of the guest becomes one over the host's groups. Its terms
/// keep their places only if each is a group.
static std::optional<Obstacle> checkOrder(KernelOp host, KernelOp guest) {
  if (!guest.getGroupAxes().empty() || host.getGroupAxes().empty() ||
      !guest.hasFolds())
    return std::nullopt;
  if (guest.getRank() == host.getRank() && !foldsInAnyOrder(guest))
    return Obstacle::Order;
  if (host.hasOffsets() || host.hasSeveralVectors())
    return Obstacle::FoldOverSegments;
  return std::nullopt;
}

namespace {
/// A result of the earlier kernel that the later reads.
struct Handover {
  KernelOutput output;
  KernelInput input;
};
} // namespace

static SmallVector<Handover> getHandovers(KernelOp earlier, KernelOp later) {
  SmallVector<Handover> handovers;
  for (const KernelInput &input : later.getAllInputs())
    if (input.value.getDefiningOp() == earlier)
      handovers.push_back(
          {earlier.getOutput(cast<OpResult>(input.value).getResultNumber()),
           input});
  return handovers;
}

/// The parts of a scan must know their totals before they start.
static std::optional<Obstacle> checkScans(KernelOp earlier, KernelOp later) {
  SmallVector<FoldOp> first = earlier.getScans(), second = later.getScans();
  if (first.empty() && second.empty())
    return std::nullopt;
  if (first.empty() || second.empty()) {
    KernelOp other = first.empty() ? earlier : later;
    bool fits = other.getRank() == 0 || earlier.getRank() == later.getRank();
    if (fits && other.getOps<FoldOp>().empty())
      return std::nullopt;
    return Obstacle::Scan;
  }
  if (earlier.getRank() != later.getRank() ||
      first.front().getScope() != second.front().getScope())
    return Obstacle::Scan;
  for (const Handover &handover : getHandovers(earlier, later))
    for (FoldOp scan : second)
      if (getCost(earlier, handover.output.yielded).hasFold &&
          dependsOn(scan.getResult(0), handover.input.argument))
        return Obstacle::ScanOfScan;
  return std::nullopt;
}

/// Whether `later` reads a result only at the point that makes it.
static bool isInStep(const Handover &handover, KernelOp later,
                     const Placement &placement) {
  auto inHost = [&](ArrayRef<int32_t> axes, bool isOfLater) {
    return isOfLater == (later == placement.guest)
               ? mapAxes(axes, placement.guestAxes)
               : Axes(axes);
  };
  return handover.input.subscripts &&
         handover.output.role != OutputRole::Patch &&
         inHost(*handover.input.subscripts, true) ==
             inHost(handover.output.subscripts, false);
}

/// Whether `later` would compute again and again, for each of its threads,
/// members or sweeps, a costly value that `earlier` computes once.
static bool repeatsWork(const Handover &handover, KernelOp later,
                        bool addsSweep) {
  if (!addsSweep && getRepeats(later, handover.input) == Repeats::Never)
    return false;
  return countOpsSinceFolds(handover.output.yielded) >
         (addsSweep || handover.output.subscripts.empty() ? maxCopiedOps
                                                          : maxRiskedOps);
}

static std::optional<Obstacle> checkHandovers(KernelOp earlier, KernelOp later,
                                              const Placement &placement,
                                              NewSweeps sweeps) {
  if (later.getPattern() && later.getPattern().getDefiningOp() == earlier)
    return Obstacle::OtherIndices;
  SmallVector<Handover> handovers = getHandovers(earlier, later);
  if (handovers.empty())
    return std::nullopt;
  SmallVector<Value> values;
  for (const Handover &handover : handovers) {
    if (!isInStep(handover, later, placement))
      return Obstacle::OtherIndices;
    values.push_back(handover.output.yielded);
  }
  if (later.getRank() == 0)
    return std::nullopt;

  Variance::Info needed = Variance(earlier).of(values);
  if (needed.folded && needed.folded == toAxisSet(earlier.getAllAxes()) &&
      sweeps != NewSweeps::EvenOfWhole)
    return Obstacle::WholeFold;
  // A smaller kernel would be the epilogue.
  bool addsSweep = needed.folded && later.getRank() == earlier.getRank();
  if (addsSweep && (sweeps == NewSweeps::Forbidden || !allowsSweeps(earlier)))
    return Obstacle::NoSweeps;
  if (addsSweep && needed.sweeps + countSweeps(later) > maxSweeps)
    return Obstacle::TooManySweeps;
  if (llvm::any_of(handovers, [&](const Handover &handover) {
        return repeatsWork(handover, later, addsSweep);
      }))
    return Obstacle::RepeatedWork;
  return std::nullopt;
}

/// Each thread of `host` would run the scalar code of `guest`, needed or not,
/// unless that follows a fold.
static bool burdensThreads(KernelOp host, KernelOp guest) {
  return guest.getRank() == 0 && host.getRank() > 0 &&
         llvm::hasNItemsOrMore(*guest.getBody(), maxCopiedOps) &&
         !(host.hasFolds() && llvm::is_contained(host->getUsers(), guest));
}

/// Whether one kernel could not order the reads and the patches of both. Only
/// scalar code may read a tensor that it patches.
static bool confusesPatches(KernelOp earlier, KernelOp later, KernelOp host) {
  if (!earlier.hasOutput(OutputRole::Patch) &&
      !later.hasOutput(OutputRole::Patch))
    return false;
  if (host.getPattern() || llvm::any_of(later.getOutputs(), [&](Value out) {
        return out.getDefiningOp() == earlier;
      }))
    return true;
  SmallVector<Operation *> writers = getOverwritersOfReads(earlier);
  writers.append(getOverwritersOfReads(later));
  return host.getRank() > 0 && (llvm::is_contained(writers, earlier) ||
                                llvm::is_contained(writers, later));
}

/// A strategy that the user chose holds for that fold alone.
static bool strategiesAgree(KernelOp a, KernelOp b) {
  return a.getStrategyAttr() == b.getStrategyAttr() || !a.hasFolds() ||
         !b.hasFolds();
}

/// At most a pointer, an offset, and an extent and a stride for each axis.
static int64_t countParameters(Value operand) {
  auto shaped = dyn_cast<ShapedType>(operand.getType());
  return 2 + 2 * std::max<int64_t>(shaped ? shaped.getRank() : 0, 3);
}

static bool operandsFit(KernelOp a, KernelOp b) {
  int64_t count = 0;
  for (ValueRange operands : {a.getInputs(), a.getOutputs(), b.getOutputs()})
    for (Value operand : operands)
      count += countParameters(operand);
  for (Value input : b.getInputs())
    if (!llvm::is_contained(a.getInputs(), input))
      count += countParameters(input);
  return count <= operandParameters;
}

bool hasRoomToRecompute(KernelOp reader, OpResult result) {
  auto producer = cast<KernelOp>(result.getOwner());
  Value element = producer.getYieldedValues()[result.getResultNumber()];
  DenseSet<Value> used{element};
  for (Operation *op : getBodySlice(element))
    used.insert_range(getUsedValues(op));
  int64_t count = -countParameters(result);
  for (ValueRange operands : {reader.getInputs(), reader.getOutputs()})
    for (Value operand : operands)
      count += countParameters(operand);
  for (const KernelInput &input : producer.getAllInputs())
    if (used.contains(input.argument) &&
        !llvm::is_contained(reader.getInputs(), input.value))
      count += countParameters(input.value);
  return count <= operandParameters;
}

bool fitOneLaunch(KernelOp a, KernelOp b) {
  return operandsFit(a, b) && strategiesAgree(a, b);
}

std::variant<Placement, Obstacle> place(KernelOp earlier, KernelOp later,
                                        NewSweeps sweeps) {
  // Maps join a sort or a tally by being recomputed.
  if (earlier.scatters() || later.scatters())
    return Obstacle::Sort;
  std::optional<Placement> placement = embed(earlier, later);
  if (!placement)
    placement = embed(later, earlier);
  if (!placement)
    return compareDomains(earlier, later);
  if (!operandsFit(earlier, later))
    return Obstacle::TooManyOperands;
  if (auto obstacle = checkScans(earlier, later))
    return *obstacle;
  if (auto obstacle = checkHandovers(earlier, later, *placement, sweeps))
    return *obstacle;
  if (auto obstacle = checkOrder(placement->host, placement->guest))
    return *obstacle;
  if (!strategiesAgree(earlier, later))
    return Obstacle::Strategies;
  if (burdensThreads(placement->host, placement->guest))
    return Obstacle::ScalarCode;
  if (delaysAssertion(earlier, later))
    return Obstacle::WorkBetween;
  if (confusesPatches(earlier, later, placement->host) ||
      delaysRead(earlier, later))
    return Obstacle::InPlace;
  return *placement;
}

} // namespace warpfold
