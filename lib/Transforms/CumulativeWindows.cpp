#include "lib/Transforms/CumulativeWindows.h"

#include "dialect/Ops.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

namespace warpfold {

/// The constant that `value` is, or is filled with; null if none is known.
static Attribute findConstant(Value value) {
  Attribute constant;
  if (matchPattern(value, m_Constant(&constant))) {
    auto splat = dyn_cast<SplatElementsAttr>(constant);
    return splat ? splat.getSplatValue<Attribute>() : constant;
  }
  if (auto element = value.getDefiningOp<tensor::ExtractOp>();
      element && element.getIndices().empty())
    return findConstant(element.getTensor());
  auto copy = value.getDefiningOp<linalg::LinalgOp>();
  if (!copy || copy.getNumDpsInputs() != 1 || copy.getNumDpsInits() != 1 ||
      copy.getNumReductionLoops() > 0 ||
      copy.getBlock()->front().getOperands() !=
          ValueRange(copy.getBlock()->getArguments().take_front()) ||
      !isa<linalg::YieldOp>(copy.getBlock()->front()))
    return {};
  return findConstant(copy.getDpsInputs().front());
}

/// Null unless `update` is associative and commutative.
static Attribute getIdentity(Operation *update) {
  if (!isa<complex::AddOp, complex::MulOp>(update))
    return arith::getNeutralElement(update).value_or(nullptr);
  return complex::NumberAttr::get(
      cast<ComplexType>(update->getResult(0).getType()),
      isa<complex::MulOp>(update) ? 1 : 0, 0);
}

/// A complex constant is the array of its parts.
static bool holds(Value value, Attribute identity) {
  if (!value)
    return false;
  if (auto number = dyn_cast<complex::NumberAttr>(identity)) {
    Type part = cast<ComplexType>(number.getType()).getElementType();
    identity = ArrayAttr::get(value.getContext(),
                              {FloatAttr::get(part, number.getReal()),
                               FloatAttr::get(part, number.getImag())});
  }
  return findConstant(value) == identity;
}

/// The axis along which the last loop of `op` slides over its first input.
static std::optional<unsigned> findWindowAxis(linalg::GenericOp op) {
  MLIRContext *context = op.getContext();
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  unsigned rank = op.getNumLoops() - 1;
  AffineMap result =
      AffineMap::getMultiDimIdentityMap(rank + 1, context).dropResult(rank);
  if (maps.back() != result ||
      op.getIteratorTypesArray().back() != utils::IteratorType::reduction)
    return std::nullopt;
  for (unsigned axis : llvm::seq(rank))
    if (maps.front() ==
        result.dropResult(axis).insertResult(
            result.getResult(axis) + getAffineDimExpr(rank, context), axis))
      return axis;
  return std::nullopt;
}

static Value reverse(ImplicitLocOpBuilder &b, Value tensor, unsigned axis) {
  auto type = cast<RankedTensorType>(tensor.getType());
  AffineMap same = b.getMultiDimIdentityMap(type.getRank());
  AffineMap mirrored = same.dropResult(axis).insertResult(
      type.getDimSize(axis) - 1 - same.getResult(axis), axis);
  Value empty = tensor::EmptyOp::create(b, type, ValueRange());
  return linalg::GenericOp::create(
             b, type, tensor, empty, ArrayRef{mirrored, same},
             SmallVector<utils::IteratorType>(type.getRank(),
                                              utils::IteratorType::parallel),
             [](OpBuilder &body, Location loc, ValueRange elements) {
               linalg::YieldOp::create(body, loc, elements.front());
             })
      .getResult(0);
}

static Value emitScan(ImplicitLocOpBuilder &b, Value terms, unsigned axis,
                      Operation *update) {
  auto scan =
      wf::ScanOp::create(b, terms.getType(), nullptr, terms, axis, false,
                         b.getArrayAttr(getIdentity(update)), nullptr);
  OpBuilder::InsertionGuard guard(b);
  Block *combiner = b.createBlock(&scan.getRegion(), {},
                                  llvm::to_vector(update->getOperandTypes()),
                                  {b.getLoc(), b.getLoc()});
  Operation *both = b.clone(*update);
  both->setOperands(combiner->getArguments());
  wf::YieldOp::create(b, both->getResults());
  return scan.getResult(0);
}

/// The one op of the body, if it combines the first input with the accumulator.
static Operation *findUpdate(linalg::GenericOp op) {
  Block &body = *op.getBody();
  Operation *update = &body.front();
  Value operands[]{body.getArguments().front(), body.getArguments().back()};
  return llvm::hasSingleElement(body.without_terminator()) &&
                 body.getTerminator()->getOperands() == update->getResults() &&
                 std::ranges::is_permutation(
                     SmallVector<Value>(update->getOperands()), operands)
             ? update
             : nullptr;
}

static void rewrite(linalg::GenericOp op) {
  if (op.getNumReductionLoops() != 1 || op.getInputs().empty() ||
      op.getNumResults() != 1 || op.hasDynamicShape())
    return;
  auto pad = op.getInputs().front().getDefiningOp<tensor::PadOp>();
  std::optional<unsigned> axis = findWindowAxis(op);
  Operation *update = findUpdate(op);
  Attribute identity = update ? getIdentity(update) : nullptr;
  if (!pad || !axis || !identity ||
      pad.getSourceType() != op.getResult(0).getType() ||
      !holds(pad.getConstantPaddingValue(), identity) ||
      !holds(op.getOutputs().front(), identity))
    return;

  int64_t length = pad.getSourceType().getDimSize(*axis);
  SmallVector<int64_t> none(pad.getSourceType().getRank()), margin = none;
  margin[*axis] = length - 1;
  bool isReversed = pad.getStaticLow() == ArrayRef(none);
  if (op.getStaticLoopRanges().back() != length ||
      pad.getStaticLow() != ArrayRef(isReversed ? none : margin) ||
      pad.getStaticHigh() != ArrayRef(isReversed ? margin : none))
    return;

  ImplicitLocOpBuilder b(op.getLoc(), op);
  auto orient = [&](Value tensor) {
    return isReversed ? reverse(b, tensor, *axis) : tensor;
  };
  Value prefixes = emitScan(b, orient(pad.getSource()), *axis, update);
  IRRewriter(b).replaceOp(op, orient(prefixes));
}

void scanCumulativeWindows(Operation *root) { root->walk(rewrite); }

} // namespace warpfold
