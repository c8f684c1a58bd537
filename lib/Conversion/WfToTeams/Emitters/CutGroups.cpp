// A thread takes each entry of the list of cuts. It folds a few pieces by
// itself, and its warp does so for a group that has many.

#include "lib/Conversion/WfToTeams/Cuts.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Groups.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Folds the batch of pieces from `first` on, as far as they lie before `end`.
static State foldPieces(Stage &members, Index first, Index end) {
  KernelBody &body = members.folds.body;
  Chunking single(body, memberAxis, 1);
  Index remaining = getRemaining(first, end);
  SmallVector<Chunk, 0> chunks;
  for (int64_t i = 0; i < body.schedule.getUnroll(); ++i)
    chunks.push_back(
        single.getChunk(body.getOrigin(), first + i, remaining - i));
  return members.foldPrefix(single, chunks);
}

/// A block keeps to one of several vectors. Returns its number among the blocks
/// of that one.
static Index chooseVector(KernelBody &body) {
  Index block = body.function.getBlockId();
  if (!body.kernel.hasSeveralVectors())
    return block;
  Index vectors = body.getCount(vectorAxis).max(1);
  Point origin = body.getOrigin();
  body.place(origin, vectorAxis, {block % vectors});
  body.setOrigin(origin);
  return block / vectors;
}

void emit(CutGroupsAttr schedule, KernelBody &body) {
  DeviceFunction &function = body.function;
  Index count = function.captureBuffer(body.kernel.getPattern()).getLength() /
                wordsPerCut;
  Index number = chooseVector(body) * function.threads + function.getThreadId();
  Cut cut = loadCut(body, number.min(count - 1));
  Index pieces = (number < count).select(cut.end - cut.begin, 0);

  Stage members(body, Level::Member);
  Folds &folds = members.folds;
  int64_t batch = schedule.getUnroll();
  State state = foldPieces(members, cut.begin, cut.begin + pieces);
  state = workForEachLane(function, pieces > batch, state, [&](Index lane) {
    Index begin = broadcast(cut.begin, lane), end = broadcast(cut.end, lane);
    Index own = function.getLane().widen() * batch;
    return foldTurns(
        folds, {begin, end, warpSize * batch, maxTurnBits}, [&](Index first) {
          return foldWarp(folds, {foldPieces(members, first + own, end)},
                          {1, warpSize}, Receivers::All);
        });
  });
  completeGroup(body, folds, cut.group, folds.complete(state), pieces > 0);
}

} // namespace warpfold
