// Verifiers and result types of the ops that users write. The labels are those
// of the constraints in SourceOps.td.

#include "dialect/Ops.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/IR/Builders.h"

using namespace mlir;
using namespace warpfold::wf;

static SmallVector<Type> elementTypesOf(TypeRange types) {
  return llvm::map_to_vector(types, getElementType);
}

static LogicalResult verifyOneShape(Operation *op, TypeRange types) {
  if (failed(verifyCompatibleShapes(types)))
    return op->emitOpError("expects tensors of one shape, but got ") << types;
  return success();
}

static LogicalResult verifyArguments(Operation *op, Region &region,
                                     TypeRange expected) {
  TypeRange actual = region.getArgumentTypes();
  if (actual != expected)
    return op->emitOpError("expects its region to take (")
           << expected << "), but it takes (" << actual << ")";
  return success();
}

static LogicalResult verifyYield(Operation *op, Region &region,
                                 TypeRange expected) {
  auto yield = dyn_cast<YieldOp>(region.front().back());
  if (!yield)
    return op->emitOpError("expects its region to end with wf.yield");
  TypeRange actual = yield.getOperandTypes();
  if (actual != expected)
    return yield.emitOpError("should yield (")
           << expected << "), but yields (" << actual << ")";
  return success();
}

LogicalResult warpfold::wf::verifyCombiner(Operation *op, Region &region,
                                           ArrayAttr identities,
                                           TypeRange types) {
  if (identities.size() != types.size())
    return op->emitOpError("expects an identity for each of its ")
           << types.size() << " inputs, but has " << identities.size();
  for (auto [identity, type] : llvm::zip(identities, types))
    if (!isa<IntegerAttr, FloatAttr, complex::NumberAttr>(identity) ||
        cast<TypedAttr>(identity).getType() != type)
      return op->emitOpError("expects an identity of type ")
             << type << ", but got " << identity;

  SmallVector<Type> twoStates(types);
  llvm::append_range(twoStates, types);
  if (failed(verifyArguments(op, region, twoStates)))
    return failure();
  return verifyYield(op, region, types);
}

static bool takes(Combiner combiner, Type type) {
  switch (combiner) {
  case Combiner::Add:
  case Combiner::Mul:
    return !type.isInteger(1);
  case Combiner::Min:
  case Combiner::Max:
    return !type.isInteger(1) && !isa<ComplexType>(type);
  case Combiner::MinNum:
  case Combiner::MaxNum:
    return isa<FloatType>(type);
  case Combiner::UMin:
  case Combiner::UMax:
    return type.isIntOrIndex() && !type.isInteger(1);
  case Combiner::And:
  case Combiner::Or:
  case Combiner::Xor:
    return type.isIntOrIndex();
  }
  llvm_unreachable("unknown combiner");
}

/// Checks an op that has either a named combiner or a region with identities.
template <typename OpT>
static LogicalResult verifyInputsAndCombiner(OpT op) {
  if (op.getInputs().empty())
    return op.emitOpError("expects at least one input");
  if (failed(verifyOneShape(op, op.getInputs().getTypes())))
    return failure();
  SmallVector<Type> types = elementTypesOf(op.getInputs().getTypes());
  std::optional<Combiner> named = op.getCombiner();
  if (!named) {
    if (!op.getIdentities() || op.getRegion().empty())
      return op.emitOpError("expects a named combiner, such as 'add', or "
                            "identities and a region");
    return verifyCombiner(op, op.getRegion(), *op.getIdentities(), types);
  }

  if (types.size() != 1 || op.getIdentities() || !op.getRegion().empty())
    return op.emitOpError("with a named combiner takes one input, and neither "
                          "identities nor a region");
  if (takes(*named, types.front()))
    return success();
  InFlightDiagnostic error = op.emitOpError("cannot fold ")
                             << types.front() << " with '"
                             << stringifyCombiner(*named) << "'";
  if (types.front().isInteger(1))
    error << "; use 'or' for any and 'and' for all, or count by extending "
             "with arith.extui first";
  return error;
}

/// The parser infers an op's results before anything is verified. From a wrong
/// operand it would infer a wrong type, and blame the op that uses the result.
static LogicalResult expectVector(std::optional<Location> loc, StringRef what,
                                  Type type) {
  if (auto tensor = dyn_cast<RankedTensorType>(type);
      tensor && tensor.getRank() == 1)
    return success();
  return emitOptionalError(loc, "expected ", what,
                           " to be a tensor of rank 1, but got ", type);
}

/// Appends the type of as many vectors of `element` as `like` has. Their length
/// is dynamic.
static LogicalResult inferVectors(std::optional<Location> loc, StringRef what,
                                  Type like, Type element,
                                  SmallVectorImpl<Type> &types) {
  auto tensor = dyn_cast<RankedTensorType>(like);
  if (!tensor || tensor.getRank() < 1 || tensor.getRank() > 2)
    return emitOptionalError(loc, "expected ", what,
                             " to be a tensor of rank 1 or 2, but got ", like);
  SmallVector<int64_t> shape(tensor.getShape());
  shape.front() = ShapedType::kDynamic;
  types.push_back(RankedTensorType::get(shape, element));
  return success();
}

/// Appends, for each of `elements`, the type that remains of `input` when
/// `axes`, or all axes, are folded into it.
static LogicalResult inferFoldedTypes(std::optional<Location> loc, Type input,
                                      std::optional<ArrayRef<int32_t>> axes,
                                      TypeRange elements,
                                      SmallVectorImpl<Type> &types) {
  auto tensor = dyn_cast<RankedTensorType>(input);
  if (!tensor)
    return emitOptionalError(loc, "expected a ranked tensor to fold, but got ",
                             input);
  SmallVector<int64_t> shape;
  if (axes) {
    if (axes->empty() || axes->front() < 0 ||
        axes->back() >= tensor.getRank() ||
        std::ranges::adjacent_find(*axes, std::greater_equal()) != axes->end())
      return emitOptionalError(loc, "expected increasing axes of ", input,
                               ", at least one, but got [", *axes, "]");
    for (int32_t axis : otherAxes(*axes, tensor.getRank()))
      shape.push_back(tensor.getDimSize(axis));
  }
  for (Type element : elements)
    types.push_back(shape.empty() ? element
                                  : RankedTensorType::get(shape, element));
  return success();
}

LogicalResult MapOp::verifyRegions() {
  if (getInputs().empty() || getResults().empty())
    return emitOpError("expects at least one input and one result");
  // C1
  SmallVector<Type> tensors(getOperandTypes());
  llvm::append_range(tensors, getResultTypes());
  if (failed(verifyOneShape(*this, tensors)))
    return failure();
  // C2
  SmallVector<Type> arguments = elementTypesOf(getOperandTypes());
  if (getBody()->getNumArguments() > arguments.size())
    arguments.append(cast<ShapedType>(tensors.front()).getRank(),
                     IndexType::get(getContext()));
  if (failed(verifyArguments(*this, getRegion(), arguments)))
    return failure();
  // C3
  return verifyYield(*this, getRegion(), elementTypesOf(getResultTypes()));
}

LogicalResult ReduceOp::inferReturnTypes(MLIRContext *,
                                         std::optional<Location> loc,
                                         Adaptor adaptor,
                                         SmallVectorImpl<Type> &types) {
  // C2
  for (Type input : adaptor.getInputs().getTypes())
    if (failed(inferFoldedTypes(loc, input, adaptor.getAxes(),
                                getElementType(input), types)))
      return failure();
  return success();
}

LogicalResult ReduceOp::verifyRegions() {
  // C1, C3, C4, C5
  return verifyInputsAndCombiner(*this);
}

LogicalResult ScanOp::inferReturnTypes(MLIRContext *, std::optional<Location>,
                                       Adaptor adaptor,
                                       SmallVectorImpl<Type> &types) {
  llvm::append_range(types, adaptor.getInputs().getTypes());
  return success();
}

LogicalResult ScanOp::verifyRegions() {
  // C1, C3
  if (failed(verifyInputsAndCombiner(*this)))
    return failure();
  // C2
  auto type = cast<ShapedType>(getType(0));
  if (getAxis() >= type.getRank())
    return emitOpError("expects an axis of ")
           << type << ", but got " << getAxisAttr().getInt();
  return success();
}

LogicalResult ArgReduceOp::inferReturnTypes(MLIRContext *context,
                                            std::optional<Location> loc,
                                            Adaptor adaptor,
                                            SmallVectorImpl<Type> &types) {
  Type input = adaptor.getInput().getType();
  // C2
  return inferFoldedTypes(
      loc, input, adaptor.getAxes(),
      {getElementType(input), IntegerType::get(context, 64)}, types);
}

LogicalResult ArgReduceOp::verify() {
  // C1
  Type type = getElementType(getInput().getType());
  if (llvm::is_contained(
          {Combiner::Min, Combiner::Max, Combiner::UMin, Combiner::UMax},
          getCombiner()) &&
      takes(getCombiner(), type))
    return success();
  return emitOpError(
             "takes 'min' or 'max', or on integers 'umin' or 'umax', but got '")
         << stringifyCombiner(getCombiner()) << "' on " << type;
}

LogicalResult Nrm2Op::inferReturnTypes(MLIRContext *,
                                       std::optional<Location> loc,
                                       Adaptor adaptor,
                                       SmallVectorImpl<Type> &types) {
  Type input = adaptor.getInput().getType();
  Type real = getElementType(input);
  if (auto pair = dyn_cast<ComplexType>(real))
    real = pair.getElementType();
  // C1
  return inferFoldedTypes(loc, input, adaptor.getAxes(), real, types);
}

LogicalResult SegmentReduceOp::inferReturnTypes(MLIRContext *,
                                                std::optional<Location> loc,
                                                Adaptor adaptor,
                                                SmallVectorImpl<Type> &types) {
  if (failed(expectVector(loc, "the offsets", adaptor.getOffsets().getType())))
    return failure();
  for (Type input : adaptor.getInputs().getTypes())
    if (failed(inferVectors(loc, "an input of wf.segment_reduce", input,
                            getElementType(input), types)))
      return failure();
  return success();
}

LogicalResult SegmentReduceOp::verifyRegions() {
  // C1, C2
  return verifyInputsAndCombiner(*this);
}

LogicalResult ScatterOp::inferReturnTypes(MLIRContext *,
                                          std::optional<Location> loc,
                                          Adaptor adaptor,
                                          SmallVectorImpl<Type> &types) {
  if (failed(expectVector(loc, "the index", adaptor.getIndex().getType())))
    return failure();
  for (Type input : adaptor.getInputs().getTypes()) {
    auto tensor = dyn_cast<RankedTensorType>(input);
    if (!tensor || tensor.getRank() < 1 || tensor.getRank() > 2)
      return emitOptionalError(loc,
                               "expected an input of wf.scatter to be a tensor "
                               "of rank 1 or 2, but got ",
                               input);
    SmallVector<int64_t> shape(tensor.getShape());
    shape.front() = ShapedType::kDynamic;
    types.push_back(tensor.clone(shape));
  }
  return success();
}

LogicalResult ScatterOp::verifyRegions() {
  // C1, C3
  return verifyInputsAndCombiner(*this);
}

static bool extendsTo(Type narrow, Type wide) {
  if (auto pair = dyn_cast<ComplexType>(wide)) {
    auto own = dyn_cast<ComplexType>(narrow);
    return extendsTo(own ? own.getElementType() : narrow,
                     pair.getElementType());
  }
  return narrow.isIntOrFloat() && wide.isIntOrFloat() && !narrow.isInteger(1) &&
         isa<FloatType>(narrow) == isa<FloatType>(wide) &&
         (narrow == wide ||
          narrow.getIntOrFloatBitWidth() < wide.getIntOrFloatBitWidth());
}

/// With a named semiring, the result holds what `x` holds.
static LogicalResult checkNamedSemiring(std::optional<Location> loc,
                                        Semiring semiring, Type entry, Type x) {
  Type element = getElementType(x);
  if (semiring == Semiring::OrAnd && !element.isInteger(1))
    return emitOptionalError(
        loc, "'wf.spmv' op with or_and expects x to hold i1, but got ", x);
  if (semiring != Semiring::PlusTimes && isa<ComplexType>(element))
    return emitOptionalError(loc, "'wf.spmv' op with ",
                             stringifySemiring(semiring),
                             " has no order for the elements of ", x);
  if (semiring != Semiring::OrAnd && !extendsTo(entry, element))
    return emitOptionalError(
        loc, "'wf.spmv' op expects x to hold the matrix's value type ", entry,
        " or a wider one of its kind, and neither to be i1, but got ", x);
  return success();
}

LogicalResult SpmvOp::inferReturnTypes(MLIRContext *,
                                       std::optional<Location> loc,
                                       Adaptor adaptor,
                                       SmallVectorImpl<Type> &types) {
  Type x = adaptor.getX().getType(), element = getElementType(x);
  Value y = adaptor.getY();
  // C3
  if (y && getElementType(y.getType()) != element)
    return emitOptionalError(loc, "'wf.spmv' op expects y to hold ", element,
                             " as x does, but got ", y.getType());
  // C2
  if (TypedAttr identity = adaptor.getIdentityAttr())
    element = identity.getType();
  else if (failed(checkNamedSemiring(
               loc, adaptor.getSemiring().value_or(Semiring::PlusTimes),
               getElementType(adaptor.getMatrix().getType()), x)))
    return failure();
  if (failed(inferVectors(loc, "x of wf.spmv", x, element, types)))
    return failure();
  if (!y)
    return success();
  // C1
  if (!isa<RankedTensorType>(y.getType()) ||
      failed(verifyCompatibleShape(y.getType(), types.back())))
    return emitOptionalError(
        loc, "'wf.spmv' op expects y to hold as many vectors as x, but got ",
        y.getType(), " and ", x);
  types.back() = y.getType();
  return success();
}

LogicalResult SpmvOp::verifyRegions() {
  Type entry = getMatrix().getType().getValueType(),
       element = getElementType(getX().getType());
  std::optional<TypedAttr> identity = getIdentity();
  Semiring semiring = getSemiring().value_or(Semiring::PlusTimes);
  // C3
  if ((getAlpha() || getY()) && (identity || semiring != Semiring::PlusTimes))
    return emitOpError("takes 'times' and 'plus' only with plus_times; apply "
                       "them to the result");
  if (!getY() != !getBeta())
    return emitOpError("expects y and beta together");
  // C4
  if (getAdd().empty() != !identity || getMul().empty() != !identity ||
      (identity && getSemiring()))
    return emitOpError(
        "expects a named semiring, or an identity with 'add' and 'mul'");
  if (identity)
    return failure(failed(verifyCombiner(
                       *this, getAdd(), ArrayAttr::get(getContext(), *identity),
                       identity->getType())) ||
                   failed(verifyArguments(*this, getMul(), {entry, element})) ||
                   failed(verifyYield(*this, getMul(), identity->getType())));
  return success();
}

LogicalResult DiagonalOp::inferReturnTypes(MLIRContext *,
                                           std::optional<Location>,
                                           Adaptor adaptor,
                                           SmallVectorImpl<Type> &types) {
  types.push_back(RankedTensorType::get(
      {ShapedType::kDynamic}, getElementType(adaptor.getMatrix().getType())));
  return success();
}
