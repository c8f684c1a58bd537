// Swaps the axes of a kernel that folds a transposed matrix:
//
//   wf.kernel (group %i < %n, member %j < %m) ins(%v[%j, %i])
//
//   wf.kernel (member %j < %m, group %i < %n) ins(%v[%j, %i])
//
// Neighbouring threads follow the last axis, and so now the matrix as it lies.
// Each term keeps its place.

#include "dialect/Variance.h"
#include "lib/Transforms/Fuse/Fusion.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static const Axes swapped{1, 0};

/// Whether all matrices that `kernel` reads or writes in step are transposed.
static bool crossesMemory(KernelOp kernel) {
  SmallVector<Axes> accesses;
  for (const KernelInput &input : kernel.getAllInputs())
    accesses.push_back(input.subscripts.value_or(Axes()));
  for (const KernelOutput &output : kernel.getAllOutputs())
    accesses.push_back(output.subscripts);
  return llvm::is_contained(accesses, swapped) &&
         !llvm::is_contained(accesses, kernel.getAllAxes());
}

void followMemory(KernelOp kernel) {
  if (!kernel.isDense() || kernel.getRank() != 2 ||
      kernel.getGroupAxes().size() != 1 || kernel.scans() ||
      kernel.scatters() || countSweeps(kernel) > 1 || !crossesMemory(kernel))
    return;
  KernelDraft draft(kernel.getLoc(), pick(kernel.getExtents(), swapped),
                    mapAxes(kernel.getMemberAxes(), swapped), {},
                    kernel.getStrategyAttr());
  IRMapping mapping;
  mapping.map(kernel.getIndices(), pick(draft.getIndices(), swapped));
  for (const KernelInput &input : kernel.getAllInputs())
    mapping.map(input.argument, draft.borrow(input, swapped));
  for (Operation &op : kernel.getBody()->without_terminator())
    draft.body.clone(op, mapping);
  for (KernelOutput &output : kernel.getAllOutputs()) {
    output.yielded = mapping.lookup(output.yielded);
    output.subscripts = mapAxes(output.subscripts, swapped);
    draft.addOutput(output);
  }
  draft.supersede(kernel);
  OpBuilder builder(kernel);
  draft.build(builder);
}

} // namespace warpfold
