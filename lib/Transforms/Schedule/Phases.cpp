#include "lib/Transforms/Schedule/Phases.h"

#include "dialect/Variance.h"
#include "lib/Support/DeviceLimits.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

bool comesFirst(KernelOp kernel, const KernelOutput &output, FoldScope scope) {
  Level level = kernel.getLevel(output);
  return level != Level::Whole &&
         (level != Level::Group || scope == FoldScope::Groups);
}

SmallVector<KernelOutput> getLaterOutputs(KernelOp kernel, FoldScope scope) {
  return llvm::filter_to_vector(kernel.getAllOutputs(),
                                [&](const KernelOutput &output) {
                                  return !comesFirst(kernel, output, scope);
                                });
}

Values getFoldResults(KernelOp kernel, FoldScope scope) {
  Values results;
  for (FoldOp fold : kernel.getFolds(scope))
    llvm::append_range(results, fold.getResults());
  return results;
}

KernelOp buildFirstPhase(KernelOp kernel, FoldScope scope,
                         ValueRange destinations, ArrayRef<int32_t> subscripts,
                         OutputRole role) {
  OpBuilder builder(kernel);
  auto copy = cast<KernelOp>(builder.clone(*kernel));
  Values states;
  for (FoldOp fold : copy.getFolds(scope))
    llvm::append_range(states, role == OutputRole::Store
                                   ? ValueRange(fold.getValues())
                                   : ValueRange(fold.getResults()));

  SmallVector<KernelOutput> later = getLaterOutputs(copy, scope);
  KernelDraft draft(copy);
  draft.removeOutputs([&](const KernelOutput &output) {
    return llvm::is_contained(
        llvm::map_range(later, std::mem_fn(&KernelOutput::result)),
        output.result);
  });
  for (auto [destination, state] : llvm::zip_equal(destinations, states))
    draft.addOutput({destination, state, Axes(subscripts), Value(), role});
  eraseDeadOps(draft.getBlock());
  KernelOp first = draft.build(builder);

  unsigned next = 0;
  for (KernelOutput &output : kernel.getAllOutputs())
    if (comesFirst(kernel, output, scope))
      output.result.replaceAllUsesWith(first.getResult(next++));
  return first;
}

Values createPartials(ImplicitLocOpBuilder &host, KernelOp kernel,
                      FoldScope scope, ValueRange extents) {
  Values empties;
  SmallVector<int64_t> shape(extents.size(), ShapedType::kDynamic);
  for (Value state : getFoldResults(kernel, scope))
    empties.push_back(
        tensor::EmptyOp::create(host, shape, state.getType(), extents));
  return empties;
}

void continueFromPartials(KernelDraft &draft, KernelOp kernel, FoldScope scope,
                          ValueRange partials, ArrayRef<int32_t> subscripts,
                          ArrayRef<int32_t> axisMap,
                          ArrayRef<KernelOutput> outputs) {
  IRMapping mapping;
  if (scope == FoldScope::Members) {
    for (int32_t axis : kernel.getGroupAxes())
      mapping.map(kernel.getIndices()[axis], draft.getIndices()[axisMap[axis]]);
    cloneLimits(draft, kernel, kernel.getGroupAxes(), mapping);
  }
  auto clone = [&](Value value) {
    return draft.cloneSlice(
        kernel, value, mapping,
        [&](const KernelInput &input) { return draft.borrow(input, axisMap); });
  };
  for (FoldOp fold : kernel.getFolds(scope)) {
    FoldOp copy = draft.cloneFold(kernel, fold, mapping, axisMap);
    bool isPrologue = draft.getIndices().empty();
    copy.setScope(isPrologue ? FoldScope::Partials : FoldScope::Members);
    for (OpOperand &operand : copy->getOpOperands()) {
      operand.set(isPrologue ? draft.capture(partials.front())
                             : draft.read(partials.front(),
                                          mapAxes(subscripts, axisMap)));
      partials = partials.drop_front();
    }
  }
  for (const KernelOutput &output : outputs)
    draft.addOutput({output.destination, clone(output.yielded),
                     mapAxes(output.subscripts, axisMap), output.result,
                     output.role});
}

std::array<KernelOp, 2> splitOffGroupFolds(KernelOp kernel) {
  constexpr FoldScope scope = FoldScope::Groups;
  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel);
  Axes axes = kernel.getGroupAxes();
  Values groups = pick(kernel.getExtents(), axes);
  Values terms = createPartials(builder, kernel, scope, groups);
  KernelOp first =
      buildFirstPhase(kernel, scope, terms, axes, OutputRole::Store);

  KernelDraft draft(kernel.getLoc(), groups, firstAxes(axes.size()));
  // The members have no axis there, and `part` is the one behind the groups.
  Axes axisMap(kernel.getRank());
  for (auto [place, axis] : llvm::enumerate(axes))
    axisMap[axis] = static_cast<int32_t>(place);
  axisMap.push_back(static_cast<int32_t>(axes.size()));
  IRMapping mapping;
  mapping.map(pick(kernel.getIndices(), axes), draft.getIndices());
  cloneLimits(draft, kernel, axes, mapping);
  continueFromPartials(draft, kernel, scope,
                       first.getResults().take_back(terms.size()), axes,
                       axisMap, getLaterOutputs(kernel, scope));
  draft.supersede(kernel);
  return {first, draft.build(builder)};
}

} // namespace warpfold
