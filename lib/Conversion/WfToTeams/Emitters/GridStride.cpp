// The blocks that share a group take its tiles in turn, and each thread keeps
// one state throughout. That is not the one order, so it is for folds that
// cannot tell, and for those that ask for atomics.

#include "lib/Conversion/WfToTeams/Batches.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Support/Combiners.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static State strideOverTiles(GroupTeams &teams, Stage &members,
                             const Chunk &groups) {
  Folds &folds = members.folds;
  Batches batches(teams, members, groups, teams.lanes);
  Index tile = batches.getTile(), step = teams.parts * tile;

  // The hot loop checks nothing.
  Values carried = folds.getNeutral(groups.size());
  carried.push_back(teams.part * tile);
  carried = emitFor(
      teams.part * tile,
      batches.areRegular().select(batches.getCount() - tile + 1, 0), step,
      carried, [&](Index start, Values state) {
        state.pop_back();
        state = folds.combine(state, folds.combineAll(batches.runWhole(start)));
        state.push_back(start + step);
        return state;
      });

  Index rest(teams.body.builder, carried.pop_back_val());
  return emitFor(rest, batches.getCount(), step, carried,
                 [&](Index start, const State &state) {
                   return folds.combine(
                       state, folds.combineAll(batches.runAny(start)));
                 });
}

void emit(GridStrideAttr, KernelBody &body) {
  GroupTeams teams(body);
  teams.emit([&](Stage &members, const Chunk &groups) {
    return strideOverTiles(teams, members, groups);
  });
}

void emit(AtomicAttr, KernelBody &body) {
  GroupTeams teams(body);
  Stage members(body, Level::Member);
  Point total = body.getOrigin();
  State own = strideOverTiles(teams, members, {total});
  members.folds.bind(total, foldWarp(members.folds, {own}, {1, warpSize}));
  emitIf(body.function.getLane().equals(0), [&] {
    for (const KernelOutput &output : body.kernel.getOutputsAt(Level::Group))
      if (auto kind = getSimpleKind(output.yielded.getDefiningOp<FoldOp>()))
        memref::AtomicRMWOp::create(
            body.builder, *kind, total.known.lookup(output.yielded),
            body.function.captureBuffer(output.destination).getView(),
            ValueRange());
  });
}

} // namespace warpfold
