#include "lib/Conversion/WfToGpu/Stage.h"

#include "dialect/Variance.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static Level getLevel(KernelOp kernel, const KernelOutput &output) {
  if (isUniformOutput(output))
    return Level::Uniform;
  bool isPartial = llvm::is_contained(output.subscripts, kernel.getPartAxis());
  size_t axes = output.subscripts.size() - isPartial,
         groupAxes = kernel.getGroupAxes().size();
  if (axes >= groupAxes)
    return axes == groupAxes ? Level::Group : Level::Member;
  auto fold = output.yielded.getDefiningOp<FoldOp>();
  return isPartial && !(fold && fold.getScope() == FoldScope::Groups)
             ? Level::Run
             : Level::Whole;
}

SmallVector<KernelOutput> getOutputs(KernelOp kernel, Level level) {
  return llvm::filter_to_vector(kernel.getAllOutputs(),
                                [&](const KernelOutput &output) {
                                  return getLevel(kernel, output) == level;
                                });
}

static SmallVector<FoldOp> getFolds(KernelOp kernel, Level level) {
  if (level != Level::Member && level != Level::Group)
    return {};
  return kernel.getFolds(level == Level::Member ? FoldScope::Members
                                                : FoldScope::Groups);
}

Stage::Stage(KernelBody &body, Level level)
    : folds(body, getFolds(body.kernel, level)), body(body),
      outputs(getOutputs(body.kernel, level)), values(folds.getOperands()) {
  for (const KernelOutput &output : outputs)
    values.push_back(output.yielded);
}

State Stage::runWhereValid(Point &point, ValueRange state) {
  ValueRange stored = ValueRange(values).take_back(outputs.size());
  Values untouched(state);
  for (Type type : stored.getTypes())
    untouched.push_back(emitZero(body.builder, type));

  Values results = emitIf(
      point.isValid,
      [&] {
        Point inside = point;
        Values computed =
            folds.combine(state, body.evaluate(folds.getOperands(), inside));
        computed.append(body.evaluate(stored, inside));
        return computed;
      },
      untouched);
  point.known.map(stored, ValueRange(results).drop_front(state.size()));
  results.truncate(state.size());
  return results;
}

State Stage::run(Chunking &chunking, MutableArrayRef<Chunk> chunks,
                 const State &state) {
  size_t size = folds.getStateSize();
  size_t accumulators = size == 0 ? 1 : state.size() / size;
  State folded;
  for (size_t accumulator = 0; accumulator < accumulators; ++accumulator) {
    State own(ValueRange(state).slice(accumulator * size, size));
    SmallVector<State> certain;
    for (Chunk &chunk : chunks)
      for (size_t i = accumulator; i < chunk.size(); i += accumulators) {
        if (!chunk[i].isValid.isTrue()) {
          own = runWhereValid(chunk[i], own);
          continue;
        }
        certain.push_back(body.evaluate(values, chunk[i]));
        certain.back().truncate(size);
      }
    folded.append(
        certain.empty() ? own : folds.combine(own, folds.combineAll(certain)));
  }
  // Only now, so that an output may be the buffer of an input.
  chunking.store(chunks, outputs);
  return folded;
}

State Stage::run(const Point &point, const State &state) {
  Chunking single(body, {}, 1);
  Chunk chunk{point};
  return run(single, chunk, state);
}

} // namespace warpfold
