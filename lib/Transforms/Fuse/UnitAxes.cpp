// Takes the axes of extent 1 out of a map:
//
//   %t = wf.kernel (%i < %n, %j < 1) { yield f(i, j) }
//   wf.kernel { ... %t[%k, 0] }
//
//   %t = wf.kernel (%i < %n) { yield f(i, 0) }
//   wf.kernel { ... %t[%k] }
//
// So arithmetic on a column of row sums is as large as the groups of their
// kernel, and can join it.

#include "lib/Support/DeviceLimits.h"
#include "lib/Support/Index.h"
#include "lib/Transforms/Fuse/Fusion.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Such as a map over a batch of one row, which joins the row's folds as it is.
static bool hasDomainOfFold(KernelOp map) {
  return llvm::any_of(map->getBlock()->getOps<KernelOp>(), [&](KernelOp other) {
    return llvm::equal(other.getExtents(), map.getExtents()) &&
           other.hasFolds();
  });
}

void dropUnitAxes(KernelOp kernel) {
  Axes kept = kernel.getAllAxes();
  llvm::erase_if(kept, [&](int32_t axis) {
    return isOneInteger(kernel.getExtents()[axis]);
  });
  if (kept.empty() || kept.size() == kernel.getRank() ||
      kernel.getNumResults() != 1 || !kernel.getGroupAxes().empty() ||
      kernel.hasFolds() || hasLimits(kernel) ||
      kernel.hasOutput(OutputRole::Patch) ||
      !llvm::all_of(kernel->getUsers(), llvm::IsaPred<KernelOp>) ||
      hasDomainOfFold(kernel))
    return;
  KernelOutput output = kernel.getOutput(0);
  OpBuilder builder(kernel);

  KernelDraft narrow(kernel.getLoc(), pick(kernel.getExtents(), kept),
                     firstAxes(kept.size()));
  IRMapping mapping;
  for (Value index : kernel.getIndices())
    mapping.map(index, Value(Index(narrow.body, 0)));
  mapping.map(pick(kernel.getIndices(), kept), narrow.getIndices());
  narrow.write(builder, computeAt(narrow, kernel, output.yielded, mapping),
               narrow.getAllAxes());
  Value elements = narrow.build(builder).getResult(0);

  // This only copies, so its readers take it in.
  KernelDraft wide(kernel.getLoc(), kernel.getExtents(), kernel.getAllAxes());
  output.yielded = wide.read(elements, kept);
  wide.addOutput(output);
  wide.supersede(kernel);
  (void)recompute(wide.build(builder)->getResult(0));
}

} // namespace warpfold
