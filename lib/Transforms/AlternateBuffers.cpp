// Has a loop whose new tensor cannot overwrite the old, as in a stencil, take
// two steps a turn. The second then writes where the first has read:
//
//   while (again) u = sweep(u)
//
//   while (again) { v = sweep(u); u = again ? sweep(v) : copy(v) }

#include "lib/Passes.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Overwrites.h"
#include "lib/Transforms/Fuse/Fusion.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

#define GEN_PASS_DEF_ALTERNATEBUFFERSPASS
#include "lib/Passes.h.inc"

static bool updatesInPlace(scf::WhileOp loop) {
  return llvm::all_of(loop.getAfterArguments(), [&](BlockArgument old) {
    return cast<TensorType>(old.getType()).getRank() == 0 ||
           canOverwrite(loop.getYieldOp().getOperand(old.getArgNumber()), old);
  });
}

static void takeTwoSteps(scf::WhileOp loop) {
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
  passCopies(llvm::to_vector(llvm::make_pointer_range(
      scf::YieldOp::create(builder, halfway)->getOpOperands())));
}

namespace {
struct AlternateBuffersPass
    : impl::AlternateBuffersPassBase<AlternateBuffersPass> {
  void runOnOperation() override {
    // An outer loop gains little, and each level would double the code.
    getOperation().walk([](scf::WhileOp loop) {
      auto isInLoop = [&](Block *block) {
        return block->getParentOp() != loop &&
               isa<scf::WhileOp>(block->getParentOp());
      };
      if (!loop->getParentOfType<KernelOp>() &&
          llvm::none_of(getLaunchBlocks(loop), isInLoop) &&
          !updatesInPlace(loop))
        takeTwoSteps(loop);
    });
  }
};
} // namespace

} // namespace warpfold
