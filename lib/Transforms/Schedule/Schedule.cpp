// Computes, on the host, how many threads and blocks share each group.

#include "lib/Transforms/Schedule/Schedule.h"

#include "format/MatrixLayouts.h"
#include "lib/Passes.h"
#include "lib/Support/Geometry.h"
#include "lib/Support/Launches.h"
#include "lib/Transforms/Schedule/Sweeps.h"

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

static Index getField(KernelOp kernel, StringRef name,
                      ImplicitLocOpBuilder &host) {
  return {host, FieldOp::create(host, host.getIndexType(), kernel.getPattern(),
                                name)};
}

/// The members of a group; of a matrix, the slots of an average row.
static Index countMembers(KernelOp kernel, ImplicitLocOpBuilder &host) {
  MatrixType matrix = kernel.getMatrixType();
  if (!matrix)
    return productOf(host, kernel.getExtents(), kernel.getMemberAxes());
  if (matrix.getLayout() == Layout::Ell)
    return getField(kernel, format::ell::width, host);
  Index slots =
      getField(kernel,
               matrix.getLayout() == Layout::Csr ? format::csr::entries
                                                 : format::sell::slots,
               host);
  return slots.ceilDiv(Index(host, kernel.getExtents().front()).max(1));
}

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

  Index members = countMembers(kernel, host);
  Index teams = productOf(host, kernel.getExtents(), kernel.getGroupAxes())
                    .ceilDiv(groupsPerTeam);
  Index batches = members.ceilDiv(batch);
  Index lanes = chooseLanes(kernel, threads, teams, batches);
  Index teamBlocks = teams.ceilDiv(Index(host, threads) / lanes).max(1);

  // The blocks that share a fold are bounded, and with them the partials. So
  // are those that repeat a prologue.
  int64_t maxBlocks = strategy.getMaxBlocks();
  bool isBounded = !kernel.getFolds(FoldScope::Members).empty() ||
                   !kernel.getFolds(FoldScope::Partials).empty();
  Index maxParts(host, isBounded ? maxBlocks : maxGrid);
  Index parts(host, 1);
  // Only a finish takes a group that is in parts as one term.
  bool mayPart = kernel.getFolds(FoldScope::Groups).empty() ||
                 !kernel.getFolds(FoldScope::Members).empty();
  if (allowedParts == Parts::AsNeeded && !kernel.getPattern() && mayPart)
    parts = batches.ceilDiv(lanes).clamp(1, maxParts / teamBlocks);
  Index blocks = parts;
  if (!kernel.getGroupAxes().empty())
    blocks = teamBlocks * parts;
  if (!kernel.getFolds(FoldScope::Groups).empty())
    blocks = blocks.min(maxBlocks);
  return {lanes, parts, blocks};
}

/// A warp takes about a tile of members and ends of groups, or more.
static Values splitEvenly(KernelOp kernel, StrategyAttr strategy,
                          ImplicitLocOpBuilder &host) {
  int64_t warps = strategy.getThreads() / warpSize;
  Index items = countPathSteps(kernel, host);
  // Each warp searches the offsets, which costs more the less of them the cache
  // holds: a 5-point stencil of 2^24 rows took 375 us in 2^13 shares, and 457
  // in 2^15.
  Index searches = (Index(host, int64_t{1} << 37) /
                    Index(host, kernel.getExtents()[0]).max(1))
                       .max(1 << 13);
  // A share starts anywhere in its first cache line.
  int64_t least =
      warpSize *
      std::max<int64_t>(strategy.getVector() * strategy.getUnroll() - 1, 1);
  Index parts = items.ceilDiv(least).clamp(
      items / maxShare + 1, searches.min(warps * strategy.getMaxBlocks()));
  return {Index(host, warpSize), parts, parts.ceilDiv(warps)};
}

/// A warp for each tile, unless blocks must be few. The parts are the pieces of
/// long rows, if there are any.
static Values takeTiles(KernelOp kernel, StrategyAttr strategy,
                        ImplicitLocOpBuilder &host) {
  Index tiles = getField(kernel, format::packed::tileCount, host);
  Index blocks = tiles.ceilDiv(strategy.getThreads() / warpSize).max(1);
  if (!kernel.getFolds(FoldScope::Groups).empty())
    blocks = blocks.min(strategy.getMaxBlocks());
  Index hasHot = getField(kernel, format::packed::hot, host) > 0;
  return {Index(host, warpSize),
          getField(kernel, format::packed::pieces, host).max(1),
          hasHot.select(blocks.min(hotBlocks), blocks)};
}

static Index countBlocksFor(Index partials, int64_t threads) {
  return partials.ceilDiv(threads / warpSize * runsPerWarp);
}

static Values finishRuns(KernelOp kernel, StrategyAttr strategy,
                         ImplicitLocOpBuilder &host) {
  return {Index(host, warpSize), Index(host, 1),
          countBlocksFor({host, kernel.getExtents()[memberAxis]},
                         strategy.getThreads())};
}

Index countRunPartials(KernelOp kernel, ImplicitLocOpBuilder &host) {
  if (!kernel.leavesRuns() || kernel.getFolds(FoldScope::Members).empty())
    return {host, 0};
  Index parts(host, kernel.getParts());
  return (parts > 1).select(parts, 0) *
         (kernel.getDomain() == Domain::Segments ? partialsPerWarp : 1);
}

Index countRunBlocks(KernelOp kernel, ImplicitLocOpBuilder &host) {
  return countBlocksFor(countRunPartials(kernel, host),
                        chooseRunThreads(kernel.getStrategyAttr()));
}

void schedule(KernelOp kernel, StrategyAttr strategy, Parts parts,
              ImplicitLocOpBuilder &host) {
  auto layOut = [&] {
    switch (kernel.getDomain()) {
    case Domain::Dense:
    case Domain::Rows:
      return shareGroups(kernel, strategy, parts, host);
    case Domain::Segments:
      return splitEvenly(kernel, strategy, host);
    case Domain::Tiles:
      return takeTiles(kernel, strategy, host);
    case Domain::Runs:
      return finishRuns(kernel, strategy, host);
    }
    llvm_unreachable("unknown domain");
  };
  kernel.setStrategyAttr(strategy);
  kernel.getScheduleMutable().assign(layOut());
}

void reschedule(KernelOp kernel) {
  if (kernel.getRank() == 0)
    return scheduleScalars(kernel);
  ImplicitLocOpBuilder host(kernel.getLoc(), kernel);
  schedule(kernel, kernel.getStrategyAttr(), Parts::AsNeeded, host);
}

void scheduleScalars(KernelOp kernel) {
  ImplicitLocOpBuilder host(kernel.getLoc(), kernel);
  auto noOptions = StrategyAttr::get(kernel.getContext(), 0, 0, 0, std::nullopt,
                                     0, std::nullopt);
  schedule(kernel, chooseStrategy(kernel, noOptions), Parts::One, host);
}

LogicalResult requireSchedule(KernelOp kernel) {
  if (kernel.isScheduled())
    return success();
  return kernel.emitOpError("has no schedule; run wf-schedule first");
}

namespace {
struct SchedulePass : impl::SchedulePassBase<SchedulePass> {
  using Base::Base;

  void runOnOperation() override {
    StrategyAttr options = parseOptions();
    if (!options)
      return signalPassFailure();
    llvm::for_each(getKernels(getOperation()), splitSweeps);
    for (KernelOp kernel : getKernels(getOperation())) {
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
