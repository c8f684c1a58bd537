#include "lib/Conversion/WfToTeams/DeviceControl.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

Value getFlag(Value condition) {
  auto load = condition.getDefiningOp<memref::LoadOp>();
  return load ? load.getMemRef() : Value();
}

static LogicalResult convertLoop(scf::WhileOp loop) {
  Value flag = getFlag(loop.getConditionOp().getCondition());
  if (!flag || loop.getNumOperands() > 0 || loop.getNumResults() > 0)
    return loop.emitOpError("must be bufferized in place first");

  OpBuilder builder(loop);
  auto converted = LoopOp::create(builder, loop.getLoc(), flag);
  loop.getYieldOp().erase();
  converted.getRegion().takeBody(loop.getAfter());
  converted.getBody()->addArguments(SmallVector<Type>(3, flag.getType()),
                                    SmallVector<Location>(3, loop.getLoc()));
  replaceAllUsesInRegionWith(flag, converted.getAgain(), converted.getRegion());
  loop.erase();
  return success();
}

LogicalResult convertLoops(func::FuncOp entry) {
  return failure(entry
                     .walk([](scf::WhileOp loop) {
                       return loop->getParentOfType<KernelOp>() ||
                                      loop->getParentOfType<ResidentOp>()
                                  ? WalkResult::advance()
                                  : WalkResult(convertLoop(loop));
                     })
                     .wasInterrupted());
}

/// Outer branches go first, since one that is not taken writes no flag for
/// those in it.
void emitIfTaken(DeviceFunction &function, Operation *op,
                 function_ref<void()> emitBody) {
  auto branch = op->getParentOfType<scf::IfOp>();
  if (!branch)
    return emitBody();
  emitIfTaken(function, branch, [&] {
    Value flag = getFlag(branch.getCondition());
    if (!flag)
      return emitBody();
    bool isThen = branch.getThenRegion().isAncestor(op->getParentRegion());
    emitIf(Index::boolean(function.builder, isThen)
               .equals(function.captureBuffer(flag).load({})),
           emitBody);
  });
}

Index isRunning(DeviceFunction &function, Operation *op) {
  auto loop = op->getParentOfType<LoopOp>();
  if (!loop)
    return Index::boolean(function.builder, true);
  return isRunning(function, loop) &
         function.captureBuffer(loop.getRunning()).load({});
}

} // namespace warpfold
