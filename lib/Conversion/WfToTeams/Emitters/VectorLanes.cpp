#include "lib/Conversion/WfToTeams/Emitters/VectorLanes.h"

#include "lib/Conversion/WfToTeams/Cuts.h"
#include "lib/Conversion/WfToTeams/Teams.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

// Rounding a power of two up to one shows LLVM that dividing is shifting.
VectorLanes::VectorLanes(KernelBody &body)
    : body(body), folds(body, body.kernel.getFolds(FoldScope::Members)),
      width(body.schedule.getVector()),
      across(
          body.function.captureGeometry("across").narrow().bitCeil().widen()),
      teams((body.function.word(warpSize) / across.narrow()).widen()),
      team((body.function.getLane() / across.narrow()).widen()),
      warp(body.function.getGlobalWarp()),
      first((body.function.getLane() % across.narrow() * width).widen()) {
  Index all = body.getCount(vectorAxis);
  // Beside a short row, a division is much of a warp's work.
  auto divide = [&]() -> Values {
    Index strips = all.ceilDiv(across * width);
    return {first + warp % strips * across * width, warp / strips};
  };
  Values place = emitIf(all > across * width, divide, {first, warp});
  first = {body.builder, place[0]};
  warp = {body.builder, place[1]};
  // A lane without vectors does the work of the first chunk in vain.
  Index loaded = (first < all).select(first, 0);
  vectors.push_back(loaded);
  for (int64_t i = 1; i < width; ++i)
    vectors.push_back((loaded + i).min(all - 1));
}

Index VectorLanes::leadsTeam() const {
  return (body.function.getLane() % across.narrow()).equals(0);
}

State VectorLanes::foldTeams(const State &state, Index count) {
  return emitIf(
      count > 1,
      [&] {
        return foldWarp(folds, {state},
                        {across, across * count, /*isInterleaved=*/true});
      },
      state);
}

void VectorLanes::complete(Index group, const State &state) {
  Point row = body.getOrigin();
  body.place(row, groupAxis, {group});
  Index all = body.getCount(vectorAxis);
  Chunking chunking(body, vectorAxis, width);
  Chunk chunk =
      chunking.getChunk(row, first, getRemaining(first.min(all), all));
  folds.bind(chunk, state);
  Stage(body, Level::Group).run(chunking, chunk);
}

void VectorLanes::leavePiece(Index position, const State &state) {
  size_t size = folds.getStateSize();
  for (int64_t i = 0; i < width; ++i)
    emitIf(first + i < body.getCount(vectorAxis), [&] {
      storePiece(body, position,
                 folds.lower(ValueRange(state).slice(i * size, size)),
                 {first + i});
    });
}

} // namespace warpfold
