#include "lib/Conversion/WfToTeams/Groups.h"

#include "lib/Support/DeviceLimits.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

State completeGroup(KernelBody &body, Folds &folds, Index group,
                    ValueRange results, Index isValid) {
  Point point = body.getOrigin();
  body.place(point, groupAxis, {group});
  point.isValid = isValid;
  point.known.map(folds.getResults(), results);
  return Stage(body, Level::Group).run(point);
}

void foldOverGroups(KernelBody &body, const Turns &turns,
                    function_ref<State(Index)> emitTurn) {
  DeviceFunction &function = body.function;
  Folds folds(body, body.kernel.getFolds(FoldScope::Groups));
  int64_t together = folds.isOrderFree() ? 1 : warpSize;
  State state = foldTurns(folds, turns, [&](Index turn) {
    return foldWarp(folds, {emitTurn(turn)}, {1, together});
  });

  Point whole = body.getOrigin();
  folds.bind(whole, foldBlock(folds, {state}, {together, function.threads}));
  body.place(whole, body.kernel.getPartAxis(), {function.getBlockId()});
  whole.isValid = function.getThreadId().equals(0);
  Stage(body, Level::Whole).run(whole);
}

namespace {
/// Which of the blocks of one part this is, and of which part.
struct BlockPlace {
  Index number, part;
};
} // namespace

static Index countBlocksOfPart(KernelBody &body, Index parts) {
  return body.function.captureGeometry("blocks").narrow() / parts.narrow();
}

/// Neighbouring blocks take what is adjacent in memory. Under a limit they take
/// the same part, so that those with work are spread over the grid, unless they
/// are a cluster.
static BlockPlace placeBlock(KernelBody &body, Index parts) {
  Index block = body.function.getBlockId(), zero = body.function.index(0);
  if (parts.is(1))
    return {block, zero};
  if (body.kernel.getGroupAxes().empty())
    return {zero, block};
  Index own = block.narrow();
  bool spreads = hasLimits(body.kernel, body.kernel.getGroupAxes()) &&
                 !isa<OnChipAttr>(body.schedule);
  if (!body.kernel.hasAdjacentGroups() && !spreads)
    return {(own / parts.narrow()).widen(), (own % parts.narrow()).widen()};
  Index ofPart = countBlocksOfPart(body, parts);
  return {(own % ofPart).widen(), (own / ofPart).widen()};
}

// Rounding a power of two up to one shows LLVM that dividing is shifting.
GroupTeams::GroupTeams(KernelBody &body, Index size, bool areInterleaved)
    : body(body), areInterleaved(areInterleaved),
      chunking(body, body.kernel.getGroupAxes(),
               areInterleaved ? body.schedule.getVector() : 1),
      lanes(size.bitCeil()),
      count((body.function.index(body.function.threads) / lanes).bitCeil()),
      lane(getLane(body.function.getThreadId())),
      parts(body.function.captureGeometry("parts")),
      part(placeBlock(body, parts).part) {}

GroupTeams::GroupTeams(KernelBody &body)
    : GroupTeams(body, body.function.captureGeometry("lanes"),
                 body.kernel.hasAdjacentGroups()) {}

Index GroupTeams::getLane(Index thread) const {
  if (lanes.is(1))
    return body.function.index(0);
  return areInterleaved ? thread / count : thread % lanes;
}

Team GroupTeams::getTeam() const {
  if (areInterleaved)
    return {count, body.function.threads, true};
  return {1, lanes};
}

Index GroupTeams::countLanesInWarp() const {
  return (areInterleaved ? body.function.index(warpSize) / count
                         : lanes.min(warpSize))
      .bitCeil();
}

State GroupTeams::runGroups(Chunk groups,
                            function_ref<void(Chunk &)> foldMembers) {
  foldMembers(groups);
  // With no fold to share, all parts would store the same.
  Index leads = body.kernel.foldsMembers() ? lane.equals(0)
                                           : lane.equals(0) & part.equals(0);
  for (Point &group : groups) {
    group.isValid = group.isValid & leads;
    body.place(group, body.kernel.getPartAxis(), {part});
  }
  Stage epilogue(body, Level::Group);
  return epilogue.folds.combineCopies(epilogue.run(chunking, groups).front());
}

void GroupTeams::emit(function_ref<void(Chunk &)> foldMembers) {
  DeviceFunction &function = body.function;
  KernelOp kernel = body.kernel;
  if (kernel.getGroupAxes().empty()) {
    runGroups({body.getOrigin()}, foldMembers);
    return;
  }
  auto runChunk = [&](Index number) {
    Index first = number * chunking.getWidth();
    Index all = body.getCount(kernel.getGroupAxes());
    Index remaining = getRemaining(first.min(all), all);
    return runGroups(chunking.getChunk(body.getOrigin(), first, remaining),
                     foldMembers);
  };
  Index thread = function.getThreadId();
  Index firstTeam = placeBlock(body, parts).number * count;
  Index own = areInterleaved ? thread % count : thread / lanes;
  Index team = firstTeam + own;
  if (!kernel.foldsGroups()) {
    if (!hasLimits(kernel, kernel.getGroupAxes())) {
      runChunk(team);
      return;
    }
    Index end =
        body.getCount(kernel.getGroupAxes()).ceilDiv(chunking.getWidth());
    if (parts.is(1) || !isa<SubtreesAttr>(body.schedule))
      return emitIf(firstTeam < end, [&] { runChunk(team); });
    // The blocks of a part are too few for the bound, and take turns.
    emitFor(firstTeam, end, countBlocksOfPart(body, parts).widen() * count, {},
            [&](Index first, const Values &) {
              runChunk(first + own);
              return Values();
            });
    return;
  }

  // The teams whose first threads share a warp take adjacent chunks each turn.
  Index together =
      (areInterleaved ? count.min(warpSize) : function.index(warpSize) / lanes)
          .bitCeil();
  Index turns = function.captureGeometry("turns");
  Index first = team / together * together * turns + team % together;
  foldOverGroups(
      body, {function.word(0), turns.narrow(), 1, maxTurnBits},
      [&](Index turn) { return runChunk(first + turn.widen() * together); });
}

void GroupTeams::emit(function_ref<State(Stage &, const Chunk &)> foldRun) {
  emit([&](Chunk &groups) {
    Stage members(body, Level::Member);
    if (!members.empty())
      members.folds.bind(
          groups,
          foldBlock(members.folds, {foldRun(members, groups)}, getTeam()));
  });
}

} // namespace warpfold
