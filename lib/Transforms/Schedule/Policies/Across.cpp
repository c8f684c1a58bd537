// The policy for several vectors that share a pattern.

#include "dialect/Variance.h"
#include "format/MatrixLayouts.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace packed = format::packed;

/// A block lasts as long as its longest row, so it is small.
static constexpr unsigned threads = 128;
/// Room for a batch of entries, and for 16 bytes of the vectors with each.
static constexpr unsigned registers = 96;
/// What a thread's states may take together.
static constexpr int64_t stateBytes = 16;
/// A tile's long row goes to one warp, which should have several lanes for it.
static constexpr int64_t mostAcrossTiles = 8;

/// With fewer warps than this, each takes fewer rows and shares their members.
static constexpr int64_t busyWarps = 4096;
/// The warps that look for pieces. A piece is short beside the whole launch,
/// and where no row is cut the search costs little.
static constexpr int64_t pieceWarps = 1 << 14;
/// The members that the lanes of a row take alone in any case, and the least
/// that they take of a piece.
static constexpr int64_t shortRow = 32, leastOfPiece = 128;

Index countVectors(Scheduler &scheduler, KernelOp kernel) {
  return kernel.hasSeveralVectors()
             ? Index(scheduler.host, kernel.getExtents()[vectorAxis])
             : scheduler.index(1);
}

/// Gathers coalesce only if neighbouring lanes take neighbouring vectors.
static unsigned chooseVector(KernelOp kernel) {
  Variance variance(kernel);
  AxisSet both = toAxisSet({memberAxis, vectorAxis});
  int64_t bytes = getStateBytes(kernel, FoldScope::Members);
  for (const KernelInput &input : kernel.getAllInputs()) {
    if (input.subscripts == Axes{memberAxis, vectorAxis})
      bytes =
          std::max<int64_t>(bytes, getStorageBytes(input.argument.getType()));
    else if (input.subscripts == Axes{vectorAxis, memberAxis})
      return 1;
    if (input.isGathered())
      for (Operation *gather : input.argument.getUsers()) {
        Operation *root = kernel.getBody()->findAncestorOpInBlock(*gather);
        if (variance.of(root->getResults()).varying == both)
          return 1;
      }
  }
  return llvm::bit_floor<unsigned>(
      std::max<int64_t>(stateBytes / std::max<int64_t>(bytes, 4), 1));
}

namespace {
/// How the lanes of the warps lie across the vectors.
template <typename AttrT>
struct Lanes {
  Lanes(Scheduler &scheduler, KernelOp kernel, int64_t most)
      : schedule(tune(scheduler, kernel)),
        vectors(countVectors(scheduler, kernel)),
        across(vectors.ceilDiv(schedule.getVector()).min(most).bitCeil()),
        strips(vectors.ceilDiv(across * schedule.getVector())) {}

  static AttrT tune(Scheduler &scheduler, KernelOp kernel) {
    Tuning tuning = adjustToSubtree(
        {threads, chooseVector(kernel), loadsInFlight, registers}, kernel,
        scheduler.wishes);
    tuning.unroll = std::min<unsigned>(tuning.unroll, packed::runLength);
    // A block of the user's may have no room for so many registers.
    if (tuning.threads > 512)
      tuning.registers = halfOccupancy;
    return scheduler.fit<AttrT>(kernel, tuning);
  }

  /// For so many `warps` in each strip.
  Index countBlocks(Index warps) const {
    return (warps * strips).ceilDiv(schedule.getThreads() / warpSize).max(1);
  }

  AttrT schedule;
  /// A warp has a *strip* of the vectors.
  Index vectors, across, strips;
};
} // namespace

static void layAcrossTiles(Scheduler &scheduler, KernelOp kernel) {
  Lanes<TilesAcrossAttr> lanes(scheduler, kernel, mostAcrossTiles);
  Index pieces =
      isKnownInOrder(kernel) == true || !kernel.foldsMembers()
          ? scheduler.index(0)
          : (lanes.vectors > 0)
                .select(scheduler.getField(kernel, packed::pieces), 0);
  Index warps = scheduler.getField(kernel, packed::tileCount) * lanes.across;
  Scheduler::assign(kernel, lanes.schedule,
                    {lanes.across, pieces, pieces, lanes.countBlocks(warps)});
}

static void layAcrossRows(Scheduler &scheduler, KernelOp kernel) {
  Lanes<RowsAcrossAttr> lanes(scheduler, kernel, warpSize);
  Index all(scheduler.host, kernel.getExtents()[groupAxis]);
  Index members = countEntries(scheduler, kernel);
  Index teams = scheduler.index(warpSize) / lanes.across;
  Index rows = (all * lanes.strips / busyWarps).bitCeil().min(teams);

  Index most = (scheduler.index(pieceWarps) / lanes.strips.max(1)).max(1);
  Index span = members.ceilDiv(most).max(teams * leastOfPiece).bitCeil();
  // Rows of the usual length keep all lanes busy without being shared.
  Index usual = (members / all.max(1) * 2).clamp(shortRow, span / teams);
  Index lone =
      (rows < teams).select(rows.max(2) * lanes.schedule.getUnroll(), usual);
  Index cuts = kernel.hasOffsets() && kernel.foldsMembers()
                   ? ((members > span) & (all > 0) & (lanes.vectors > 0))
                         .select(members.ceilDiv(span), 0)
                   : scheduler.index(0);
  Scheduler::assign(kernel, lanes.schedule,
                    {lanes.across, rows, lone.min((1 << loneBits) - 1), span,
                     cuts * 2, cuts,
                     lanes.countBlocks(cuts + all.ceilDiv(rows))});
}

bool layAcross(Scheduler &scheduler, KernelOp kernel) {
  if (!kernel.hasSeveralVectors())
    return false;
  MatrixType matrix = kernel.getMatrixType();
  if (matrix && matrix.getLayout() == Layout::Packed)
    layAcrossTiles(scheduler, kernel);
  else
    layAcrossRows(scheduler, kernel);
  return true;
}

} // namespace warpfold
