// Float arithmetic that reads as the formulas it emits.

#ifndef WARPFOLD_LIB_TRANSFORMS_COMPLEX_REAL_H
#define WARPFOLD_LIB_TRANSFORMS_COMPLEX_REAL_H

#include "lib/Support/Index.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

namespace warpfold {

/// A value of a float type. Operators emit at the builder's current position.
class Real {
public:
  Real(mlir::ImplicitLocOpBuilder &builder, mlir::Value value)
      : builder(&builder), value(value) {}

  operator mlir::Value() const { return value; }
  mlir::ImplicitLocOpBuilder &getBuilder() const { return *builder; }
  const llvm::fltSemantics &getSemantics() const {
    return mlir::cast<mlir::FloatType>(value.getType()).getFloatSemantics();
  }

  /// A constant of the same type.
  Real like(double number) const {
    return {*builder,
            mlir::arith::ConstantOp::create(
                *builder, builder->getFloatAttr(value.getType(), number))};
  }

  /// `OpT` of this and `others`.
  template <typename OpT, typename... Others>
  Real apply(Others... others) const {
    return {*builder, OpT::create(*builder, value, others.value...)};
  }

  Real operator-() const { return apply<mlir::arith::NegFOp>(); }
  Real operator+(auto other) const {
    return apply<mlir::arith::AddFOp>(like(other));
  }
  Real operator-(auto other) const {
    return apply<mlir::arith::SubFOp>(like(other));
  }
  Real operator*(auto other) const {
    return apply<mlir::arith::MulFOp>(like(other));
  }
  Real operator/(auto other) const {
    return apply<mlir::arith::DivFOp>(like(other));
  }

  /// All three are false of a NaN.
  Index operator<(auto other) const { return test(Predicate::OLT, other); }
  Index operator>(auto other) const { return test(Predicate::OGT, other); }
  Index equals(auto other) const { return test(Predicate::OEQ, other); }

  /// This, or `other` where `condition` holds.
  Real unless(Index condition, auto other) const {
    return {*builder, condition.select(like(other).value, value)};
  }

private:
  using Predicate = mlir::arith::CmpFPredicate;

  static Real like(Real other) { return other; }

  Index test(Predicate predicate, auto other) const {
    return {*builder, mlir::arith::CmpFOp::create(*builder, predicate, value,
                                                  like(other).value)};
  }

  mlir::ImplicitLocOpBuilder *builder;
  mlir::Value value;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_COMPLEX_REAL_H
