// Each warp takes one tile, so nothing loops and no subtree waits.

#include "lib/Conversion/WfToTeams/Batches.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Before the prologue, so that one wait for memory serves both.
static SmallVector<Chunk, 0> loadEarly(KernelBody &body, Stage &members) {
  OpBuilder::InsertionGuard guard(body.builder);
  body.rewind();
  GroupTeams teams(body);
  Chunk whole{body.getOrigin()};
  Batches batches(teams, members, whole, body.function.index(warpSize));
  Index warp = (teams.part * teams.lanes + teams.lane) / warpSize;
  SmallVector<Chunk, 0> chunks =
      batches.getChunks(warp * batches.getTile(), /*isWhole=*/false);
  batches.getChunking().load(chunks, members.getValues());
  return chunks;
}

void emit(OneBatchAttr schedule, KernelBody &body) {
  Stage members(body, Level::Member);
  SmallVector<Chunk, 0> chunks = loadEarly(body, members);
  Chunking chunking(body, body.kernel.getMemberAxes(), schedule.getVector());
  GroupTeams(body).emit([&](Chunk &whole) {
    Folds &folds = members.folds;
    State tile =
        foldWarp(folds, members.foldEach(chunking, chunks), {1, warpSize});
    folds.bind(whole,
               foldBlock(folds, {tile}, {warpSize, body.function.threads}));
  });
}

} // namespace warpfold
