#include "lib/Transforms/Schedule/Schedule.h"

#include "format/MatrixLayouts.h"
#include "lib/Support/Combiners.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Names.h"
#include "lib/Transforms/Canonicalize.h"
#include "lib/Transforms/Schedule/SmallWork.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

bool allowsAtomics(KernelOp kernel) {
  return kernel.foldsMembers() && kernel.getGroupAxes().empty() &&
         llvm::all_of(kernel.getFolds(FoldScope::Members), [](FoldOp fold) {
           // A narrower atomic would touch the bytes beside the result.
           Type type = fold.getType(0);
           return getSimpleKind(fold) && !type.isIndex() &&
                  getStorageBytes(type) >= 4;
         });
}

static StrategyAttr getWishes(KernelOp kernel, StrategyAttr options) {
  StrategyAttr own = kernel.getStrategy().value_or(options);
  auto get = [&](auto key) {
    return (own.*key)() ? (own.*key)() : (options.*key)();
  };
  return StrategyAttr::get(
      kernel.getContext(), get(&StrategyAttr::getVector),
      get(&StrategyAttr::getUnroll), get(&StrategyAttr::getThreads),
      get(&StrategyAttr::getBlock), get(&StrategyAttr::getMaxBlocks),
      get(&StrategyAttr::getGrid));
}

/// Each block of the kernel that runs leaves one. `vector` has a use in each
/// variant that the host chooses from.
static Index countPartials(Scheduler &scheduler, Value vector) {
  Index count = scheduler.index(0);
  for (Operation *writer : vector.getUsers()) {
    Index blocks(scheduler.host, cast<KernelOp>(writer).getBlocks());
    for (Block *side = writer->getBlock(); side != scheduler.host.getBlock();
         side = side->getParentOp()->getBlock()) {
      auto branch = cast<scf::IfOp>(side->getParentOp());
      Index holds(scheduler.host, branch.getCondition());
      blocks = side == branch.thenBlock() ? holds.select(blocks, 0)
                                          : holds.select(0, blocks);
    }
    count = count + blocks;
  }
  return count;
}

/// The kernels of an argument that is said to be in order serve no other.
static void requireDeclaredOrders(func::FuncOp entry) {
  auto host =
      ImplicitLocOpBuilder::atBlockBegin(entry.getLoc(), &entry.front());
  for (BlockArgument matrix : entry.getArguments())
    if (entry.getArgAttr(matrix.getArgNumber(), WfDialect::inOrderAttrName) ==
        host.getBoolAttr(true)) {
      Index rows(host, FieldOp::create(host, host.getIndexType(), matrix,
                                       format::packed::rowsPerTile));
      RequireOp::create(
          host, rows > 0,
          withoutPlaceholders(getArgumentName(matrix)) +
              " is declared wf.in_order, but packing has sorted its rows",
          ValueRange());
    }
}

LogicalResult scheduleKernels(func::FuncOp entry, StrategyAttr options,
                              bool makesTasks, bool hasClusters) {
  requireDeclaredOrders(entry);
  // A scan's schedule needs the scan, which s - s would drop only later.
  for (KernelOp kernel : getKernels(entry))
    if (kernel.scans())
      canonicalize(kernel);
  // A CPU's launch is a call, which costs less than another variant.
  auto residences = findSmallWork(entry, [&](KernelOp kernel) {
    return !makesTasks &&
           getWishes(kernel, options) == getNoWishes(entry.getContext());
  });
  for (KernelOp kernel : getKernels(entry)) {
    if (kernel.isAtomic() && kernel.hasFolds() && !allowsAtomics(kernel))
      return kernel.emitError(
          "the atomic strategy serves only add, min, max and bitwise folds of "
          "a whole tensor of i32, i64, f32 or f64; use two_phase");
    Values vectors = llvm::filter_to_vector(kernel.getOutputs(), [](Value out) {
      return out.getDefiningOp<PartialsOp>();
    });
    Scheduler scheduler(kernel, getWishes(kernel, options));
    scheduler.makesTasks = makesTasks;
    scheduler.hasClusters = hasClusters;
    scheduler.residences = residences[kernel];
    scheduler.schedule(kernel);
    if (vectors.empty())
      continue;
    Value length = countPartials(scheduler, vectors.front());
    for (Value vector : vectors)
      IRRewriter(scheduler.host)
          .replaceOpWithNewOp<tensor::EmptyOp>(vector.getDefiningOp(),
                                               vector.getType(), length);
  }
  eraseDeadHostOps(entry);
  return success();
}

} // namespace warpfold
