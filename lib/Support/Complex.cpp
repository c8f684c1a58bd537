#include "lib/Support/Complex.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;

namespace warpfold {

Type getPartType(Type type) {
  auto pair = dyn_cast<ComplexType>(type);
  return pair ? pair.getElementType() : type;
}

Values getParts(ImplicitLocOpBuilder &builder, Value value) {
  if (!isa<ComplexType>(value.getType()))
    return {value};
  if (auto joined = value.getDefiningOp<complex::CreateOp>())
    return joined.getOperands();
  return {complex::ReOp::create(builder, value),
          complex::ImOp::create(builder, value)};
}

Value joinParts(ImplicitLocOpBuilder &builder, ValueRange parts) {
  if (parts.size() == 1)
    return parts.front();
  return complex::CreateOp::create(
      builder, ComplexType::get(parts[0].getType()), parts[0], parts[1]);
}

bool movesParts(Operation *op) {
  return isa<complex::CreateOp, complex::ReOp, complex::ImOp>(op);
}

void forwardParts(Operation *root) {
  root->walk([](Operation *op) {
    if (!isa<complex::ReOp, complex::ImOp>(op))
      return;
    if (auto joined = op->getOperand(0).getDefiningOp<complex::CreateOp>())
      IRRewriter(op).replaceOp(op, isa<complex::ReOp>(op)
                                       ? joined.getReal()
                                       : joined.getImaginary());
  });
}

Value emitSplat(ImplicitLocOpBuilder &builder, Type type, TypedAttr part) {
  Value constant = arith::ConstantOp::create(builder, part);
  return joinParts(builder, Values(isa<ComplexType>(type) ? 2 : 1, constant));
}

Value emitZero(ImplicitLocOpBuilder &builder, Type type) {
  return emitSplat(builder, type, builder.getZeroAttr(getPartType(type)));
}

Value emitSum(ImplicitLocOpBuilder &builder, Value left, Value right) {
  if (isa<ComplexType>(left.getType()))
    return complex::AddOp::create(builder, left, right);
  return ArithBuilder(builder, builder.getLoc()).add(left, right);
}

Value emitProduct(ImplicitLocOpBuilder &builder, Value left, Value right) {
  if (isa<ComplexType>(left.getType()))
    return complex::MulOp::create(builder, left, right);
  return ArithBuilder(builder, builder.getLoc()).mul(left, right);
}

} // namespace warpfold
