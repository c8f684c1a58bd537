// The kernels of ops that make a larger tensor of others. Each element is a
// gather under the very condition that keeps it in range, so none is checked.

#include "lib/Transforms/Normalize/Models.h"
#include "lib/Transforms/Normalize/OpKernels.h"

using namespace mlir;

namespace warpfold {

/// So many fit the parameters of a launch, with room for what fuses with them.
static constexpr size_t maxParts = 16;

/// A map over `extents`, which the host has computed for a result of `type`.
static KernelDraft draftResult(Shapes &shapes, RankedTensorType type,
                               ValueRange extents) {
  shapes.requireType(extents, type);
  Values sizes;
  for (auto [extent, size] : llvm::zip_equal(extents, type.getShape()))
    if (ShapedType::isDynamic(size))
      sizes.push_back(extent);
  return {shapes.host.getLoc(), shapes.fromSizes(type, sizes),
          wf::firstAxes(extents.size())};
}

static Values normalize(tensor::PadOp op) {
  Shapes shapes(op);
  Values sizes = shapes.of(op.getSource()), extents;
  Values lows = shapes.materialize(op.getMixedLowPad());
  for (auto [size, low, high] :
       llvm::zip_equal(sizes, lows, shapes.materialize(op.getMixedHighPad())))
    extents.push_back(Index(shapes.host, size) + low + high);

  KernelDraft draft = draftResult(shapes, op.getResultType(), extents);
  Values position(draft.getIndices()), inSource;
  Index isInside = Index::boolean(draft.body, true);
  for (auto [index, size, extent, low] :
       llvm::zip_equal(position, sizes, extents, lows)) {
    Index shifted = Index(draft.body, index) - draft.capture(low);
    inSource.push_back(shifted);
    if (extent != size || !Index(shapes.host, low).is(0))
      isInside = isInside & shifted.isBelow(draft.capture(size));
  }
  Values element = emitIf(
      isInside,
      [&] {
        return Values{tensor::ExtractOp::create(
            draft.body, draft.capture(op.getSource()), inSource)};
      },
      [&] { return inlineRegion(draft, op.getRegion(), position); });
  return buildFor(op, draft, element, draft.getAllAxes());
}

/// Bisects `parts`, which begin at `starts` along `axis`, for the one that
/// holds the current point.
static Values gatherFrom(KernelDraft &draft, ValueRange parts,
                         ValueRange starts, uint64_t axis) {
  Index index(draft.body, draft.getIndices()[axis]);
  if (size_t half = parts.size() / 2)
    return emitIf(
        index < draft.capture(starts[half]),
        [&] { return gatherFrom(draft, parts.take_front(half), starts, axis); },
        [&] {
          return gatherFrom(draft, parts.drop_front(half),
                            starts.drop_front(half), axis);
        });
  Values inPart(draft.getIndices());
  inPart[axis] = index - draft.capture(starts.front());
  return {tensor::ExtractOp::create(draft.body, draft.capture(parts.front()),
                                    inPart)};
}

static Value concatenate(tensor::ConcatOp op, ValueRange parts,
                         RankedTensorType type) {
  uint64_t axis = op.getDim();
  Shapes shapes(op);
  Values extents = shapes.of(parts.front()), starts;
  Index length(shapes.host, 0);
  for (Value part : parts) {
    Values own = shapes.of(part);
    starts.push_back(length);
    length = length + own[axis];
    extents[axis] = own[axis] = length;
    shapes.requireEqual(extents, own, "equal sizes along its other axes");
  }
  KernelDraft draft = draftResult(shapes, type, extents);
  draft.write(shapes.host, gatherFrom(draft, parts, starts, axis).front(),
              draft.getAllAxes(), type);
  return draft.build(shapes.host).getResult(0);
}

static Values normalize(tensor::ConcatOp op) {
  RankedTensorType type = op.getResultType();
  RankedTensorType anyShape =
      type.clone(SmallVector<int64_t>(type.getRank(), ShapedType::kDynamic));
  Values parts(op.getInputs());
  while (parts.size() > maxParts) {
    Values runs;
    for (size_t first = 0; first < parts.size(); first += maxParts)
      runs.push_back(concatenate(
          op, ArrayRef(parts).drop_front(first).take_front(maxParts),
          anyShape));
    parts = runs;
  }
  return {concatenate(op, parts, type)};
}

void registerJoinModels(DialectRegistry &registry) {
  registerModels<tensor::TensorDialect, TensorModel<tensor::PadOp, normalize>,
                 TensorModel<tensor::ConcatOp, normalize>>(registry);
}

} // namespace warpfold
