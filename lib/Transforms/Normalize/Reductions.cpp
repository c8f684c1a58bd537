// The kernels of ops that fold tensors.

#include "lib/Support/Combiners.h"
#include "lib/Transforms/Normalize/Models.h"
#include "lib/Transforms/Normalize/Norm.h"
#include "lib/Transforms/Normalize/OpKernels.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Folds the inputs of `op`, read at `subscripts`, as its combiner says.
template <typename OpT>
static Values foldInputs(OpT op, KernelDraft &draft,
                         ArrayRef<int32_t> subscripts) {
  Values elements = llvm::map_to_vector(op.getInputs(), [&](Value input) {
    return draft.read(input, subscripts);
  });
  if (std::optional<Combiner> named = op.getCombiner())
    return {emitFold(draft.body, *named, elements.front())};
  return emitFold(draft.body, elements, op.getIdentitiesAttr().getValue(),
                  [&](ValueRange a, ValueRange b) {
                    return inlineRegion(
                        draft, op.getRegion(),
                        llvm::to_vector_of<Value>(llvm::concat<Value>(a, b)));
                  });
}

/// A draft over the shape of `inputs`, whose members are the axes of `op`.
template <typename OpT>
static KernelDraft draftReduction(OpT op, ValueRange inputs) {
  Values extents = Shapes(op).common(inputs);
  Axes all = firstAxes(extents.size());
  return {op.getLoc(), extents, op.getAxes().value_or(all), Value(),
          op.getStrategyAttr()};
}

static Values normalize(ReduceOp op) {
  KernelDraft draft = draftReduction(op, op.getInputs());
  return buildFor(op, draft, foldInputs(op, draft, draft.getAllAxes()),
                  draft.getGroupAxes());
}

static Values normalize(ScanOp op) {
  KernelDraft draft(op.getLoc(), Shapes(op).common(op.getInputs()),
                    static_cast<int32_t>(op.getAxis()), Value(),
                    op.getStrategyAttr());
  Values prefixes = foldInputs(op, draft, draft.getAllAxes());
  prefixes.front().getDefiningOp<FoldOp>().setScope(
      op.getExclusive() ? FoldScope::Exclusive : FoldScope::Inclusive);
  return buildFor(op, draft, prefixes, draft.getAllAxes());
}

static Values normalize(ArgReduceOp op) {
  KernelDraft draft = draftReduction(op, op.getInput());
  Values extents = Shapes(op).of(op.getInput());
  Index position(draft.body, 0);
  for (int32_t axis : otherAxes(draft.getGroupAxes(), extents.size())) {
    Value extent = draft.capture(extents[axis]);
    position = position * extent + draft.getIndices()[axis];
  }
  Value element = draft.read(op.getInput(), draft.getAllAxes());
  Value wide =
      arith::IndexCastOp::create(draft.body, draft.body.getI64Type(), position);
  return buildFor(op, draft,
                  emitArgFold(draft.body, op.getCombiner(), element, wide),
                  draft.getGroupAxes());
}

static Values normalize(Nrm2Op op) {
  KernelDraft draft = draftReduction(op, op.getInput());
  Value norm =
      emitNorm(draft.body, draft.read(op.getInput(), draft.getAllAxes()));
  return buildFor(op, draft, norm, draft.getGroupAxes());
}

static Values normalize(SegmentReduceOp op) {
  constexpr int32_t segment = groupAxis, element = memberAxis;
  Shapes shapes(op);
  Values extents = shapes.common(op.getInputs());
  Index offsets(shapes.host, shapes.of(op.getOffsets()).front());
  shapes.requireNotEmpty(offsets);
  extents.insert(extents.begin(), offsets - 1);
  KernelDraft draft(op.getLoc(), extents, element, op.getOffsets(),
                    op.getStrategyAttr());
  return buildFor(op, draft,
                  foldInputs(op, draft, otherAxes(segment, extents.size())),
                  draft.getGroupAxes());
}

void registerReductionModels(DialectRegistry &registry) {
  registerModels<
      WfDialect, TensorModel<ReduceOp, normalize>,
      TensorModel<ScanOp, normalize>, TensorModel<ArgReduceOp, normalize>,
      TensorModel<Nrm2Op, normalize>, TensorModel<SegmentReduceOp, normalize>>(
      registry);
}

} // namespace warpfold
