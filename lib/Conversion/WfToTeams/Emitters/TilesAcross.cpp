// A team stands for one lane of a tile, so a tile has as many warps as a team
// has lanes. A row with more lanes than a warp has teams goes to one warp,
// which takes each round of it in several passes.

#include "format/MatrixLayouts.h"
#include "lib/Conversion/WfToTeams/Cuts.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Emitters/VectorLanes.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Conversion/WfToTeams/Turns.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace packed = format::packed;

/// A tile has at most 32 rounds, of at most 32 passes.
static constexpr unsigned passBits = 10, turnBits = 3;

static State foldPasses(VectorLanes &lanes, MatrixEntries &entries,
                        const TileReader &tile) {
  Folds &folds = lanes.folds;
  Index zero = lanes.body.function.word(0),
        teams = lanes.teams.narrow().bitCeil();
  Index passes = (tile.getTeam() / teams).bitCeil();
  auto foldPass = [&](Index pass) {
    TileReader own = tile.skipLanes((pass % passes * teams).widen());
    Index first = pass / passes * packed::runLength;
    State run = foldTurns(
        folds,
        {zero, packed::runLength, lanes.body.schedule.getUnroll(), turnBits},
        [&](Index turn) {
          return lanes.fold(readRun(folds, entries, own, first + turn));
        },
        lanes.width);
    return lanes.foldTeams(run, tile.getTeam().min(teams).widen());
  };
  Index rounds = tile.getSteps().ceilDiv(packed::runLength);
  return foldTurns(folds, {zero, rounds * passes, 1, passBits}, foldPass,
                   lanes.width);
}

/// The first piece of a row lists it.
static void listPiece(VectorLanes &lanes, Index number, Index pieces) {
  TileTable table(lanes.body);
  Index row = table.loadFirstRow(number);
  Values end = findPartitionPoints(
      lanes.body.function, pieces,
      {[&](Index piece) { return table.loadFirstRow(piece) <= row; }});
  Index isFirst =
      number.equals(0) | table.loadFirstRow((number - 1).max(0)).differs(row);
  emitIf(lanes.leadsAll(), [&] {
    storeCut(lanes.body, number,
             {row, number, isFirst.select(end.front(), number)});
  });
}

static void foldTile(VectorLanes &lanes, MatrixEntries &entries, Index number) {
  KernelBody &body = lanes.body;
  Index firstLane = lanes.getWarp() % lanes.across * lanes.teams,
        lane = firstLane + lanes.team;
  TileReader tile(lanes.folds, entries, number, lane);
  Index inRow = tile.getTeam().widen() - 1;
  emitIf((firstLane & inRow).equals(0), [&] {
    State state = foldPasses(lanes, entries, tile);
    Index leads = tile.getRow().isValid & (lane & inRow).equals(0);
    if (body.kernel.hasOutput(OutputRole::Cuts)) {
      Index pieces = body.function.captureGeometry("pieces");
      emitIf(number < pieces, [&] {
        listPiece(lanes, number, pieces);
        emitIf(leads, [&] { lanes.leavePiece(number, state); });
      });
      leads = leads & (number >= pieces);
    }
    emitIf(leads, [&] {
      lanes.complete({body.builder, tile.getRow().coordinates[groupAxis]},
                     state);
    });
  });
}

void emit(TilesAcrossAttr, KernelBody &body) {
  emitIf(body.getCount(vectorAxis) > 0, [&] {
    VectorLanes lanes(body);
    MatrixEntries entries(body);
    Index number = lanes.getWarp() / lanes.across;
    emitIf(number < TileTable(body).count,
           [&] { foldTile(lanes, entries, number); });
  });
}

} // namespace warpfold
