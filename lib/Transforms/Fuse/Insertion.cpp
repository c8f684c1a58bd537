// Merges a kernel over a slice into the one that inserts its result:
//
//   %t, %s = wf.kernel (inner) { yield f(i), fold g(i) }
//   wf.kernel (outer) { yield inside ? %t[i - offset] : old }
//
//   wf.kernel (outer) { a, b = inside ? f, g : old, identity; yield a, fold b }

#include "lib/Support/DeviceLimits.h"
#include "lib/Support/Index.h"
#include "lib/Transforms/Fuse/Placement.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// The gather that is the only use of all that `earlier` makes but scalars, if
/// it covers that.
static tensor::ExtractOp findInsertion(KernelOp earlier, KernelOp later) {
  tensor::ExtractOp found;
  for (const KernelOutput &output : earlier.getAllOutputs()) {
    if (output.subscripts.empty() &&
        !llvm::is_contained(output.result.getUsers(), later))
      continue;
    if (found || !output.result.hasOneUse() ||
        *output.result.user_begin() != later)
      return nullptr;
    Value argument = later.getInput(*output.result.use_begin()).argument;
    if (!argument.hasOneUse() ||
        !argument.user_begin()->hasAttr(coversAttrName))
      return nullptr;
    found = cast<tensor::ExtractOp>(*argument.user_begin());
  }
  return found;
}

FailureOr<KernelOp> mergeIntoInsertion(KernelOp earlier, KernelOp later) {
  if (!earlier.getGroupAxes().empty() || !later.getGroupAxes().empty() ||
      !earlier.foldsMembers() || later.scans() || !foldsInAnyOrder(earlier) ||
      !fitOneLaunch(earlier, later) || delaysAssertion(earlier, later))
    return failure();
  for (KernelOp kernel : {earlier, later})
    if (hasLimits(kernel) || kernel.hasOutput(OutputRole::Patch))
      return failure();
  tensor::ExtractOp gather = findInsertion(earlier, later);
  auto inside = gather ? dyn_cast<scf::IfOp>(gather->getParentOp()) : nullptr;
  if (!inside || delaysRead(earlier, later))
    return failure();
  auto inserted = cast<OpResult>(
      later.getInput(cast<BlockArgument>(gather.getTensor())).value);
  Value element = earlier.getYieldedValues()[inserted.getResultNumber()];

  clearBetween(earlier, later);
  KernelDraft draft(later);
  draft.supersede(earlier);
  if (earlier.getStrategyAttr())
    draft.strategy = earlier.getStrategyAttr();

  draft.body.setInsertionPoint(inside);
  Values wanted{element}, outside{inside.elseYield().getOperand(0)};
  for (FoldOp fold : earlier.getFolds(FoldScope::Members)) {
    llvm::append_range(wanted, fold.getValues());
    for (auto identity : fold.getIdentities().getAsRange<TypedAttr>())
      outside.push_back(arith::ConstantOp::create(draft.body, identity));
  }
  Values chosen = emitIf(
      {draft.body, inside.getCondition()},
      [&] {
        IRMapping mapping;
        mapping.map(earlier.getIndices(), gather.getIndices());
        return llvm::map_to_vector(wanted, [&](Value value) {
          return computeAt(draft, earlier, value, mapping);
        });
      },
      outside);
  inside.getResult(0).replaceAllUsesWith(chosen.front());

  IRMapping mapping;
  ValueRange operands = ValueRange(chosen).drop_front();
  for (FoldOp fold : earlier.getFolds(FoldScope::Members)) {
    draft.cloneFold(earlier, fold, mapping, {})
        .getValuesMutable()
        .assign(operands.take_front(fold.getNumResults()));
    operands = operands.drop_front(fold.getNumResults());
  }
  for (KernelOutput &output : earlier.getAllOutputs())
    if (output.subscripts.empty()) {
      output.yielded = computeAt(draft, earlier, output.yielded, mapping);
      draft.addOutput(output);
    }
  inside.erase();
  OpBuilder builder(later);
  return draft.build(builder);
}

} // namespace warpfold
