#include "lib/Transforms/Schedule/Scheduler.h"

#include "lib/Transforms/Schedule/Policies/Policies.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

Scheduler::Scheduler(KernelOp kernel, StrategyAttr wishes)
    : host(kernel.getLoc(), kernel), wishes(wishes) {
  // The kernel may be erased, so the builder needs another op to stand at.
  host.setInsertionPoint(arith::ConstantIndexOp::create(host, 0));
}

void Scheduler::schedule(KernelOp kernel) {
  for (Policy policy : policies)
    if (policy(*this, kernel))
      return;
  llvm_unreachable("the last policy serves any dense kernel");
}

static bool areComputedAlike(Value a, Value b) {
  auto left = a.getDefiningOp<arith::MulIOp>();
  auto right = b.getDefiningOp<arith::MulIOp>();
  return isEqualConstantIntOrValue(a, b) ||
         (left && right &&
          llvm::equal(left->getOperands(), right->getOperands(),
                      areComputedAlike));
}

/// Null unless `condition` says that something is at most a constant.
static arith::CmpIOp asBound(Value condition) {
  auto test = condition.getDefiningOp<arith::CmpIOp>();
  return test && test.getPredicate() == arith::CmpIPredicate::sle &&
                 getConstantIntValue(test.getRhs())
             ? test
             : nullptr;
}

/// Whether `condition` is a bound that a branch around `op` has ensured.
static bool isEnsured(Value condition, Operation *op) {
  arith::CmpIOp wanted = asBound(condition);
  for (; auto branch = dyn_cast<scf::IfOp>(op->getParentOp()); op = branch)
    if (arith::CmpIOp known = asBound(branch.getCondition());
        wanted && known && op->getBlock() == branch.thenBlock() &&
        areComputedAlike(known.getLhs(), wanted.getLhs()) &&
        getConstantIntValue(known.getRhs()) <=
            getConstantIntValue(wanted.getRhs()))
      return true;
  return false;
}

bool Scheduler::isKnownToExceed(KernelOp kernel, int64_t members) {
  auto branch = dyn_cast<scf::IfOp>(kernel->getParentOp());
  if (!branch || kernel->getBlock() == branch.thenBlock())
    return false;
  arith::CmpIOp failed = asBound(branch.getCondition());
  return failed && getConstantIntValue(failed.getRhs()) >= members &&
         areComputedAlike(failed.getLhs(), countMembers(kernel));
}

std::pair<KernelOp, KernelOp> Scheduler::branch(KernelOp kernel,
                                                Index condition) {
  if (isEnsured(condition, kernel))
    return {kernel, nullptr};
  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel);
  KernelOp ifTrue, ifFalse;
  auto cloneAs = [&](KernelOp &copy) {
    return [&] {
      copy = cast<KernelOp>(builder.clone(*kernel));
      return Values(copy.getResults());
    };
  };
  kernel.replaceAllUsesWith(
      emitIf({builder, condition}, cloneAs(ifTrue), cloneAs(ifFalse)));
  kernel.erase();
  return {ifTrue, ifFalse};
}

bool Scheduler::fitsSharedMemory(KernelOp kernel, ScheduleAttr schedule) {
  // The bound leaves out the flags of states.
  return schedule.getSharedBytes(kernel) <= maxSharedBytes * 5 / 8;
}

void Scheduler::assign(KernelOp kernel, ScheduleAttr schedule,
                       ValueRange geometry) {
  kernel.removeStrategyAttr();
  kernel.setScheduleAttr(schedule);
  kernel.getGeometryMutable().assign(geometry);
}

Index Scheduler::countGroups(KernelOp kernel) {
  return productOf(host, kernel.getExtents(), kernel.getGroupAxes());
}

Index Scheduler::countMembers(KernelOp kernel) {
  return productOf(host, kernel.getExtents(), kernel.getMemberAxes());
}

Index Scheduler::getField(KernelOp kernel, StringRef name) {
  return {host, FieldOp::create(host, host.getIndexType(), kernel.getPattern(),
                                name)};
}

Index Scheduler::chooseRun(Index items, BlockCounts counts,
                           Index::Operand among) {
  auto getRunFor = [&](int64_t blocks) {
    return items.ceilDiv((index(getMaxBlocks(blocks)) / among).max(1));
  };
  Index run = getRunFor(counts.many);
  if (!wishes.getMaxBlocks())
    run = run.max(getRunFor(counts.few).min(counts.shortRun));
  return run.min(int64_t{1} << maxTurnBits).bitCeil();
}

} // namespace warpfold
