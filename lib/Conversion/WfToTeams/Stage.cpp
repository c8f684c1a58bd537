#include "lib/Conversion/WfToTeams/Stage.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static SmallVector<FoldOp> getFolds(KernelOp kernel, Level level) {
  if (level != Level::Member && level != Level::Group)
    return {};
  return kernel.getFolds(level == Level::Member ? FoldScope::Members
                                                : FoldScope::Groups);
}

Stage::Stage(KernelBody &body, Level level)
    : Stage(body, getFolds(body.kernel, level),
            body.kernel.getOutputsAt(level)) {}

Stage::Stage(KernelBody &body, ArrayRef<FoldOp> folded,
             ArrayRef<KernelOutput> stored)
    : folds(body, folded), body(body), outputs(stored),
      values(folds.getOperands()) {
  for (const KernelOutput &output : outputs)
    if (auto put = output.yielded.getDefiningOp<PutOp>())
      llvm::append_range(values, put->getOperands());
    else
      values.push_back(output.yielded);
}

/// Leaves what is to be stored known at `point`.
State Stage::compute(Point &point) {
  if (point.isValid.isTrue() || body.canSpeculate(values, point))
    return choose(point.isValid, folds.lift(body.evaluate(values, point)),
                  folds.getNeutral());

  ValueRange stored = ValueRange(values).drop_front(folds.getOperands().size());
  Values untouched = folds.getNeutral();
  for (Type type : stored.getTypes())
    untouched.push_back(emitZero(body.builder, type));
  Values results = emitIf(
      point.isValid,
      [&] {
        Point inside = point;
        Values computed = folds.lift(body.evaluate(values, inside));
        computed.append(body.evaluate(stored, inside));
        return computed;
      },
      untouched);
  point.known.map(stored, ValueRange(results).take_back(stored.size()));
  results.truncate(folds.getStateSize());
  return results;
}

SmallVector<State> Stage::run(Chunking &chunking,
                              MutableArrayRef<Chunk> chunks) {
  SmallVector<State> states(chunks.size());
  for (auto [chunk, state] : llvm::zip(chunks, states))
    for (Point &point : chunk)
      state.append(compute(point));
  // Only now, so that an output may be the buffer of an input.
  chunking.store(chunks, outputs);
  return states;
}

State Stage::run(const Point &point) {
  Chunking single(body, {}, 1);
  Chunk chunk{point};
  return run(single, chunk).front();
}

SmallVector<State> Stage::foldEach(Chunking &chunking,
                                   MutableArrayRef<Chunk> chunks) {
  chunking.load(chunks, values);
  SmallVector<State> states;
  for (Chunk &chunk : chunks) {
    // Then one test serves the whole chunk.
    Index isValid = chunk.front().isValid;
    bool isAlike = Value(isValid) == Value(chunk.back().isValid) &&
                   body.canSpeculate(values, chunk.front());
    State all;
    for (Point &point : chunk)
      all.append(isAlike ? folds.lift(body.evaluate(values, point))
                         : compute(point));
    all = folds.combineCopies(all);
    states.push_back(isAlike ? choose(isValid, all, folds.getNeutral()) : all);
  }
  chunking.store(chunks, outputs);
  return states;
}

State Stage::foldPrefix(Chunking &chunking, MutableArrayRef<Chunk> chunks) {
  chunking.load(chunks, values);
  SmallVector<State> states;
  for (Chunk &chunk : chunks)
    states.push_back(body.canSpeculate(values, chunk.front())
                         ? folds.lift(body.evaluate(values, chunk.front()))
                         : compute(chunk.front()));
  auto exist = [&](size_t i) { return chunks[i].front().isValid; };
  State all = folds.combinePrefix(states, exist);
  return choose(exist(0), all, folds.getNeutral());
}

} // namespace warpfold
