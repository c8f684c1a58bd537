#include "lib/Transforms/Schedule/Sweeps.h"

#include "dialect/Variance.h"
#include "lib/Support/DeviceLimits.h"
#include "lib/Support/KernelDraft.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// The results that are used of the folds over members, by their sweep.
static SmallVector<SmallVector<Value>> getStates(KernelOp kernel) {
  Variance variance(kernel);
  SmallVector<SmallVector<Value>> states(countSweeps(kernel));
  for (FoldOp fold : kernel.getFolds(FoldScope::Members))
    for (Value state : fold.getResults())
      if (!state.use_empty())
        states[variance.of(fold.getValues()).sweeps].push_back(state);
  return states;
}

SmallVector<KernelOp> splitSweeps(KernelOp kernel) {
  assert(!kernel.isScheduled() && "a schedule is for all sweeps together");
  SmallVector<SmallVector<Value>> states = getStates(kernel);
  if (states.size() == 1)
    return {kernel};

  OpBuilder builder(kernel);
  SmallVector<KernelOp> sweeps;
  while (sweeps.size() < states.size()) {
    KernelDraft draft(kernel.getLoc(), kernel.getExtents(),
                      kernel.getMemberAxes(), Value(),
                      kernel.getStrategyAttr());
    IRMapping mapping;
    mapping.map(kernel.getIndices(), draft.getIndices());
    cloneLimits(draft, kernel, kernel.getAllAxes(), mapping);
    for (auto [earlier, stored] : llvm::zip(sweeps, states))
      for (auto [tensor, state] : llvm::zip(earlier.getResults(), stored))
        mapping.map(state, draft.read(tensor, draft.getGroupAxes()));
    auto compute = [&](Value value) {
      return draft.cloneSlice(kernel, value, mapping,
                              [&](const KernelInput &input) {
                                return draft.borrow(input, draft.getAllAxes());
                              });
    };

    if (sweeps.size() + 1 < states.size()) {
      for (Value state : states[sweeps.size()])
        draft.write(builder, compute(state), draft.getGroupAxes());
    } else {
      for (KernelOutput &output : kernel.getAllOutputs()) {
        output.yielded = compute(output.yielded);
        draft.addOutput(output);
      }
      draft.supersede(kernel);
    }
    sweeps.push_back(draft.build(builder));
  }
  return sweeps;
}

} // namespace warpfold
