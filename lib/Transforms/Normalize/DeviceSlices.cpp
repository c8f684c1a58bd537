#include "lib/Transforms/Normalize/DeviceSlices.h"

#include "dialect/Variance.h"
#include "lib/Support/Faults.h"
#include "lib/Support/Launches.h"
#include "lib/Transforms/Normalize/DeviceExtents.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "llvm/ADT/EquivalenceClasses.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr StringLiteral patchAttrName = "wf.patch";

void markPatches(func::FuncOp entry, const DenseSet<Operation *> &hostOps) {
  // The values that one variable of the source takes in turn.
  llvm::EquivalenceClasses<Value> variables;
  auto join = [&](ValueRange a, ValueRange b) {
    for (auto [first, second] : llvm::zip_equal(a, b))
      variables.unionSets(first, second);
  };
  Values patched;
  entry.walk([&](Operation *op) {
    if (isa<tensor::InsertOp, tensor::InsertSliceOp>(op)) {
      join(op->getOperand(1), op->getResults());
      if (isa<tensor::InsertOp>(op) ||
          !llvm::all_of(op->getOperands().drop_front(2), [&](Value number) {
            return isEntryArgument(number) ||
                   hostOps.contains(number.getDefiningOp());
          }))
        patched.push_back(op->getResult(0));
    } else if (auto branch = dyn_cast<RegionBranchOpInterface>(op)) {
      RegionBranchSuccessorMapping flows;
      branch.getSuccessorOperandInputMapping(flows);
      for (auto &[passed, takers] : flows)
        for (Value taker : takers)
          join(passed->get(), taker);
    }
  });
  DenseSet<Value> leaders;
  for (Value tensor : patched)
    leaders.insert(variables.getLeaderValue(tensor));
  entry.walk([&](tensor::InsertSliceOp op) {
    if (op.getType().getRank() > 0 &&
        leaders.contains(variables.getLeaderValue(op)))
      op->setAttr(patchAttrName, UnitAttr::get(op.getContext()));
  });
}

namespace {
/// What a slice takes along one axis of a tensor.
struct Span {
  Value offset, size, stride, extent;

  bool isOnHost() const {
    return llvm::none_of(std::array{offset, size, extent}, isOnDevice);
  }
  /// Whether even a fault leaves it in range.
  bool isPrefix() const {
    return isZeroInteger(offset) && isOneInteger(stride) &&
           isWithin(size, extent);
  }
};

/// The same within a kernel, where `size` is the one that the source asks for.
struct CapturedSpan {
  CapturedSpan(KernelDraft &draft, const Span &span)
      : offset(draft.body, draft.capture(span.offset)),
        size(draft.body, draft.capture(getAsked(span.size))),
        stride(draft.body, draft.capture(span.stride)),
        extent(draft.body, draft.capture(span.extent)) {}

  static Value getAsked(Value size) {
    auto declared = size.getDefiningOp<ExtentOp>();
    return declared ? declared.getSize() : size;
  }

  Index getPosition(Index::Operand number) const {
    return offset.wrappingAdd(stride * number);
  }

  /// The last position might overflow, but the steps up to the end do not.
  Index fits() const {
    if (size.is(1))
      return offset.isBelow(extent);
    Index zero(offset.getBuilder(), 0);
    Index steps = (stride > 0).select(extent - 1 - offset, offset) /
                  stride.unsignedMin(zero - stride).unsignedMax(1);
    return size.equals(0) |
           (offset.isBelow(extent) & (size - 1).isBelow(steps + 1));
  }

  Index offset, size, stride, extent;
};
} // namespace

/// Has the device check what the host cannot.
static void check(Operation *op, ArrayRef<Span> spans, bool checksAll = false) {
  if (!checksAll && llvm::all_of(spans, std::mem_fn(&Span::isOnHost)))
    return;
  KernelDraft draft(op->getLoc(), {}, {});
  Index isSound = Index::boolean(draft.body, true), zero(draft.body, 0);
  auto require = [&](Index holds, const Twine &problem, Index a, Index b) {
    isSound =
        isSound & CheckOp::create(draft.body, holds,
                                  describeFault(op->getLoc(), problem), a, b)
                      .getResult();
  };
  for (auto [axis, span] : llvm::enumerate(spans)) {
    if (!checksAll && span.isOnHost())
      continue;
    CapturedSpan own(draft, span);
    if (isOnDevice(span.size))
      require(own.size >= 0, "a slice cannot have {} elements", own.size, zero);
    Index outlier = own.offset.isBelow(own.extent)
                        .select(own.getPosition(own.size - 1), own.offset);
    require(
        own.fits(),
        "index {} is out of range for {} elements" +
            (spans.size() == 1 ? "" : " along axis " + std::to_string(axis)),
        outlier, own.extent);
  }
  ImplicitLocOpBuilder host(op->getLoc(), op);
  buildChecks(host, draft, isSound);
}

static SmallVector<Span> getSpans(OffsetSizeAndStrideOpInterface slice,
                                  Value tensor) {
  Shapes shapes(slice);
  SmallVector<Span> spans;
  for (auto [offset, size, stride, extent] : llvm::zip_equal(
           shapes.materialize(slice.getMixedOffsets()),
           shapes.materialize(slice.getMixedSizes()),
           shapes.materialize(slice.getMixedStrides()), shapes.of(tensor))) {
    confine(size, extent, slice);
    spans.push_back({offset, size, stride, extent});
  }
  return spans;
}

/// The indices in the tensor, for `own` along the axes that are not `dropped`.
static Values emitPosition(KernelDraft &draft, ArrayRef<Span> spans,
                           const llvm::SmallBitVector &dropped,
                           ValueRange own) {
  Values position;
  size_t kept = 0;
  for (auto [axis, span] : llvm::enumerate(spans)) {
    CapturedSpan captured(draft, span);
    position.push_back(dropped[axis] ? captured.offset
                                     : captured.getPosition(own[kept++]));
  }
  return position;
}

static Index emitFit(KernelDraft &draft, ArrayRef<Span> spans,
                     function_ref<bool(const Span &)> isCertain) {
  Index all = Index::boolean(draft.body, true);
  for (const Span &span : spans)
    if (!isCertain(span))
      all = all & CapturedSpan(draft, span).fits();
  return all;
}

static Value skipCasts(Value tensor) {
  while (auto cast = tensor.getDefiningOp<tensor::CastOp>())
    tensor = cast.getSource();
  return tensor;
}

bool isDeviceSlice(tensor::ExtractSliceOp op) {
  return llvm::any_of(op->getOperands().drop_front(), isOnDevice) ||
         (skipCasts(op.getSource()).getDefiningOp<KernelOp>() &&
          llvm::any_of(Shapes(op).of(op.getSource()), isOnDevice));
}

bool isPatch(tensor::InsertSliceOp op) {
  Shapes shapes(op);
  return op->hasAttr(patchAttrName) ||
         llvm::any_of(op.getSizes(), isOnDevice) ||
         llvm::any_of(shapes.of(op.getSource()), isOnDevice) ||
         llvm::any_of(shapes.of(op.getDest()), isOnDevice);
}

/// The first rows of a tensor need no test, so fusion reads them pointwise.
Values normalizeDeviceSlice(tensor::ExtractSliceOp op) {
  SmallVector<Span> spans = getSpans(op, op.getSource());
  Shapes shapes(op);
  shapes.requireWithin(op, op.getSource());
  check(op, spans);

  Values extents = shapes.of(op.getResult());
  KernelDraft draft(op.getLoc(), extents, firstAxes(extents.size()));
  Index fits = emitFit(draft, spans, [](const Span &span) {
    return span.isOnHost() || span.isPrefix();
  });
  Values position = emitPosition(draft, spans, op.getDroppedDims(),
                                 Values(draft.getIndices()));
  auto read = [&] {
    return Values{tensor::ExtractOp::create(
        draft.body, draft.capture(op.getSource()), position)};
  };
  Values element = emitIf(
      fits, read, emitBadValue(draft.body, op.getType().getElementType()));
  return buildFor(op, draft, element, draft.getAllAxes());
}

/// Patches a copy of `tensor`, which wf-update-in-place removes where it can.
static Values buildPatch(Operation *op, KernelDraft &draft, Value tensor,
                         PutOp element) {
  draft.addOutput({emitCopy(op, tensor), element, draft.getAllAxes(), Value(),
                   OutputRole::Patch});
  OpBuilder builder(op);
  return Values(draft.build(builder).getResults());
}

/// The one element of `tensor`, whose indices are `zeros`. That of a splat
/// needs no kernel of its own.
static Value readSingle(KernelDraft &draft, Value tensor, ValueRange zeros) {
  auto splat = skipCasts(tensor).getDefiningOp<KernelOp>();
  if (!splat || splat.getNumResults() > 1 || splat.hasFolds() ||
      splat.hasOutput(OutputRole::Patch) ||
      Variance(splat).of(splat.getYieldedValues()).varying)
    return tensor::ExtractOp::create(draft.body, draft.capture(tensor), zeros);
  IRMapping mapping;
  return draft.cloneSlice(
      splat, splat.getYieldedValues().front(), mapping,
      [&](const KernelInput &input) { return draft.borrow(input, {}); });
}

Values normalizePatch(tensor::InsertSliceOp op) {
  SmallVector<Span> spans = getSpans(op, op.getDest());
  Shapes shapes(op);
  shapes.requireWithin(op, op.getDest());
  shapes.requirePositive(shapes.materialize(op.getMixedStrides()));
  check(op, spans);
  llvm::SmallBitVector dropped = op.getDroppedDims();
  Values extents, source = shapes.of(op.getSource());
  for (auto [axis, span] : llvm::enumerate(spans))
    if (!dropped[axis])
      extents.push_back(span.size);
  shapes.requireEqual(source, extents);

  // One element is scalar code, which may join any kernel.
  size_t rank = extents.size();
  if (llvm::all_of(extents, isOneInteger) && llvm::none_of(source, isOnDevice))
    extents.clear();
  KernelDraft draft(op.getLoc(), extents, firstAxes(extents.size()));
  Values own(draft.getIndices());
  own.resize(rank, Index(draft.body, 0));
  Value element = extents.size() == rank
                      ? draft.read(op.getSource(), draft.getAllAxes())
                      : readSingle(draft, op.getSource(), own);
  Index fits = emitFit(draft, spans, std::mem_fn(&Span::isOnHost));
  Values position = emitPosition(draft, spans, dropped, own);
  return buildPatch(op, draft, op.getDest(),
                    PutOp::create(draft.body, element, fits, position));
}

Values normalizePatch(tensor::InsertOp op) {
  if (op.getIndices().empty())
    return {emitCopy(op, op.getScalar())};
  Shapes shapes(op);
  Value one = Index(shapes.host, 1);
  SmallVector<Span> spans;
  for (auto [index, extent] :
       llvm::zip_equal(op.getIndices(), shapes.of(op.getDest())))
    spans.push_back({index, one, one, extent});
  check(op, spans, /*checksAll=*/true);

  KernelDraft draft(op.getLoc(), {}, {});
  Value element = draft.capture(op.getScalar());
  Index fits = emitFit(draft, spans, [](const Span &) { return false; });
  Values position =
      emitPosition(draft, spans, llvm::SmallBitVector(spans.size(), true), {});
  return buildPatch(op, draft, op.getDest(),
                    PutOp::create(draft.body, element, fits, position));
}

} // namespace warpfold
