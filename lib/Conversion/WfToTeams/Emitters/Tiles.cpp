// A warp folds a tile in rounds. In each, a lane has an aligned run of its row,
// and the lanes of the row have adjacent runs.

#include "format/MatrixLayouts.h"
#include "lib/Conversion/WfToTeams/Cuts.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Emitters/HotCache.h"
#include "lib/Conversion/WfToTeams/Emitters/TileReader.h"
#include "lib/Conversion/WfToTeams/Groups.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace packed = format::packed;

/// A tile has at most 255 steps.
static constexpr unsigned roundBits = 5, turnBits = 3;
static_assert(packed::runLength == 1 << turnBits);

namespace {
class TileFold {
public:
  TileFold(KernelBody &body, MatrixEntries &entries, const HotCache *cache,
           Index number)
      : body(body), function(body.function), entries(entries), cache(cache),
        number(number), tile(body, entries, number),
        members(body, Level::Member), folds(members.folds) {}

  /// Returns the lane's term of the fold over the rows.
  State emit() {
    State state = foldTurns(
        folds,
        {function.word(0), tile.getSteps(), packed::runLength, roundBits},
        [&](Index first) { return foldRound(first); });

    Index completes = tile.getRow().isValid &
                      (function.getLane() & (tile.getTeam() - 1)).equals(0);
    if (body.kernel.hasOutput(OutputRole::Cuts)) {
      Index pieces = function.captureGeometry("pieces");
      emitIf(number < pieces, [&] { leavePiece(state, pieces.narrow()); });
      completes = completes & (number >= pieces);
    }
    return completeGroup(body, folds, getRow(), folds.complete(state),
                         completes);
  }

private:
  Index getRow() const {
    return {body.builder, tile.getRow().coordinates[groupAxis]};
  }

  State foldRound(Index first) {
    int64_t unroll = body.schedule.getUnroll();
    auto foldBatch = [&](MutableArrayRef<Chunk> batch) {
      for (Chunk &entry : batch)
        cache ? cache->gather(entry.front()) : entries.gather(entry.front());
      Chunking single(body, memberAxis, 1);
      return members.foldPrefix(single, batch);
    };
    State run = foldTurns(
        folds, {function.word(0), packed::runLength, unroll, turnBits},
        [&](Index turn) {
          return cache ? tile.readWide(first + turn, unroll, foldBatch)
                       : tile.read(first + turn, unroll, foldBatch);
        });
    return emitIf(
        tile.getTeam() > 1,
        [&] { return foldWarp(folds, {run}, {1, tile.getTeam()}); }, run);
  }

  /// The first piece of a row lists it, unless the kernel leaves that row out.
  void leavePiece(const State &state, Index pieces) {
    Index own = number.narrow(), row = getRow().narrow();
    auto findEnd = [&] {
      return findPartitionPoints(function, pieces, {[&](Index piece) {
                                   return tile.getFirstRow(piece) <= row;
                                 }});
    };
    Index isFirst =
        own.equals(0) | tile.getFirstRow((own - 1).max(0)).differs(row);
    Index end(body.builder,
              emitIf(isFirst & tile.getRow().isValid, findEnd, {own}).front());
    emitIf(function.getLane().equals(0), [&] {
      storePiece(body, own, folds.lower(state));
      storeCut(body, own, {row, own, end});
    });
  }

  KernelBody &body;
  DeviceFunction &function;
  MatrixEntries &entries;
  const HotCache *cache;
  Index number;
  TileReader tile;
  Stage members;
  Folds &folds;
};
} // namespace

void emit(TilesAttr, KernelBody &body) {
  DeviceFunction &function = body.function;
  MatrixEntries entries(body);
  Index count = entries.getField(packed::tileCount);
  Index warp = function.getGlobalWarp();
  if (!body.kernel.foldsGroups())
    return emitIf(warp < count,
                  [&] { TileFold(body, entries, nullptr, warp).emit(); });

  Index turns = function.captureGeometry("turns");
  Index first = (warp * turns).min(count), end = (first + turns).min(count);
  foldOverGroups(body, {first.narrow(), end.narrow(), 1, maxTurnBits},
                 [&](Index tile) {
                   return TileFold(body, entries, nullptr, tile.widen()).emit();
                 });
}

/// The tiles come heaviest first, so neighbours go to different blocks. Every
/// other warp goes backwards, so that the waits of light tiles hide behind the
/// loads of heavy ones.
void emit(HotTilesAttr, KernelBody &body) {
  DeviceFunction &function = body.function;
  MatrixEntries entries(body);
  HotCache cache(body, entries);
  Index count = entries.getField(packed::tileCount).narrow();
  Index blocks = function.captureGeometry("blocks").narrow();
  Index stride = blocks * (function.threads / warpSize);
  Index warp = function.getWarp().narrow();
  Index first = warp * blocks + function.getBlockId().narrow();
  Index turns = (count - first).max(0).ceilDiv(stride);
  emitFor(function.word(0), turns, 1, {}, [&](Index turn, Values none) {
    Index nth = (warp % 2).equals(0).select(turn, turns - 1 - turn);
    TileFold(body, entries, &cache, (nth * stride + first).widen()).emit();
    return none;
  });
}

} // namespace warpfold
