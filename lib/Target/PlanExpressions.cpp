#include "lib/Target/PlanExpressions.h"

#include "dialect/Ops.h"
#include "format/PlanFormat.h"
#include "lib/Support/Transposes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using enum warpfold::format::Operator;

namespace warpfold {

template <typename... Operands>
static Json call(format::Operator op, Operands... operands) {
  return Json::array({format::nameOf(op), Json(std::move(operands))...});
}

static unsigned bitsOf(Value value) {
  Type type = value.getType();
  return type.isIndex() ? 64 : type.getIntOrFloatBitWidth();
}

static unsigned numberOf(Value operand) {
  return cast<BlockArgument>(operand).getArgNumber();
}

namespace {
/// A plan holds an i1 as 0 or 1, and all other integers sign-extended.
class Translator {
public:
  Translator(Value result, function_ref<Json(Value)> lookup)
      : result(result), op(result.getDefiningOp()), lookup(lookup) {}

  std::optional<Json> translate() {
    return TypeSwitch<Operation *, std::optional<Json>>(op)
        .Case([&](arith::ConstantOp constant) {
          APInt value = cast<IntegerAttr>(constant.getValue()).getValue();
          return bitsOf(result) == 1 ? value.getBoolValue()
                                     : value.getSExtValue();
        })
        .Case([&](wf::DimOp dim) {
          return extent(getMatrixArgument(dim.getMatrix()),
                        getArgumentAxis(dim));
        })
        .Case([&](memref::DimOp dim) {
          return extent(dim.getSource(), dim.getConstantIndex().value_or(0));
        })
        .Case([&](memref::ExtractStridedMetadataOp op) { return metadata(op); })
        .Case([&](wf::FieldOp field) {
          return Json::array({"field",
                              numberOf(getMatrixArgument(field.getMatrix())),
                              getArgumentField(field)});
        })
        .Case([&](arith::AddIOp) { return fit(onSigned(Add)); })
        .Case([&](arith::SubIOp) { return fit(onSigned(Sub)); })
        .Case([&](arith::MulIOp) { return fit(onSigned(Mul)); })
        .Case([&](arith::DivSIOp) { return fit(onSigned(Div)); })
        .Case([&](arith::RemSIOp) { return fit(onSigned(Rem)); })
        .Case([&](arith::CeilDivSIOp) { return fit(onSigned(CeilDiv)); })
        .Case([&](arith::FloorDivSIOp) {
          return fit(
              call(Sub, 0, call(CeilDiv, call(Sub, 0, sext(0)), sext(1))));
        })
        .Case([&](arith::DivUIOp) { return fit(onUnsigned(UDiv)); })
        .Case([&](arith::RemUIOp) { return fit(onUnsigned(URem)); })
        .Case([&](arith::CeilDivUIOp) {
          return fit(
              call(Add, onUnsigned(UDiv), call(ULt, 0, onUnsigned(URem))));
        })
        .Case([&](arith::MinSIOp) { return fit(onSigned(Min)); })
        .Case([&](arith::MaxSIOp) { return fit(onSigned(Max)); })
        .Case([&](arith::MinUIOp) {
          return call(Select, onUnsigned(ULt), raw(0), raw(1));
        })
        .Case([&](arith::MaxUIOp) {
          return call(Select, onUnsigned(ULt), raw(1), raw(0));
        })
        // The second of two conditions may have a value only where it matters.
        .Case([&](arith::AndIOp) {
          return bitsOf(result) == 1 ? call(Select, raw(0), raw(1), 0)
                                     : call(And, raw(0), raw(1));
        })
        .Case([&](arith::OrIOp) {
          return bitsOf(result) == 1 ? call(Select, raw(0), 1, raw(1))
                                     : call(Or, raw(0), raw(1));
        })
        .Case([&](arith::XOrIOp) { return call(Xor, raw(0), raw(1)); })
        .Case([&](arith::ShLIOp) { return shift(Shl, sext(0)); })
        .Case([&](arith::ShRSIOp) { return shift(Shr, sext(0)); })
        .Case([&](arith::ShRUIOp) { return shift(UShr, zext(0)); })
        .Case([&](math::CountLeadingZerosOp) {
          Json zeros = call(Clz, zext(0));
          return bitsOf(result) == 64 ? zeros
                                      : call(Sub, zeros, 64 - bitsOf(result));
        })
        .Case([&](arith::CmpIOp comparison) {
          return compare(comparison.getPredicate());
        })
        .Case([&](arith::SelectOp) {
          return call(Select, raw(0), raw(1), raw(2));
        })
        .Case<arith::ExtSIOp, arith::TruncIOp, arith::IndexCastOp>(
            [&](auto) { return fit(sext(0)); })
        .Case<arith::ExtUIOp, arith::IndexCastUIOp>(
            [&](auto) { return fit(zext(0)); })
        .Default(std::nullopt);
  }

private:
  Json raw(unsigned operand) { return lookup(op->getOperand(operand)); }

  Json sext(unsigned operand) {
    return bitsOf(op->getOperand(operand)) == 1 ? call(Sub, 0, raw(operand))
                                                : raw(operand);
  }

  Json zext(unsigned operand) {
    unsigned bits = bitsOf(op->getOperand(operand));
    if (bits == 1 || bits == 64)
      return raw(operand);
    return call(And, raw(operand), llvm::maxUIntN(bits));
  }

  /// Wraps `value` to the width of the result.
  Json fit(Json value) {
    unsigned bits = bitsOf(result);
    if (bits == 64)
      return value;
    return bits == 1 ? call(And, value, 1) : call(Wrap, value, bits);
  }

  Json onSigned(format::Operator name) { return call(name, sext(0), sext(1)); }
  Json onUnsigned(format::Operator name) {
    return call(name, zext(0), zext(1));
  }

  Json shift(format::Operator name, const Json &value) {
    unsigned bits = bitsOf(result);
    return fit(
        call(name, value, bits == 64 ? raw(1) : call(And, raw(1), bits - 1)));
  }

  Json compare(arith::CmpIPredicate predicate) {
    using enum arith::CmpIPredicate;
    if (predicate == eq)
      return call(Eq, raw(0), raw(1));
    if (predicate == slt)
      return onSigned(Lt);
    if (predicate == ult)
      return onUnsigned(ULt);
    if (predicate == sgt)
      return call(Lt, sext(1), sext(0));
    if (predicate == ugt)
      return call(ULt, zext(1), zext(0));
    return call(Xor, compare(arith::invertPredicate(predicate)), 1);
  }

  /// An extent of an operand of the entry, or of a temporary.
  Json extent(Value source, int64_t axis) {
    auto view = source.getDefiningOp<memref::ViewOp>();
    if (!view)
      return Json::array({"extent", numberOf(source), axis});
    MemRefType type = view.getType();
    return type.isDynamicDim(axis)
               ? lookup(view.getSizes()[type.getDynamicDimIndex(axis)])
               : Json(type.getDimSize(axis));
  }

  Json metadata(memref::ExtractStridedMetadataOp metadata) {
    Value source = metadata.getSource();
    int64_t rank = std::ssize(metadata.getSizes());
    int64_t axis =
        llvm::find(metadata.getSizes(), result) - metadata.getSizes().begin();
    if (axis < rank)
      return extent(source, axis);
    if (result == metadata.getOffset())
      return 0;
    axis = llvm::find(metadata.getStrides(), result) -
           metadata.getStrides().begin();
    if (isa<BlockArgument>(source))
      return Json::array({"stride", numberOf(source), axis});
    Json stride = 1;
    while (++axis < rank)
      stride = stride == 1 ? extent(source, axis)
                           : call(Mul, stride, extent(source, axis));
    return stride;
  }

  Value result;
  Operation *op;
  function_ref<Json(Value)> lookup;
};
} // namespace

std::optional<Json> translateInteger(Value value,
                                     function_ref<Json(Value)> lookup) {
  if (isa<BlockArgument>(value))
    return Json::array({"value", numberOf(value)});
  return Translator(value, lookup).translate();
}

} // namespace warpfold
