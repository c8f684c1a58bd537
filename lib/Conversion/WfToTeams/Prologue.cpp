#include "lib/Conversion/WfToTeams/Prologue.h"

#include "dialect/Variance.h"
#include "lib/Conversion/WfToTeams/Stage.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Conversion/WfToTeams/Turns.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr int64_t partialsInFlight = 4;

static const Buffer &getVector(KernelBody &body, Value argument) {
  return body.function.captureBuffer(
      body.kernel.getInput(cast<BlockArgument>(argument)).value);
}

/// The folds differ in their counts of partials, so each has its own test.
static State loadPartials(KernelBody &body, ArrayRef<FoldOp> ops,
                          Index position) {
  State state;
  for (FoldOp op : ops) {
    Folds fold(body, op);
    auto load = [&] {
      return fold.lift(llvm::map_to_vector(op.getValues(), [&](Value vector) {
        return getVector(body, vector).load({position.widen()});
      }));
    };
    Index count = getVector(body, op.getValues().front()).getLength().narrow();
    state.append(emitIf(position < count, load, fold.getNeutral()));
  }
  return state;
}

/// Each thread takes an aligned run of the partials.
static void foldPartials(KernelBody &body, Point &origin) {
  DeviceFunction &function = body.function;
  SmallVector<FoldOp> ops = body.kernel.getFolds(FoldScope::Partials);
  if (ops.empty())
    return;
  Index longest = function.index(0);
  for (FoldOp op : ops)
    longest = longest.max(getVector(body, op.getValues().front()).getLength());

  Index count = longest.narrow(), thread = function.getThreadId().narrow();
  Folds folds(body, ops);
  auto foldBatch = [&](Index start) {
    SmallVector<State> batch;
    for (int64_t i = 0; i < partialsInFlight; ++i)
      batch.push_back(loadPartials(body, ops, start + i));
    return folds.combineAll(batch);
  };
  auto foldLanes = [&](const State &own) {
    return foldWarp(folds, {own}, {1, warpSize}, Receivers::All);
  };
  // Where a warp is enough, each folds them all, and none waits for another.
  Index needsBlock = count > warpSize * partialsInFlight;
  auto foldFew = [&] {
    return foldLanes(foldBatch(needsBlock.select(thread, function.getLane()) *
                               partialsInFlight));
  };
  auto foldMany = [&] {
    Index run = count.ceilDiv(function.threads).bitCeil(), first = thread * run;
    Turns turns{function.word(0), run.min(count - first), partialsInFlight,
                maxTurnBits};
    return foldLanes(foldTurns(
        folds, turns, [&](Index offset) { return foldBatch(first + offset); }));
  };
  // With the shuffles in the branches, LLVM sinks no earlier load below them.
  State ofWarp =
      emitIf(count <= function.threads * partialsInFlight, foldFew, foldMany);
  auto foldWarps = [&] {
    return foldBlock(folds, {ofWarp}, {warpSize, function.threads},
                     Receivers::All);
  };
  folds.bind(origin, emitIf(needsBlock, foldWarps, ofWarp));
}

void computeUniformValues(KernelBody &body) {
  Point origin = body.getOrigin();
  foldPartials(body, origin);

  // A gather and its check stay where they are: an empty domain makes neither.
  for (Operation &op : body.kernel.getBody()->without_terminator())
    if (op.getNumRegions() == 0 && !isa<CheckOp, PutOp>(op) &&
        llvm::all_of(op.getOperands(), [&](Value operand) {
          return origin.known.contains(operand);
        }))
      body.emit(op, origin);
  body.setOrigin(origin);
}

void computeLimits(KernelBody &body) {
  Point origin = body.getOrigin();
  for (LimitOp limit : body.kernel.getOps<LimitOp>())
    body.evaluate(limit.getSize(), origin);
  body.setOrigin(origin);
}

void storeUniformOutputs(KernelBody &body) {
  Stage uniform(body, Level::Uniform);
  if (!uniform.empty())
    emitIf(body.function.getThreadId().equals(0) &
               body.function.getBlockId().equals(0),
           [&] { uniform.run(body.getOrigin()); });
}

} // namespace warpfold
