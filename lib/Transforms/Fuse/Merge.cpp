// Merges two kernels by moving the body of the guest into the host.

#include "lib/Support/ExposedLoops.h"
#include "lib/Support/Patches.h"
#include "lib/Transforms/Fuse/Placement.h"
#include "lib/Transforms/Normalize/OpKernels.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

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

bool delaysRead(KernelOp earlier, KernelOp later) {
  SmallVector<Operation *> moved = getDependentsBetween(earlier, later);
  moved.push_back(earlier);
  return llvm::any_of(moved, [&](Operation *reader) {
    return llvm::any_of(getOverwritersOfReads(reader), [&](Operation *writer) {
      Operation *op = later->getBlock()->findAncestorOpInBlock(*writer);
      return op == later ? reader != earlier
                         : op && op->isBeforeInBlock(later) &&
                               !llvm::is_contained(moved, op);
    });
  });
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

FailureOr<KernelOp> merge(KernelOp earlier, KernelOp later, NewSweeps sweeps) {
  std::variant<Placement, Obstacle> outcome = place(earlier, later, sweeps);
  auto *placement = std::get_if<Placement>(&outcome);
  if (!placement)
    return failure();
  clearBetween(earlier, later);
  return moveInto(placement->host, placement->guest, placement->guestAxes,
                  placement->guest == earlier);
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
