// Rewrites what other front ends write, and the language has a plainer way to
// say. It folds nothing else, since shapes are not checked yet.

#include "lib/Passes.h"
#include "lib/Transforms/CumulativeWindows.h"
#include "lib/Transforms/Normalize/AffineReads.h"
#include "lib/Transforms/Normalize/Models.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Utils.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_REWRITEIDIOMSPASS
#include "lib/Passes.h.inc"

static void replace(Operation *op, ValueRange values) {
  op->replaceAllUsesWith(values);
  op->erase();
}

/// StableHLO leaves `ui32` in signatures, and casts it to the `i32` of its ops.
static void dropSigns(func::FuncOp function) {
  AttrTypeReplacer replacer;
  replacer.addReplacement([](IntegerType type) -> Type {
    return IntegerType::get(type.getContext(), type.getWidth());
  });
  replacer.recursivelyReplaceElementsIn(function, /*replaceAttrs=*/false,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  function.setFunctionType(
      cast<FunctionType>(replacer.replace(function.getFunctionType())));
}

/// The element of a tensor that is written out, if `indices` are within it.
static Value findElement(ImplicitLocOpBuilder &b, Value tensor,
                         ArrayRef<int64_t> indices) {
  auto type = cast<ShapedType>(tensor.getType());
  SmallVector<uint64_t> at(indices);
  DenseElementsAttr table;
  auto list = tensor.getDefiningOp<tensor::FromElementsOp>();
  bool isTable = type.getElementType().isIntOrIndexOrFloat() &&
                 matchPattern(tensor, m_Constant(&table));
  if ((!list && !isTable) || !ElementsAttr::isValidIndex(type, at))
    return {};
  uint64_t position = ElementsAttr::getFlattenedIndex(type, at);
  if (list)
    return list.getElements()[position];
  return arith::ConstantOp::create(
      b, cast<TypedAttr>(table.getValues<Attribute>()[position]));
}

static Value emitElement(ImplicitLocOpBuilder &b, Value tensor,
                         ArrayRef<int64_t> indices) {
  if (Value element = findElement(b, tensor, indices))
    return element;
  return tensor::ExtractOp::create(
      b, tensor, llvm::map_to_vector(indices, [&](int64_t index) -> Value {
        return Index(b, index);
      }));
}

/// The element that `op` reads, if that has just been inserted. So a kernel
/// that uses it need not wait for the one that stores it.
static Value findInserted(tensor::ExtractOp op) {
  if (auto insertion = op.getTensor().getDefiningOp<tensor::InsertOp>())
    return llvm::equal(insertion.getIndices(), op.getIndices())
               ? insertion.getScalar()
               : Value();
  auto slice = op.getTensor().getDefiningOp<tensor::InsertSliceOp>();
  if (!slice || !llvm::all_of(slice.getMixedSizes(), isOneInteger) ||
      !isEqualConstantIntOrValueArray(slice.getMixedOffsets(),
                                      getAsOpFoldResult(op.getIndices())))
    return {};
  auto splat = slice.getSource().getDefiningOp<tensor::SplatOp>();
  return splat ? splat.getInput() : Value();
}

/// Outside regions, a tensor of rank 0 keeps its scalar on the device.
static void forwardElement(ImplicitLocOpBuilder &b, tensor::ExtractOp op) {
  if (Value element = op.getIndices().empty() ? Value() : findInserted(op))
    return replace(op, element);
  auto indices = getConstantIntValues(getAsOpFoldResult(op.getIndices()));
  if (indices && (!indices->empty() || isInScalarRegion(op)))
    if (Value element = findElement(b, op.getTensor(), *indices))
      replace(op, element);
}

/// StableHLO's combiners compute on tensors of rank 0.
static void inlineScalarOp(ImplicitLocOpBuilder &b, linalg::LinalgOp op) {
  auto isScalar = [&](OpOperand &operand) { return op.getRank(&operand) == 0; };
  if (!op.hasPureTensorSemantics() ||
      !llvm::all_of(op->getOpOperands(), isScalar) || !isInScalarRegion(op))
    return;
  IRMapping mapping;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs())
    if (Value argument = op.getMatchingBlockArgument(operand);
        !argument.use_empty())
      mapping.map(argument, op.isScalar(operand)
                                ? operand->get()
                                : emitElement(b, operand->get(), {}));
  for (Operation &inner : op.getBlock()->without_terminator())
    b.clone(inner, mapping);
  Values results;
  for (auto [type, yielded] : llvm::zip(
           op->getResultTypes(), op.getBlock()->getTerminator()->getOperands()))
    results.push_back(tensor::FromElementsOp::create(
        b, type, mapping.lookupOrDefault(yielded)));
  replace(op, results);
}

/// One group of all axes, unless there is none.
static SmallVector<ReassociationIndices> joinAll(int64_t rank) {
  if (rank == 0)
    return {};
  return {llvm::to_vector_of<int64_t>(llvm::seq(rank))};
}

/// Goes through a vector.
static void splitReshape(ImplicitLocOpBuilder &b, tensor::ReshapeOp op) {
  auto from = dyn_cast<RankedTensorType>(op.getSource().getType());
  auto to = dyn_cast<RankedTensorType>(op.getType());
  if (!from || !to)
    return;
  SmallVector<OpFoldResult> sizes;
  for (int64_t axis : llvm::seq(to.getRank()))
    sizes.push_back(to.isDynamicDim(axis)
                        ? OpFoldResult(getValueOrCreateCastToIndexLike(
                              b, b.getLoc(), b.getIndexType(),
                              emitElement(b, op.getShape(), axis)))
                        : b.getIndexAttr(to.getDimSize(axis)));

  Value flat = op.getSource();
  if (from.getRank() == 0)
    flat = tensor::ExpandShapeOp::create(b, from.clone(1), flat, joinAll(0));
  else
    flat = tensor::CollapseShapeOp::create(b, flat, joinAll(from.getRank()));
  int64_t length =
      to.hasStaticShape() ? to.getNumElements() : ShapedType::kDynamic;
  flat = tensor::CastOp::create(b, to.clone(length), flat);
  if (to.getRank() == 0)
    flat = tensor::CollapseShapeOp::create(b, to, flat, joinAll(0));
  else
    flat = tensor::ExpandShapeOp::create(b, to, flat, joinAll(to.getRank()),
                                         sizes);
  replace(op, flat);
}

static void rewrite(Operation *op) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  TypeSwitch<Operation *>(op)
      .Case([&](UnrealizedConversionCastOp cast) {
        if (cast.getInputs().getTypes() == cast.getResultTypes())
          replace(op, cast.getInputs());
      })
      .Case([&](affine::AffineApplyOp apply) {
        if (isComputable(apply.getMap()))
          replace(op, affine::expandAffineExpr(
                          b, b.getLoc(), apply.getMap().getResult(0),
                          apply.getDimOperands(), apply.getSymbolOperands()));
      })
      .Case([&](linalg::SoftmaxOp softmax) {
        if (softmax.hasPureTensorSemantics() && op->getNumResults() == 1 &&
            isa<FloatType>(softmax.getInputOperandType().getElementType()))
          if (FailureOr<Values> steps = softmax.decomposeOperation(b);
              succeeded(steps))
            replace(op, *steps);
      })
      .Case([&](linalg::LinalgOp structured) { inlineScalarOp(b, structured); })
      .Case([&](tensor::ExtractOp extract) { forwardElement(b, extract); })
      .Case([&](tensor::ReshapeOp reshape) { splitReshape(b, reshape); });
}

/// A region makes no tensor. What is left of those in it is unused, or a table.
static void clearRegions(func::FuncOp function) {
  SmallVector<Operation *> makers;
  function.walk([&](Operation *op) {
    if (isa<arith::ConstantOp, tensor::EmptyOp, tensor::FromElementsOp>(op) &&
        isa<TensorType>(op->getResult(0).getType()))
      makers.push_back(op);
  });
  for (Operation *op : makers) {
    // A table would also have a loop over scalars take a launch for each turn.
    ElementsAttr table;
    bool isConstant = matchPattern(op, m_Constant(&table));
    if (!isInScalarRegion(op) && !(isConstant && !table.isSplat()))
      continue;
    if (op->use_empty())
      op->erase();
    else if (isConstant)
      op->moveBefore(&function.front(), function.front().begin());
  }
}

namespace {
struct RewriteIdiomsPass : impl::RewriteIdiomsPassBase<RewriteIdiomsPass> {
  void runOnOperation() override {
    dropSigns(getOperation());
    getOperation().walk(rewrite);
    clearRegions(getOperation());
    scanCumulativeWindows(getOperation());
  }
};
} // namespace

} // namespace warpfold
