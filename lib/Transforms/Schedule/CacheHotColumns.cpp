// Lets the host choose, for each kernel over a packed matrix, a variant that
// keeps the hot columns of `x` in shared memory.

#include "dialect/Ops.h"
#include "format/MatrixLayouts.h"
#include "lib/Passes.h"
#include "lib/Support/Geometry.h"
#include "lib/Support/Index.h"
#include "lib/Support/Launches.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

#define GEN_PASS_DEF_CACHEHOTCOLUMNSPASS
#include "lib/Passes.h.inc"

/// With more entries in flight, two blocks would not have the registers to
/// share an SM.
static constexpr unsigned hotUnroll = 7;

static void addVariant(KernelOp kernel) {
  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel);
  auto cloneCaching = [&] {
    auto copy = cast<KernelOp>(builder.clone(*kernel));
    StrategyAttr plain = kernel.getStrategyAttr();
    copy.setCachesHotColumns(true);
    copy.setStrategyAttr(StrategyAttr::get(
        kernel.getContext(), plain.getVector(),
        std::min(plain.getUnroll(), hotUnroll), hotThreads, BlockStage::Shuffle,
        plain.getMaxBlocks(), plain.getGrid()));
    return Values(copy.getResults());
  };
  Index hot(builder, FieldOp::create(builder, builder.getIndexType(),
                                     kernel.getPattern(), format::packed::hot));
  kernel.replaceAllUsesWith(emitIf(hot > 0, cloneCaching, [&] {
    return Values(builder.clone(*kernel)->getResults());
  }));
  kernel.erase();
}

namespace {
struct CacheHotColumnsPass
    : impl::CacheHotColumnsPassBase<CacheHotColumnsPass> {
  void runOnOperation() override {
    for (KernelOp kernel : getKernels(getOperation()))
      if (kernel.getDomain() == Domain::Tiles && kernel.isScheduled())
        addVariant(kernel);
  }
};
} // namespace

} // namespace warpfold
