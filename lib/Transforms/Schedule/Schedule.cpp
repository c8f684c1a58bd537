// Computes, on the host, how many threads and blocks share each group.

#include "lib/Transforms/Schedule/Schedule.h"

#include "format/MatrixLayouts.h"
#include "lib/Passes.h"
#include "lib/Support/Geometry.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
#define GEN_PASS_DEF_SCHEDULEPASS
#include "lib/Passes.h.inc"

static constexpr int64_t maxGrid = std::numeric_limits<int32_t>::max();

/// So many threads keep a large GPU busy.
static constexpr int64_t busyThreads = int64_t{1} << 17;

/// As many lanes as a group has batches for. Where groups are adjacent, a warp
/// keeps to one member for as long as it has groups to fill it with.
static Index chooseLanes(KernelOp kernel, int64_t threads, Index teams,
                         Index batches) {
  ImplicitLocOpBuilder &host = teams.getBuilder();
  if (kernel.getGroupAxes().empty())
    return {host, threads};
  Index useful = batches.min(threads).bitCeil();
  if (!groupsAreAdjacent(kernel))
    return useful;
  if (kernel.getPattern())
    useful = useful.min((Index(host, busyThreads) / teams.max(1)).bitCeil());
  Index idle = Index(host, threads) / teams.min(threads).bitCeil();
  return useful.min(threads / warpSize).max(idle);
}

/// Each of these gives the lanes, the parts and the blocks.
static Values shareGroups(KernelOp kernel, StrategyAttr strategy,
                          Parts allowedParts, ImplicitLocOpBuilder &host) {
  int64_t threads = strategy.getThreads();
  int64_t groupsPerTeam = groupsAreAdjacent(kernel) ? strategy.getVector() : 1;
  int64_t batch = strategy.getVector() * strategy.getUnroll() / groupsPerTeam;

  Index members =
      kernel.getPattern()
          ? Index(host,
                  FieldOp::create(host, host.getIndexType(),
                                  kernel.getPattern(), format::ell::width))
          : productOf(host, kernel.getExtents(), kernel.getMemberAxes());
  Index teams = productOf(host, kernel.getExtents(), kernel.getGroupAxes())
                    .ceilDiv(groupsPerTeam);
  Index batches = members.ceilDiv(batch);
  Index lanes = chooseLanes(kernel, threads, teams, batches);
  Index teamBlocks = teams.ceilDiv(Index(host, threads) / lanes).max(1);

  // The blocks that share a fold are bounded, and with them the partials.
  int64_t maxBlocks = strategy.getMaxBlocks();
  Index maxParts(host, kernel.getFolds(FoldScope::Members).empty() ? maxGrid
                                                                   : maxBlocks);
  Index parts(host, 1);
  if (allowedParts == Parts::AsNeeded && !kernel.getPattern())
    parts = batches.ceilDiv(lanes).clamp(1, maxParts / teamBlocks);
  Index blocks = parts;
  if (!kernel.getGroupAxes().empty())
    blocks = teamBlocks * parts;
  if (!kernel.getFolds(FoldScope::Groups).empty())
    blocks = blocks.min(maxBlocks);
  return {lanes, parts, blocks};
}

/// A warp takes at least a tile of members and ends of groups.
static Values splitEvenly(KernelOp kernel, StrategyAttr strategy,
                          ImplicitLocOpBuilder &host) {
  int64_t warps = strategy.getThreads() / warpSize;
  Index items = Index(host, kernel.getExtents()[0]) + kernel.getExtents()[1];
  Index parts =
      items.ceilDiv(warpSize * strategy.getVector() * strategy.getUnroll())
          .clamp(1, warps * strategy.getMaxBlocks());
  return {Index(host, warpSize), parts, parts.ceilDiv(warps)};
}

/// A warp for each warp of the split.
static Values finishRuns(KernelOp kernel, StrategyAttr strategy,
                         ImplicitLocOpBuilder &host) {
  Index partials(host, kernel.getExtents()[1]);
  return {Index(host, warpSize), Index(host, 1),
          partials.ceilDiv(partialsPerWarp * strategy.getThreads() / warpSize)};
}

void schedule(KernelOp kernel, StrategyAttr strategy, Parts parts,
              ImplicitLocOpBuilder &host) {
  Domain domain = kernel.getDomain();
  kernel.setStrategyAttr(strategy);
  kernel.getScheduleMutable().assign(
      domain == Domain::Segments ? splitEvenly(kernel, strategy, host)
      : domain == Domain::Runs   ? finishRuns(kernel, strategy, host)
                                 : shareGroups(kernel, strategy, parts, host));
}

namespace {
struct SchedulePass : impl::SchedulePassBase<SchedulePass> {
  using Base::Base;

  void runOnOperation() override {
    StrategyAttr options = parseOptions();
    if (!options)
      return signalPassFailure();
    for (auto kernel : getOperation().getOps<KernelOp>()) {
      if (kernel.isAtomic() && kernel.hasFolds() && !allowsAtomics(kernel)) {
        kernel.emitError("the atomic strategy serves only add, min, max and "
                         "bitwise folds of a whole tensor of i32, i64, f32 or "
                         "f64; use two_phase");
        return signalPassFailure();
      }
      ImplicitLocOpBuilder host(kernel.getLoc(), kernel);
      schedule(kernel, chooseStrategy(kernel, options), Parts::AsNeeded, host);
    }
  }

  StrategyAttr parseOptions() {
    auto error = [&] {
      return emitError(getOperation().getLoc(), "in the strategy, ");
    };
    std::optional<BlockStage> blockStage = symbolizeBlockStage(block);
    std::optional<GridStage> gridStage = symbolizeGridStage(grid);
    if (!block.empty() && !blockStage)
      error() << "block must be shuffle, tree or tree_shuffle, not "
              << block.getValue();
    else if (!grid.empty() && !gridStage)
      error() << "grid must be two_phase or atomic, not " << grid.getValue();
    else
      return StrategyAttr::getChecked(
          error, &getContext(), vector.getValue(), unroll.getValue(),
          threads.getValue(), blockStage, maxBlocks.getValue(), gridStage);
    return {};
  }
};
} // namespace
} // namespace warpfold
