#include "lib/Conversion/WfToTeams/Steps.h"

#include "lib/Conversion/WfToTeams/DeviceControl.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// All threads must have read a flag before the next step may write it.
static Index test(DeviceFunction &function, Value condition) {
  Value flag = getFlag(condition);
  if (!flag)
    return function.capture(condition);
  Index holds(function.builder, function.captureBuffer(flag).load({}));
  gpu::BarrierOp::create(function.builder);
  return holds;
}

void emitSteps(DeviceFunction &function, Block &steps, const Buffer &faulted,
               function_ref<void(KernelOp)> emitKernel) {
  ImplicitLocOpBuilder &b = function.builder;
  auto emitRegion = [&](Region &region) {
    for (Block &block : region)
      emitSteps(function, block, faulted, emitKernel);
    return Values();
  };
  for (Operation &op : steps)
    if (auto kernel = dyn_cast<KernelOp>(op)) {
      function.startStep(kernel);
      emitKernel(kernel);
      gpu::BarrierOp::create(b);
    } else if (auto branch = dyn_cast<scf::IfOp>(op)) {
      emitIf(
          test(function, branch.getCondition()),
          [&] { return emitRegion(branch.getThenRegion()); },
          [&] { return emitRegion(branch.getElseRegion()); });
    } else if (auto loop = dyn_cast<scf::WhileOp>(op)) {
      auto goesOn = [&] {
        Index isSound = !Index(b, faulted.load({}));
        return isSound & test(function, loop.getConditionOp().getCondition());
      };
      emitIf(goesOn(), [&] {
        emitDoWhile(b, {}, [&](const Values &) {
          emitRegion(loop.getAfter());
          return Values{goesOn()};
        });
      });
    }
}

} // namespace warpfold
