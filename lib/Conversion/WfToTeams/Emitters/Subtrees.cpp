// The lanes of a team that share a warp take an aligned run of the members, a
// tile each turn. So a tile, a warp's run, a block's part and the whole are all
// subtrees of the one order:
//
//   part 0                              part 1
//   warp 0            warp 1            ...
//   tile 0   tile 1   tile 2   tile 3

#include "lib/Conversion/WfToTeams/Batches.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Support/DeviceLimits.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// The tiles of each of so many `runs`. Under a limit they are as few as cover
/// it, or the first lanes would have all the work.
static Index getRun(KernelBody &body, const Batches &batches, Index runs) {
  Index planned = body.function.captureGeometry("run");
  if (!hasLimits(body.kernel, body.kernel.getMemberAxes()))
    return planned;
  return batches.getCount()
      .ceilDiv(batches.getTile() * runs)
      .clamp(1, planned)
      .bitCeil();
}

/// The first of the lanes that are `together` gets the result.
static State foldRun(GroupTeams &teams, Stage &members, const Chunk &groups,
                     Index together) {
  Folds &folds = members.folds;
  Batches batches(teams, members, groups, together);
  auto foldTile = [&](const SmallVector<State> &chunks) {
    if (!teams.areInterleaved)
      return foldWarp(folds, chunks, {1, together});
    return foldWarp(folds, {folds.combineAll(chunks)},
                    {teams.count, teams.count * together, true});
  };

  // All lanes of a warp must take the same branch.
  Index isRegular = batches.areRegular();
  if (!groups.back().isValid.isTrue())
    isRegular = ballot(!isRegular).equals(0);

  // Counted in 32 bits, the turns leave registers for a full SM.
  DeviceFunction &function = teams.body.function;
  KernelOp kernel = teams.body.kernel;
  Index runsOfPart = teams.lanes / together, tile = batches.getTile();
  Index run = getRun(teams.body, batches, teams.parts * runsOfPart);
  Index own = together.is(1)
                  ? teams.lane
                  : teams.getLane(function.getWarp() * warpSize) / together;
  Index begin = (teams.part * runsOfPart + own) * run * tile;
  Index length = (batches.getCount() - begin).clamp(0, run * tile);
  if (hasLimits(kernel, kernel.getGroupAxes()))
    length = ballot(groups.front().isValid).equals(0).select(0, length);
  // A resident step is short, and has many neighbours to compile.
  bool isStep = function.isResident();
  Index wholeTurns = isRegular.select((length / tile).narrow(), 0);
  return foldTurns(
      folds, {function.word(0), length.ceilDiv(tile).narrow(), 1, maxTurnBits},
      [&](Index turn) {
        Index start = begin + turn.widen() * tile;
        return emitIf(
            isStep ? Index::boolean(function.builder, false)
                   : turn < wholeTurns,
            [&] { return foldTile(batches.runWhole(start)); },
            [&] { return foldTile(batches.runAny(start)); });
      },
      groups.size());
}

void emit(SubtreesAttr schedule, KernelBody &body) {
  GroupTeams teams(body);
  Team runs = teams.getTeam();
  Index together = body.function.index(1);
  if (schedule.getBlock() == BlockStage::Shuffle) {
    together = teams.countLanesInWarp();
    runs.spacing = teams.areInterleaved ? teams.count.max(warpSize)
                                        : body.function.index(warpSize);
  }
  teams.emit([&](Chunk &groups) {
    Stage members(body, Level::Member);
    State run = foldRun(teams, members, groups, together);
    members.folds.bind(groups, foldBlock(members.folds, {run}, runs));
  });
}

} // namespace warpfold
