#include "lib/Conversion/WfToTeams/Batches.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

Batches::Batches(GroupTeams &teams, Stage &members, const Chunk &groups,
                 Index lanes)
    : teams(teams), members(members), groups(groups),
      memberChunking(teams.body, teams.body.kernel.getMemberAxes(),
                     teams.areInterleaved ? 1
                                          : teams.body.schedule.getVector()),
      count(teams.body.getCount(teams.body.kernel.getMemberAxes())),
      tile(lanes * memberChunking.getWidth() * teams.body.schedule.getUnroll()),
      first(teams.lane % lanes *
            (teams.areInterleaved ? teams.body.schedule.getUnroll()
                                  : memberChunking.getWidth())),
      spacing(teams.areInterleaved ? teams.body.function.index(1)
                                   : lanes * memberChunking.getWidth()) {}

Index Batches::areRegular() {
  KernelBody &body = teams.body;
  return groups.back().isValid &
         getChunking().allHoldVectors(
             body.getMissingInputs(members.getValues(), groups.front()),
             body.kernel.getOutputsAt(Level::Member));
}

SmallVector<Chunk, 0> Batches::getChunks(Index start, bool isWhole) {
  Index position = start + first;
  Remaining remaining;
  if (!isWhole)
    remaining =
        getRemaining(position, groups.front().isValid.select(count, start));
  // So nothing remains unless the first group exists.
  Chunk bases = groups;
  bases.front().isValid = Index::boolean(teams.body.builder, true);

  SmallVector<Chunk, 0> chunks(teams.body.schedule.getUnroll());
  for (auto [i, chunk] : llvm::enumerate(chunks)) {
    Index offset = spacing * static_cast<int64_t>(i);
    for (const Point &group : bases)
      chunk.append(memberChunking.getChunk(
          group, position + offset,
          remaining ? *remaining - offset.narrow() : remaining));
  }
  return chunks;
}

SmallVector<State> Batches::run(Chunking &chunking,
                                MutableArrayRef<Chunk> chunks) {
  if (!teams.areInterleaved)
    return members.foldEach(chunking, chunks);
  chunking.load(chunks, members.getValues());
  return {members.folds.combineAll(members.run(chunking, chunks))};
}

SmallVector<State> Batches::runWhole(Index start) {
  Chunking regular = getChunking();
  regular.assumeVectors();
  SmallVector<Chunk, 0> chunks = getChunks(start, /*isWhole=*/true);
  return run(regular, chunks);
}

/// Elements and their tests take more registers than whole vectors, so a long
/// batch is not in flight all at once.
SmallVector<State> Batches::runAny(Index start) {
  constexpr size_t vectorsInFlight = 4, scalarsInFlight = 8;
  size_t inFlight =
      getChunking().getWidth() > 1 ? vectorsInFlight : scalarsInFlight;
  SmallVector<Chunk, 0> chunks = getChunks(start, /*isWhole=*/false);
  SmallVector<State> states;
  for (size_t first = 0; first < chunks.size(); first += inFlight)
    states.append(
        run(getChunking(),
            MutableArrayRef(chunks).drop_front(first).take_front(inFlight)));
  return states;
}

} // namespace warpfold
