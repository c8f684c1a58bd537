#include "lib/Transforms/Fuse/Candidates.h"

#include "dialect/Variance.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr size_t reach = 64;

Candidates::Candidates(KernelOp kernel) {
  for (Operation *op = kernel->getPrevNode(); op && earlier.size() < reach;
       op = op->getPrevNode())
    if (auto candidate = dyn_cast<KernelOp>(op))
      earlier.push_back(candidate);
  if (earlier.empty())
    return;

  SmallVector<Operation *> pending{kernel};
  while (!pending.empty()) {
    Operation *user = pending.pop_back_val();
    for (Value used : getUsedValues(user))
      if (Operation *producer = used.getDefiningOp();
          producer && producer->getBlock() == kernel->getBlock() &&
          !producer->isBeforeInBlock(earlier.back()) &&
          (user == kernel || indirect.insert(producer).second))
        pending.push_back(producer);
  }
}

} // namespace warpfold
