// Index arithmetic and control flow that read as the formulas they emit. All of
// it folds on the spot, so what is known at compile time leaves no code.

#ifndef WARPFOLD_LIB_SUPPORT_INDEX_H
#define WARPFOLD_LIB_SUPPORT_INDEX_H

#include "mlir/IR/Builders.h"

namespace warpfold {

/// An `index` value, or one narrowed to `i32`, or an `i1`. Operators emit at
/// the builder's current position.
class Index {
public:
  Index(mlir::ImplicitLocOpBuilder &builder, mlir::Value value)
      : builder(&builder), value(value) {}
  Index(mlir::ImplicitLocOpBuilder &builder, int64_t constant);
  static Index boolean(mlir::ImplicitLocOpBuilder &builder, bool constant);
  /// A `word` from memory: an `i32` as it is, and an `i64` as an `index`.
  static Index fromWord(mlir::ImplicitLocOpBuilder &builder, mlir::Value word);

  operator mlir::Value() const { return value; }
  mlir::ImplicitLocOpBuilder &getBuilder() const { return *builder; }
  std::optional<int64_t> getConstant() const;
  bool is(int64_t constant) const { return getConstant() == constant; }
  bool isTrue() const { return getConstant().value_or(0) != 0; }

  /// The right side of an operator: a value or a number.
  class Operand {
  public:
    Operand(Index index) : value(index) {}
    Operand(mlir::Value value) : value(value) {}
    Operand(int64_t constant) : constant(constant) {}
    /// A number gets the type of `like`.
    mlir::Value materialize(Index like) const;

  private:
    friend Index;
    mlir::Value value;
    int64_t constant = 0;
  };

  Index operator+(Operand other) const;
  /// For a sum that may overflow, which `+` promises not to.
  Index wrappingAdd(Operand other) const;
  Index operator-(Operand other) const;
  Index operator*(Operand other) const;
  /// Division takes both sides as not negative.
  Index operator/(Operand other) const;
  Index operator%(Operand other) const;
  Index ceilDiv(Operand other) const;
  Index min(Operand other) const;
  Index max(Operand other) const;
  /// These two take a negative number for greater than any other.
  Index unsignedMin(Operand other) const;
  Index unsignedMax(Operand other) const;
  /// `low` wins over `high`.
  Index clamp(Operand low, Operand high) const { return min(high).max(low); }
  /// The least power of two that is not less.
  Index bitCeil() const;
  /// The place of the lowest bit that is set.
  Index countTrailingZeros() const;

  /// As `i32`, which a GPU compares in one instruction rather than two.
  Index narrow() const;
  /// As `index`, with its sign.
  Index widen() const;
  /// As either, whichever `other` is.
  Index castLike(Index other) const;
  /// The same for a count, which stops at the greatest `i32`.
  Index saturateLike(Index other) const;

  Index operator<(Operand other) const;
  Index operator<=(Operand other) const;
  Index operator>(Operand other) const;
  Index operator>=(Operand other) const;
  /// Unsigned, so that a negative index is not below its bound either.
  Index isBelow(Operand bound) const;
  Index equals(Operand other) const;
  Index differs(Operand other) const;
  Index operator&(Operand other) const;
  Index operator|(Operand other) const;
  /// Of an `i1`.
  Index operator!() const;
  Index operator<<(Operand other) const;
  /// Shifts zeros in.
  Index operator>>(Operand other) const;
  Index select(Operand ifTrue, Operand ifFalse) const;

private:
  template <typename OpT, typename... Attributes>
  Index apply(Operand other, Attributes... attributes) const;

  mlir::ImplicitLocOpBuilder *builder;
  mlir::Value value;
};

/// The product of those of `extents` that `axes` name.
Index productOf(mlir::ImplicitLocOpBuilder &builder, mlir::ValueRange extents,
                llvm::ArrayRef<int32_t> axes);

/// The row-major coordinates of `position` in a box of `extents`.
llvm::SmallVector<mlir::Value> delinearize(Index position,
                                           mlir::ValueRange extents);

using Values = llvm::SmallVector<mlir::Value>;

/// A select for each pair. Equal constants stay constant.
Values choose(Index condition, mlir::ValueRange ifTrue,
              mlir::ValueRange ifFalse);

/// Clones `op`, unless constant operands decide it: then this returns null, and
/// `mapping` has its results.
mlir::Operation *cloneOrFold(mlir::OpBuilder &builder, mlir::Operation &op,
                             mlir::IRMapping &mapping);

void emitIf(Index condition, llvm::function_ref<void()> emitThen);

Values emitIf(Index condition, llvm::function_ref<Values()> emitThen,
              llvm::function_ref<Values()> emitElse);

/// `emitThen()` where `condition` holds, else `otherwise`.
Values emitIf(Index condition, llvm::function_ref<Values()> emitThen,
              mlir::ValueRange otherwise);

/// `for (i = begin; i < end; i += step) state = emitBody(i, state)`.
Values emitFor(Index begin, Index::Operand end, Index::Operand step,
               mlir::ValueRange state,
               llvm::function_ref<Values(Index, Values)> emitBody);

/// `do state = emitBody(state) while (again)`, where `emitBody` returns the
/// next state followed by `again`.
Values emitDoWhile(mlir::ImplicitLocOpBuilder &builder, mlir::ValueRange state,
                   llvm::function_ref<Values(Values)> emitBody);

/// `state = emitBody(place, state)` for the place of each bit that is set in
/// `bits`, which are not 0, from the lowest on.
Values forEachBit(Index bits, mlir::ValueRange state,
                  llvm::function_ref<Values(Index, Values)> emitBody);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_INDEX_H
