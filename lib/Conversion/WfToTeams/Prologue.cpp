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
        return getVector(body, vector).load({position});
      }));
    };
    state.append(
        emitIf(position < getVector(body, op.getValues().front()).getLength(),
               load, fold.getNeutral()));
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

  Index count = longest.narrow();
  Index run = count.ceilDiv(function.threads).max(partialsInFlight).bitCeil();
  Index first = function.getThreadId().narrow() * run;
  Folds folds(body, ops);
  State own = foldTurns(
      folds,
      {function.word(0), run.min(count - first), partialsInFlight, maxTurnBits},
      [&](Index offset) {
        Index start = first + offset;
        SmallVector<State> batch;
        for (int64_t i = 0; i < partialsInFlight; ++i)
          batch.push_back(loadPartials(body, ops, start.widen() + i));
        return folds.combineAll(batch);
      });
  folds.bind(origin,
             foldBlock(folds, {own}, {1, function.threads}, Receivers::All));
}

void computeUniformValues(KernelBody &body) {
  Point origin = body.getOrigin();
  foldPartials(body, origin);

  // A gather and its check stay where they are: an empty domain makes neither.
  for (Operation &op : body.kernel.getBody()->without_terminator())
    if (op.getNumRegions() == 0 && !isa<CheckOp>(op) &&
        llvm::all_of(op.getOperands(), [&](Value operand) {
          return origin.known.contains(operand);
        }))
      body.emit(op, origin);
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
