// Merges two kernels by moving the body of one, the guest, into the other, the
// host. The guest may be as large as the host, as large as its groups, or a
// scalar: so a map joins a reduction, a dot product the epilogue of an SpMV,
// and scalar code the end of anything.

#include "dialect/Variance.h"
#include "lib/Support/ExposedLoops.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Transforms/Fuse/Cost.h"
#include "lib/Transforms/Fuse/Fusion.h"
#include "lib/Transforms/Normalize/OpKernels.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// A launch has 4 KB of parameters, and an operand takes up to 64 bytes.
static constexpr size_t maxOperands = 60;

/// The host's axis for each of the guest's, if it has a place there.
static std::optional<Axes> embed(KernelOp guest, KernelOp host) {
  if (guest.getRank() == 0)
    return Axes();
  bool isOneGroup = guest.getGroupAxes().empty();
  if (llvm::equal(guest.getExtents(), host.getExtents()) &&
      guest.getPattern() == host.getPattern() &&
      guest.getDomain() == host.getDomain() &&
      (isOneGroup || guest.getMemberAxes() == host.getMemberAxes()))
    return host.getAllAxes();
  if (isOneGroup && llvm::equal(guest.getExtents(),
                                pick(host.getExtents(), host.getGroupAxes())))
    return host.getGroupAxes();
  return std::nullopt;
}

/// Whether `later` reads results of `earlier` only at the point that makes
/// them, and after the folds that they need. The maps lead to the host's axes.
static bool readsInStep(KernelOp earlier, ArrayRef<int32_t> earlierAxes,
                        KernelOp later, ArrayRef<int32_t> laterAxes) {
  if (later.getPattern() && later.getPattern().getDefiningOp() == earlier)
    return false;
  SmallVector<Value> handedOver;
  for (const KernelInput &input : later.getAllInputs()) {
    if (input.value.getDefiningOp() != earlier)
      continue;
    KernelOutput output =
        earlier.getOutput(cast<OpResult>(input.value).getResultNumber());
    if (!input.subscripts || mapAxes(*input.subscripts, laterAxes) !=
                                 mapAxes(output.subscripts, earlierAxes))
      return false;
    handedOver.push_back(output.yielded);
  }
  if (handedOver.empty() || later.getRank() == 0)
    return true;
  AxisSet folded = Variance(earlier).of(handedOver).folded;
  if (folded == 0)
    return true;
  // Only an epilogue may use what is folded.
  return folded == toAxisSet(earlier.getMemberAxes()) &&
         later.getRank() < earlier.getRank() && !earlier.getGroupAxes().empty();
}

/// Whether `later` would compute again and again, for each of its threads or
/// members, a costly value that `earlier` computes once.
static bool repeatsWork(KernelOp earlier, KernelOp later) {
  return llvm::any_of(later.getAllInputs(), [&](const KernelInput &input) {
    if (input.value.getDefiningOp() != earlier ||
        getRepeats(later, input) == Repeats::Never)
      return false;
    KernelOutput output =
        earlier.getOutput(cast<OpResult>(input.value).getResultNumber());
    return getCost(earlier, output.yielded).ops >
           (output.subscripts.empty() ? maxCopiedOps : maxRiskedOps);
  });
}

/// Each thread of `host` would run the scalar code of `guest`, needed or not,
/// unless that follows a fold.
static bool burdensThreads(KernelOp guest, KernelOp host) {
  return guest.getRank() == 0 && host.getRank() > 0 &&
         llvm::hasNItemsOrMore(*guest.getBody(), maxCopiedOps) &&
         !(host.hasFolds() && llvm::is_contained(host->getUsers(), guest));
}

/// A strategy that the user chose holds for that fold alone.
static bool strategiesAgree(KernelOp a, KernelOp b) {
  return a.getStrategyAttr() == b.getStrategyAttr() || !a.hasFolds() ||
         !b.hasFolds();
}

static bool operandsFit(KernelOp a, KernelOp b) {
  size_t count = a.getInputs().size() + a.getOutputs().size();
  for (Value input : b.getInputs())
    count += !llvm::is_contained(a.getInputs(), input);
  return count + b.getOutputs().size() <= maxOperands;
}

bool fitOneLaunch(KernelOp a, KernelOp b) {
  return operandsFit(a, b) && strategiesAgree(a, b);
}

/// The ops that depend on `earlier` and stand before `later`, the last first.
static SmallVector<Operation *> getDependentsBetween(KernelOp earlier,
                                                     KernelOp later) {
  SetVector<Operation *> dependents;
  dependents.insert(earlier);
  for (size_t i = 0; i < dependents.size(); ++i)
    for (Operation *user : dependents[i]->getUsers())
      if (Operation *op = later->getBlock()->findAncestorOpInBlock(*user);
          op->isBeforeInBlock(later))
        dependents.insert(op);
  SmallVector<Operation *> between(llvm::drop_begin(dependents));
  llvm::sort(between,
             [](Operation *a, Operation *b) { return b->isBeforeInBlock(a); });
  return between;
}

void clearBetween(KernelOp earlier, KernelOp later) {
  for (Operation *op : getDependentsBetween(earlier, later))
    op->moveAfter(later);
}

bool delaysAssertion(KernelOp earlier, KernelOp later) {
  return llvm::any_of(getDependentsBetween(earlier, later),
                      [&](Operation *op) { return guardsLoopUpTo(op, later); });
}

/// A fold over all of the guest becomes one over the host's groups. If the
/// guest ranges over the members too, a fold over those comes first.
static void foldOverGroups(FoldOp fold, bool hasMembers) {
  if (hasMembers) {
    Operation *inner = OpBuilder(fold).clone(*fold);
    fold.getValuesMutable().assign(inner->getResults());
  }
  fold.setScope(FoldScope::Groups);
}

static KernelOp moveInto(KernelOp host, KernelOp guest,
                         ArrayRef<int32_t> guestAxes, bool guestIsEarlier) {
  KernelOp earlier = guestIsEarlier ? guest : host;
  KernelOp later = guestIsEarlier ? host : guest;
  if (guest.getGroupAxes().empty() && !host.getGroupAxes().empty())
    for (FoldOp fold : guest.getFolds(FoldScope::Members))
      foldOverGroups(fold, guest.getRank() == host.getRank());
  for (const KernelInput &input : later.getAllInputs())
    if (auto result = dyn_cast<OpResult>(input.value);
        result && result.getOwner() == earlier)
      Value(input.argument)
          .replaceAllUsesWith(
              earlier.getYieldedValues()[result.getResultNumber()]);

  KernelDraft draft(host);
  draft.supersede(guest);
  if (guest.getStrategyAttr() && !host.isScheduled())
    draft.strategy = guest.getStrategyAttr();
  for (auto [index, axis] : llvm::zip(guest.getIndices(), guestAxes))
    index.replaceAllUsesWith(draft.getIndices()[axis]);
  Block &target = draft.getBlock(), &source = *guest.getBody();
  target.getOperations().splice(
      guestIsEarlier ? target.begin() : std::prev(target.end()),
      source.getOperations(), source.begin(), std::prev(source.end()));
  for (KernelInput &input : guest.getAllInputs())
    if (!input.argument.use_empty())
      input.argument.replaceAllUsesWith(draft.borrow(input, guestAxes));
  for (KernelOutput &output : guest.getAllOutputs()) {
    output.subscripts = mapAxes(output.subscripts, guestAxes);
    draft.addOutput(output);
  }
  source.back().erase();
  draft.removeOutputs([&](const KernelOutput &output) {
    return llvm::all_of(output.result.getUsers(),
                        [&](Operation *user) { return user == later; });
  });
  OpBuilder builder(later);
  return draft.build(builder);
}

FailureOr<KernelOp> merge(KernelOp earlier, KernelOp later) {
  std::optional<Axes> guestAxes = embed(earlier, later);
  bool guestIsEarlier = guestAxes.has_value();
  if (!guestIsEarlier)
    guestAxes = embed(later, earlier);
  if (!guestAxes || !fitOneLaunch(earlier, later) ||
      !readsInStep(earlier, guestIsEarlier ? *guestAxes : earlier.getAllAxes(),
                   later, guestIsEarlier ? later.getAllAxes() : *guestAxes) ||
      repeatsWork(earlier, later) || delaysAssertion(earlier, later) ||
      (guestIsEarlier ? burdensThreads(earlier, later)
                      : burdensThreads(later, earlier)))
    return failure();
  clearBetween(earlier, later);
  return guestIsEarlier ? moveInto(later, earlier, *guestAxes, true)
                        : moveInto(earlier, later, *guestAxes, false);
}

void passCopies(ArrayRef<OpOperand *> uses) {
  SmallVector<KernelOp> copies;
  for (OpOperand *use : uses) {
    use->set(emitCopy(use->getOwner(), use->get()));
    auto copy = use->get().getDefiningOp<KernelOp>();
    llvm::erase_if(copies, [&](KernelOp earlier) {
      FailureOr<KernelOp> both = merge(earlier, copy);
      copy = both.value_or(copy);
      return succeeded(both);
    });
    copies.push_back(copy);
  }
}

} // namespace warpfold
