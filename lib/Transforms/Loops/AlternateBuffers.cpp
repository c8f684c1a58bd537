#include "lib/Transforms/Loops/AlternateBuffers.h"

#include "lib/Support/Destinations.h"
#include "lib/Support/Index.h"
#include "lib/Transforms/Fuse/Fusion.h"

using namespace mlir;

namespace warpfold {

static bool isScalar(Value carried) {
  return cast<TensorType>(carried.getType()).getRank() == 0;
}

void takeTwoSteps(scf::WhileOp loop, ArrayRef<OpOperand *> alternating) {
  scf::YieldOp yield = loop.getYieldOp();
  Values halfway(yield.getOperands());
  IRMapping mapping;
  Region second;
  loop.getAfter().cloneInto(&second, mapping);
  for (auto [argument, value] : llvm::zip(second.getArguments(), halfway))
    argument.replaceAllUsesWith(value);
  second.front().eraseArguments(0, halfway.size());

  ImplicitLocOpBuilder builder(loop.getLoc(), yield);
  auto branch = scf::IfOp::create(
      builder, loop.getResultTypes(),
      tensor::ExtractOp::create(builder, halfway.back(), ValueRange()),
      /*withElseRegion=*/true);
  branch.getThenRegion().takeBody(second);
  yield->setOperands(branch.getResults());
  builder.setInsertionPointToEnd(branch.elseBlock());
  SmallVector<OpOperand *> copied;
  for (auto [number, use] : llvm::enumerate(
           scf::YieldOp::create(builder, halfway)->getOpOperands())) {
    if (isScalar(use.get()) ||
        llvm::is_contained(alternating, &yield->getOpOperand(number)))
      copied.push_back(&use);
    else
      makeIn(use.get(), branch.thenYield().getOperand(number));
  }
  passCopies(copied);
}

} // namespace warpfold
