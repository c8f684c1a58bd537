// The kernels of ops that only move elements: each gathers from its source, and
// fusion usually leaves nothing of it but the index arithmetic.

#include "lib/Support/Launches.h"
#include "lib/Transforms/Normalize/DeviceSlices.h"
#include "lib/Transforms/Normalize/Models.h"
#include "lib/Transforms/Normalize/OpKernels.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static Values captureAll(KernelDraft &draft, ValueRange values) {
  return llvm::map_to_vector(values,
                             [&](Value value) { return draft.capture(value); });
}

static Value gather(KernelDraft &draft, Value tensor, ValueRange indices) {
  return tensor::ExtractOp::create(draft.body, draft.capture(tensor), indices);
}

static Value skipCasts(Value tensor) {
  while (auto cast = tensor.getDefiningOp<tensor::CastOp>())
    tensor = cast.getSource();
  return tensor;
}

static bool isViewOfArgument(Value tensor) {
  while (auto slice = skipCasts(tensor).getDefiningOp<tensor::ExtractSliceOp>())
    tensor = slice.getSource();
  return isEntryArgument(skipCasts(tensor));
}

/// Upstream tells which axes a subview drops by their strides, and errs if it
/// has changed those.
static bool canBeSubview(tensor::ExtractSliceOp op) {
  return op.getDroppedDims().none() || op.hasUnitStride();
}

/// `op`, or the same elements as a slice of what its source is a slice of.
/// Bufferization takes cubic time over a chain of slices.
static Value shorten(tensor::ExtractSliceOp op, Shapes &shapes) {
  auto outer =
      skipCasts(op.getSource()).getDefiningOp<tensor::ExtractSliceOp>();
  if (!outer)
    return op;
  SmallVector<OpFoldResult> offsets = outer.getMixedOffsets(),
                            sizes = outer.getMixedSizes(),
                            strides = outer.getMixedStrides();
  auto index = [&](OpFoldResult number) {
    return Index(shapes.host, shapes.materialize(number).front());
  };
  llvm::SmallBitVector dropped = outer.getDroppedDims();
  for (unsigned axis = 0, kept = 0; axis < offsets.size(); ++axis) {
    if (dropped[axis])
      continue;
    Index stride = index(strides[axis]);
    offsets[axis] = Value(index(op.getMixedOffsets()[kept]) * stride +
                          index(offsets[axis]));
    sizes[axis] = op.getMixedSizes()[kept];
    stride = stride * index(op.getMixedStrides()[kept++]);
    strides[axis] = stride.is(1) ? OpFoldResult(shapes.host.getIndexAttr(1))
                                 : Value(stride);
  }
  auto direct = tensor::ExtractSliceOp::create(
      shapes.host, op.getType(), outer.getSource(), offsets, sizes, strides);
  return canBeSubview(direct) ? direct : op;
}

static Values normalize(tensor::ExtractSliceOp op) {
  if (isDeviceSlice(op))
    return normalizeDeviceSlice(op);
  Shapes shapes(op);
  shapes.requireWithin(op, op.getSource());
  // This one stays, to become a pointer and strides.
  if (isViewOfArgument(op.getSource()) && canBeSubview(op))
    return {shorten(op, shapes)};

  Values extents = shapes.of(op.getResult());
  KernelDraft draft(op.getLoc(), extents, firstAxes(extents.size()));
  Values indices = captureAll(draft, shapes.materialize(op.getMixedOffsets()));
  Values strides = captureAll(draft, shapes.materialize(op.getMixedStrides()));
  llvm::SmallBitVector dropped = op.getDroppedDims();
  for (unsigned axis = 0, kept = 0; axis < indices.size(); ++axis)
    if (!dropped[axis])
      indices[axis] =
          Index(draft.body, draft.getIndices()[kept++]) * strides[axis] +
          indices[axis];
  return buildFor(op, draft, gather(draft, op.getSource(), indices),
                  draft.getAllAxes());
}

static Values normalize(tensor::InsertSliceOp op) {
  if (isPatch(op))
    return normalizePatch(op);
  Shapes shapes(op);
  shapes.requireWithin(op, op.getDest());
  Values offsets = shapes.materialize(op.getMixedOffsets());
  Values sizes = shapes.materialize(op.getMixedSizes());
  Values strides = shapes.materialize(op.getMixedStrides());
  shapes.requirePositive(strides);
  llvm::SmallBitVector dropped = op.getDroppedDims();

  KernelDraft draft(op.getLoc(), shapes.of(op.getDest()),
                    firstAxes(offsets.size()));
  Index isInside = Index::boolean(draft.body, true);
  Values sourceIndices, sourceExtents;
  for (int32_t axis : draft.getAllAxes()) {
    Value stride = draft.capture(strides[axis]);
    Index distance = Index(draft.body, draft.getIndices()[axis]) -
                     draft.capture(offsets[axis]);
    Index index = distance / stride;
    isInside = isInside & (distance >= 0) & (distance % stride).equals(0) &
               (index < draft.capture(sizes[axis]));
    if (dropped[axis])
      continue;
    sourceIndices.push_back(index);
    sourceExtents.push_back(sizes[axis]);
  }
  shapes.requireEqual(shapes.of(op.getSource()), sourceExtents);
  Values element = emitIf(
      isInside,
      [&] {
        Value inserted = gather(draft, op.getSource(), sourceIndices);
        inserted.getDefiningOp()->setAttr(coversAttrName,
                                          draft.body.getUnitAttr());
        return Values{inserted};
      },
      draft.read(op.getDest(), draft.getAllAxes()));
  return buildFor(op, draft, element, draft.getAllAxes());
}

/// The extents after each run of axes in `groups` is joined into one.
static Values collapse(Shapes &shapes, ValueRange extents,
                       ArrayRef<ReassociationIndices> groups) {
  return llvm::map_to_vector(groups, [&](ArrayRef<int64_t> group) -> Value {
    return productOf(shapes.host, extents, Axes(group));
  });
}

static Values normalize(tensor::CollapseShapeOp op) {
  Shapes shapes(op);
  Values sourceExtents = shapes.of(op.getSrc());
  auto groups = op.getReassociationIndices();
  KernelDraft draft(op.getLoc(), collapse(shapes, sourceExtents, groups),
                    firstAxes(groups.size()));
  Values indices;
  for (auto [axis, group] : llvm::enumerate(groups)) {
    Values extents = captureAll(
        draft, pick(sourceExtents, Axes(group.begin(), group.end())));
    indices.append(
        delinearize({draft.body, draft.getIndices()[axis]}, extents));
  }
  // Rank 0 has no groups.
  indices.resize(sourceExtents.size(), Index(draft.body, 0));
  return buildFor(op, draft, gather(draft, op.getSrc(), indices),
                  draft.getAllAxes());
}

static Values normalize(tensor::ExpandShapeOp op) {
  Shapes shapes(op);
  Values extents = shapes.fromSizes(op.getType(), op.getOutputShape());
  auto groups = op.getReassociationIndices();
  shapes.requireEqual(shapes.of(op.getSrc()),
                      collapse(shapes, extents, groups));

  KernelDraft draft(op.getLoc(), extents, firstAxes(extents.size()));
  Values indices;
  for (ArrayRef<int64_t> group : groups) {
    Index position(draft.body, 0);
    for (int64_t axis : group) {
      Value extent = draft.capture(extents[axis]);
      position = position * extent + draft.getIndices()[axis];
    }
    indices.push_back(position);
  }
  return buildFor(op, draft, gather(draft, op.getSrc(), indices),
                  draft.getAllAxes());
}

/// A cast stays, behind a precondition for the extents that it claims.
static Values normalize(tensor::CastOp op) {
  // Or each cast of a chain would look through all before it.
  if (auto earlier = op.getSource().getDefiningOp<tensor::CastOp>();
      earlier && tensor::CastOp::areCastCompatible(
                     earlier.getSource().getType(), op.getType()))
    op.setOperand(earlier.getSource());
  Shapes shapes(op);
  shapes.requireType(shapes.of(op.getSource()), op.getType());
  return {op};
}

Value emitCopy(Operation *user, Value value) {
  Shapes shapes(user);
  auto type = dyn_cast<RankedTensorType>(value.getType());
  Values extents = type ? shapes.of(value) : Values();
  KernelDraft draft(user->getLoc(), extents, firstAxes(extents.size()));
  Value element =
      type ? draft.read(value, draft.getAllAxes()) : draft.capture(value);
  draft.write(shapes.host, element, draft.getAllAxes(), type);
  return draft.build(shapes.host).getResult(0);
}

namespace {
struct InsertModel : SourceModel<InsertModel, tensor::InsertOp> {
  Values normalize(Operation *op) const {
    return normalizePatch(cast<tensor::InsertOp>(op));
  }
};
} // namespace

void registerViewModels(DialectRegistry &registry) {
  registerModels<tensor::TensorDialect, InsertModel,
                 TensorModel<tensor::ExtractSliceOp, normalize>,
                 TensorModel<tensor::InsertSliceOp, normalize>,
                 TensorModel<tensor::CollapseShapeOp, normalize>,
                 TensorModel<tensor::ExpandShapeOp, normalize>,
                 TensorModel<tensor::CastOp, normalize>>(registry);
}

} // namespace warpfold
