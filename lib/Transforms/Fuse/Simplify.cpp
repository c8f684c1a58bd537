// Tidies a kernel between rounds of fusion.

#include "lib/Support/KernelDraft.h"
#include "lib/Transforms/Fuse/Fusion.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/CSE.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// The axes that `gather` reads along, if its indices are the domain's own.
static std::optional<Axes> getSubscripts(tensor::ExtractOp gather,
                                         ValueRange domain) {
  Axes subscripts;
  for (Value index : gather.getIndices()) {
    auto axis =
        static_cast<int32_t>(llvm::find(domain, index) - domain.begin());
    if (axis == std::ssize(domain) || llvm::is_contained(subscripts, axis))
      return std::nullopt;
    subscripts.push_back(axis);
  }
  return subscripts;
}

void simplify(KernelOp kernel) {
  if (kernel->use_empty())
    return kernel.erase();
  IRRewriter rewriter(kernel);
  SmallVector<KernelInput> inputs = kernel.getAllInputs();
  KernelDraft draft(kernel);
  for (KernelInput &input : inputs) {
    // Finds the first of equal inputs, and clones constants.
    if (Value first = draft.borrow(input, draft.getAllAxes());
        first != input.argument)
      input.argument.replaceAllUsesWith(first);
    if (!input.isGathered())
      continue;
    for (Operation *user : llvm::to_vector(input.argument.getUsers())) {
      // A gather under a condition may be out of range elsewhere.
      auto gather = cast<tensor::ExtractOp>(user);
      if (gather->getBlock() != &draft.getBlock())
        continue;
      if (std::optional<Axes> subscripts =
              getSubscripts(gather, draft.getIndices()))
        gather.replaceAllUsesWith(draft.read(input.value, *subscripts));
    }
  }
  draft.removeOutputs(
      [](const KernelOutput &output) { return output.result.use_empty(); });
  eraseDeadOps(draft.getBlock());
  kernel = draft.build(rewriter);

  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, kernel);
}

} // namespace warpfold
