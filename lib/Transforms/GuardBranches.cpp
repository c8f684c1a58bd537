// Takes the preconditions out of the sides of branches. Where the host decides
// the branch, they become the call's:
//
//   if (c) { require(p); work }        require(!c || p); if (c) { work }
//
// Where the device does, the host chooses what the side is to launch:
//
//   if (c) { require(p); work }        if (c) { p ? work : fault }

#include "lib/Passes.h"
#include "lib/Support/Destinations.h"
#include "lib/Support/Faults.h"
#include "lib/Support/HostValues.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Patches.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

#define GEN_PASS_DEF_GUARDBRANCHESPASS
#include "lib/Passes.h.inc"

/// A fault's record holds so many.
static constexpr size_t valuesPerFault = 2;

static void requireIfTaken(scf::IfOp branch, Block &side,
                           ArrayRef<RequireOp> preconditions) {
  ImplicitLocOpBuilder host(branch.getLoc(), branch);
  Index condition(host, branch.getCondition());
  Index isSkipped = &side == branch.thenBlock() ? !condition : condition;
  for (RequireOp precondition : preconditions) {
    precondition.getConditionMutable().set(isSkipped |
                                           precondition.getCondition());
    precondition->moveBefore(branch);
  }
}

static std::string describeFailure(RequireOp precondition) {
  StringRef message = precondition.getMessage();
  if (precondition.getValues().size() > valuesPerFault)
    message = message.rsplit(", but ").first;
  return describeFault(precondition.getLoc(), message);
}

/// A kernel that records the first of `preconditions` that fails.
static void emitFaultKernel(ImplicitLocOpBuilder &host,
                            ArrayRef<RequireOp> preconditions) {
  // The number of that precondition, and its values.
  Values failed(1 + valuesPerFault, Index(host, 0));
  for (size_t number = preconditions.size(); number-- > 0;) {
    RequireOp precondition = preconditions[number];
    Values own{Index(host, static_cast<int64_t>(number))};
    for (Value value : precondition.getValues())
      own.push_back(getValueOrCreateCastToIndexLike(
          host, host.getLoc(), host.getIndexType(), value));
    own.resize(failed.size(), Index(host, 0));
    for (auto [later, earlier] : llvm::zip(failed, own))
      later = Index(host, precondition.getCondition()).select(later, earlier);
  }

  KernelDraft draft(host.getLoc(), {}, {});
  for (Value &value : failed)
    value = draft.capture(value);
  Index isSound = Index::boolean(draft.body, true);
  for (auto [number, precondition] : llvm::enumerate(preconditions))
    isSound =
        isSound &
        CheckOp::create(
            draft.body,
            Index(draft.body, failed[0]).differs(static_cast<int64_t>(number)),
            describeFailure(precondition), failed[1], failed[2])
            .getResult();
  buildChecks(host, draft, isSound);
}

/// A kernel that fills the destination of `tensor` with what a bad read gives.
static Value emitBadTensor(ImplicitLocOpBuilder &host, Value tensor) {
  tensor::EmptyOp destination = getDestination(tensor);
  Values extents = getValueOrCreateConstantIndexOp(host, host.getLoc(),
                                                   destination.getMixedSizes());
  KernelDraft draft(host.getLoc(), extents, firstAxes(extents.size()));
  Value element =
      emitBadValue(draft.body, destination.getType().getElementType());
  draft.addOutput({destination, element, draft.getAllAxes(), Value()});
  return draft.build(host).getResult(0);
}

static void faultIfTaken(scf::IfOp branch, Block &side,
                         ArrayRef<RequireOp> preconditions) {
  Operation *yield = side.getTerminator();
  Values results(yield->getOperands());
  ImplicitLocOpBuilder host(branch.getLoc(), yield);
  Operation *lastWork = yield->getPrevNode();
  Index allHold = Index::boolean(host, true);
  for (RequireOp precondition : preconditions)
    allHold = allHold & precondition.getCondition();

  auto guard = scf::IfOp::create(host, branch.getResultTypes(), allHold,
                                 /*addThenBlock=*/true, /*addElseBlock=*/true);
  guard->setAttr(WfDialect::guardAttrName, host.getUnitAttr());
  yield->setOperands(guard.getResults());

  host.setInsertionPointToEnd(guard.thenBlock());
  guard.thenBlock()->getOperations().splice(guard.thenBlock()->end(),
                                            side.getOperations(), side.begin(),
                                            std::next(lastWork->getIterator()));
  scf::YieldOp::create(host, results);

  host.setInsertionPointToEnd(guard.elseBlock());
  emitFaultKernel(host, preconditions);
  for (Value &result : results)
    if (Value unpatched = getTakenOver(result, *guard.thenBlock()))
      result = unpatched;
    else
      result = emitBadTensor(host, result);
  scf::YieldOp::create(host, results);
  for (RequireOp precondition : preconditions)
    precondition.erase();
}

namespace {
struct GuardBranchesPass : impl::GuardBranchesPassBase<GuardBranchesPass> {
  void runOnOperation() override {
    // Inner blocks come first, and hand their preconditions outward.
    SmallVector<Block *> blocks = getLaunchBlocks(getOperation());
    for (Block *block : llvm::reverse(blocks)) {
      auto preconditions = llvm::to_vector(block->getOps<RequireOp>());
      Operation *control = block->getParentOp();
      if (preconditions.empty() || isa<func::FuncOp>(control))
        continue;
      hoistHostOpsOutOf(control);
      auto branch = dyn_cast<scf::IfOp>(control);
      if (branch && isHostBranch(branch))
        requireIfTaken(branch, *block, preconditions);
      else if (branch)
        faultIfTaken(branch, *block, preconditions);
    }
    eraseDeadHostOps(getOperation());
  }
};
} // namespace

} // namespace warpfold
