// Upstream's formulas would not do: its quotient overflows near the greatest
// float, its sine cancels near the real axis, and its square root of -4 has a
// real part. Nor would their bits be ours to keep from release to release.

#include "lib/Transforms/Complex/Formulas.h"

#include "lib/Support/Complex.h"
#include "lib/Transforms/Complex/Real.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "llvm/ADT/TypeSwitch.h"

#include <numbers>

using namespace mlir;

namespace warpfold {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Real abs(Real x) { return x.apply<math::AbsFOp>(); }
Real sqrt(Real x) { return x.apply<math::SqrtOp>(); }
Real copySign(Real size, Real sign) {
  return size.apply<math::CopySignOp>(sign);
}
int getMaxExponent(Real x) {
  return APFloat::semanticsMaxExponent(x.getSemantics());
}
int getPrecision(Real x) {
  return static_cast<int>(APFloat::semanticsPrecision(x.getSemantics()));
}

struct Complex {
  Real re, im;

  static Complex of(ImplicitLocOpBuilder &b, ValueRange parts) {
    return {{b, parts[0]}, {b, parts[1]}};
  }
  operator Value() const { return joinParts(re.getBuilder(), {re, im}); }

  Complex like(double real, double imaginary = 0) const {
    return {re.like(real), re.like(imaginary)};
  }
  Complex unless(Index condition, const Complex &other) const {
    return {re.unless(condition, other.re), im.unless(condition, other.im)};
  }

  Complex operator*(Real factor) const { return {re * factor, im * factor}; }
  Complex operator/(Real divisor) const { return {re / divisor, im / divisor}; }
  Complex timesI() const { return {-im, re}; }
  Complex overI() const { return {im, -re}; }

  Index isZero() const { return re.equals(0.0) & im.equals(0.0); }
  /// The greater magnitude of the parts.
  Real getSize() const { return abs(re).apply<arith::MaxNumFOp>(abs(im)); }
};

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

Complex add(Complex z, Complex w) { return {z.re + w.re, z.im + w.im}; }
Complex subtract(Complex z, Complex w) { return {z.re - w.re, z.im - w.im}; }
Complex negate(Complex z) { return {-z.re, -z.im}; }
Complex conjugate(Complex z) { return {z.re, -z.im}; }
Index equal(Complex z, Complex w) {
  return z.re.equals(w.re) & z.im.equals(w.im);
}
Index differ(Complex z, Complex w) { return !equal(z, w); }

Complex multiply(Complex z, Complex w) {
  return {z.re * w.re - z.im * w.im, z.re * w.im + z.im * w.re};
}

/// Takes a number that is near an end of the range away from it, by a power of
/// two.
struct Scaling {
  Index isBig, isTiny;
  /// The exponents of the two factors.
  int down, up;

  /// The factor to the power `power`, in the type of `x`.
  Real get(Real x, double power) const {
    return x.like(1)
        .unless(isBig, std::ldexp(1, static_cast<int>(down * power)))
        .unless(isTiny, std::ldexp(1, static_cast<int>(up * power)));
  }
  Complex apply(Complex z) const { return z * get(z.re, 1); }
  Real undo(Real x, double power = 1) const { return x * get(x, -power); }
};

/// Leaves room for a sum of the parts, and for the digits of a product.
Scaling scaleForSums(Complex z) {
  Real size = z.getSize();
  int most = getMaxExponent(size), digits = getPrecision(size);
  return {size > std::ldexp(1, most - 1), size < std::ldexp(1, digits - most),
          -2, 2 * digits};
}

/// Leaves room for their squares.
Scaling scaleForSquares(Complex z) {
  Real size = z.getSize();
  int bound = getMaxExponent(size) * 2 / 5;
  return {size > std::ldexp(1, bound), size < std::ldexp(1, -bound), -2 * bound,
          2 * bound};
}

/// Smith's algorithm (CACM 5(8), 1962), on scaled operands. By a real number
/// it divides each part.
Complex divide(Complex z, Complex w) {
  Scaling above = scaleForSums(z), below = scaleForSums(w);
  z = above.apply(z);
  w = below.apply(w);
  Index turns = abs(w.re) < abs(w.im);
  z = z.unless(turns, z.overI());
  w = w.unless(turns, w.overI());
  Real ratio = (w.im / w.re).unless(w.im.equals(0.0), 0.0);
  Complex quotient =
      Complex{z.re + z.im * ratio, z.im - z.re * ratio} / (w.re + w.im * ratio);
  return quotient * above.undo(below.get(ratio, 1));
}

/// Of a number that is scaled for squares.
Real getScaledMagnitude(Complex z) {
  return sqrt(z.re * z.re + z.im * z.im)
      .unless(z.getSize().equals(infinity), infinity);
}

Real magnitude(Complex z) {
  Scaling scaling = scaleForSquares(z);
  return scaling.undo(getScaledMagnitude(scaling.apply(z)));
}

Real angle(Complex z) { return z.im.apply<math::Atan2Op>(z.re); }

Complex sign(Complex z) {
  Complex scaled = scaleForSquares(z).apply(z);
  Real size = getScaledMagnitude(scaled);
  auto shrink = [&](Real x) {
    return (x / size).unless(abs(x).equals(infinity), copySign(x.like(1), x));
  };
  return Complex{shrink(scaled.re), shrink(scaled.im)}.unless(z.isZero(), z);
}

//===----------------------------------------------------------------------===//
// Functions
//===----------------------------------------------------------------------===//

/// After Kahan, "Branch Cuts for Complex Elementary Functions" (1987), as is
/// `hyperbolicTangent`.
Complex squareRoot(Complex z) {
  Scaling scaling = scaleForSquares(z);
  Complex scaled = scaling.apply(z);
  Real greater = scaling.undo(
      sqrt((abs(scaled.re) + getScaledMagnitude(scaled)) * 0.5), 0.5);
  Real lesser = (abs(z.im) / (greater * 2.0)).unless(greater.equals(0.0), 0.0);
  Complex root =
      Complex{greater, lesser}
          .unless(z.re < 0.0, {lesser, greater})
          .unless(abs(z.im).equals(infinity), z.like(infinity, infinity));
  return {root.re, copySign(root.im, z.im)};
}

Complex inverseRoot(Complex z) { return divide(z.like(1), squareRoot(z)); }

/// `excess` is the squared magnitude of `z`, less 1. Near the unit circle it
/// has the digits that rounding the magnitude would lose.
Complex getLogarithm(Complex z, Real excess) {
  Scaling scaling = scaleForSquares(z);
  Real size = getScaledMagnitude(scaling.apply(z));
  Real shift = size.like(0)
                   .unless(scaling.isBig, scaling.down * std::numbers::ln2)
                   .unless(scaling.isTiny, scaling.up * std::numbers::ln2);
  Real far = size.apply<math::LogOp>() - shift;
  Real near = excess.apply<math::Log1pOp>() * 0.5;
  return {far.unless((excess > -0.75) & (excess < 1e6), near), angle(z)};
}

Complex logarithm(Complex z) {
  Real greater = z.getSize();
  Real lesser = abs(z.re).apply<arith::MinimumFOp>(abs(z.im));
  return getLogarithm(z, (greater - 1.0) * (greater + 1.0) + lesser * lesser);
}

Complex logarithmOfSuccessor(Complex z) {
  return getLogarithm({z.re + 1.0, z.im}, z.re * (z.re + 2.0) + z.im * z.im);
}

/// From here on, the exponential of `x` might overflow where its product with
/// a sine does not. It is then the product of two factors.
Index isSteep(Real x) { return x > getMaxExponent(x) * std::numbers::ln2; }

/// A `wave` of 0 stays so, however large the factors.
Real amplify(Real wave, Real first, Real second) {
  return (wave * first * second)
      .unless(wave.equals(0.0), wave * copySign(wave.like(1), first));
}

Complex getPhase(Real angle) {
  return {angle.apply<math::CosOp>(), angle.apply<math::SinOp>()};
}

Complex exponential(Complex z) {
  Index splits = isSteep(z.re);
  Real first = z.re.unless(splits, z.re * 0.5).apply<math::ExpOp>();
  Real second = first.like(1).unless(splits, first);
  Complex phase = getPhase(z.im);
  return {amplify(phase.re, first, second), amplify(phase.im, first, second)};
}

Complex exponentialLessOne(Complex z) {
  Complex plain = exponential(z);
  Real half = (z.im * 0.5).apply<math::SinOp>();
  Real near = z.re.apply<math::ExpM1Op>() * z.im.apply<math::CosOp>() -
              half * half * 2.0;
  return {near.unless(z.re > 1.0, plain.re - 1.0), plain.im};
}

/// (`waves.re` cosh `x`, `waves.im` sinh `x`).
Complex stretch(Complex waves, Real x) {
  Index splits = isSteep(abs(x));
  x = x.unless(splits, x * 0.5);
  Real even = x.apply<math::CoshOp>(), odd = x.apply<math::SinhOp>();
  Real second = x.like(1).unless(splits, even * 2.0);
  return {amplify(waves.re, even, second), amplify(waves.im, odd, second)};
}

Complex sine(Complex z) {
  Complex phase = getPhase(z.re);
  return stretch({phase.im, phase.re}, z.im);
}

Complex cosine(Complex z) { return stretch(conjugate(getPhase(z.re)), z.im); }

Complex hyperbolicTangent(Complex z) {
  Real slope = z.im.apply<math::TanOp>(), odd = z.re.apply<math::SinhOp>();
  Real weight = slope * slope + 1.0;
  Complex result = Complex{weight * sqrt(odd * odd + 1.0) * odd, slope} /
                   (weight * odd * odd + 1.0);
  Index isFlat = abs(z.re) > (getPrecision(odd) + 3) * std::numbers::ln2 / 2;
  return {result.re.unless(isFlat, copySign(odd.like(1), odd)), result.im};
}

Complex tangent(Complex z) { return hyperbolicTangent(z.timesI()).overI(); }

/// By squaring, for an `exponent` of type `index`.
Complex raiseToInteger(Complex z, Index exponent) {
  ImplicitLocOpBuilder &b = exponent.getBuilder();
  Index isNegative = exponent < 0;
  Index count(b, isNegative.select(b.createOrFold<arith::SubIOp>(
                                       Value(Index(b, 0)), Value(exponent)),
                                   exponent));
  auto takeBit = [&](Index place, const Values &state) -> Values {
    Complex product = Complex::of(b, state),
            square = Complex::of(b, ValueRange(state).drop_front(2));
    // Even a factor of 1 would make NaN of an infinity.
    Index isFirst = (count >> place << place).equals(count);
    product = product.unless((count >> place & 1).equals(1),
                             multiply(product, square).unless(isFirst, square));
    square = multiply(square, square);
    return {product.re, product.im, square.re, square.im};
  };

  Values state{z.re.like(1), z.re.like(0), z.re, z.im};
  constexpr int64_t bits = 64;
  if (std::optional<int64_t> known = count.getConstant())
    for (int64_t place : llvm::seq(llvm::bit_width<uint64_t>(*known)))
      state = takeBit({b, place}, state);
  else
    state = emitFor({b, 0},
                    Index(b, bits) -
                        math::CountLeadingZerosOp::create(b, count).getResult(),
                    1, state, takeBit);
  Complex power = Complex::of(b, state);
  return power.unless(isNegative, divide(z.like(1), power));
}

/// As in NumPy, a small integer power is a product, and so exact where it can
/// be.
Complex raise(Complex z, Complex w) {
  ImplicitLocOpBuilder &b = z.re.getBuilder();
  Index isSmallInteger = w.im.equals(0.0) & (abs(w.re) < 100.0) &
                         w.re.equals(w.re.apply<math::TruncOp>());
  auto byProducts = [&] {
    Value whole = arith::FPToSIOp::create(b, b.getI32Type(), w.re);
    return getParts(b, raiseToInteger(z, Index(b, whole).widen()));
  };
  auto byLogarithm = [&] {
    return getParts(b, exponential(multiply(w, logarithm(z)))
                           .unless(z.isZero() & (w.re > 0.0), z.like(0)));
  };
  return Complex::of(b, emitIf(isSmallInteger, byProducts, byLogarithm));
}

} // namespace

Value emitFormula(ImplicitLocOpBuilder &builder, Operation *op) {
  auto operand = [&](unsigned number) {
    return Complex::of(builder, getParts(builder, op->getOperand(number)));
  };
  auto unary = [&](auto formula) {
    return [&, formula](auto) -> Value { return formula(operand(0)); };
  };
  auto binary = [&](auto formula) {
    return [&, formula](auto) -> Value {
      Complex left = operand(0);
      return formula(left, operand(1));
    };
  };
  using namespace complex;
  return TypeSwitch<Operation *, Value>(op)
      .Case<AddOp>(binary(add))
      .Case<SubOp>(binary(subtract))
      .Case<MulOp>(binary(multiply))
      .Case<DivOp>(binary(divide))
      .Case<PowOp>(binary(raise))
      .Case<EqualOp>(binary(equal))
      .Case<NotEqualOp>(binary(differ))
      .Case<NegOp>(unary(negate))
      .Case<ConjOp>(unary(conjugate))
      .Case<AbsOp>(unary(magnitude))
      .Case<AngleOp>(unary(angle))
      .Case<SignOp>(unary(sign))
      .Case<SqrtOp>(unary(squareRoot))
      .Case<RsqrtOp>(unary(inverseRoot))
      .Case<ExpOp>(unary(exponential))
      .Case<Expm1Op>(unary(exponentialLessOne))
      .Case<LogOp>(unary(logarithm))
      .Case<Log1pOp>(unary(logarithmOfSuccessor))
      .Case<SinOp>(unary(sine))
      .Case<CosOp>(unary(cosine))
      .Case<TanOp>(unary(tangent))
      .Case<TanhOp>(unary(hyperbolicTangent))
      .Case([&](PowiOp power) {
        Index exponent(builder, builder.createOrFold<arith::IndexCastOp>(
                                    builder.getIndexType(), power.getRhs()));
        return Value(raiseToInteger(operand(0), exponent));
      })
      .Case([&](ConstantOp constant) {
        Values parts;
        for (TypedAttr part : constant.getValue().getAsRange<TypedAttr>())
          parts.push_back(arith::ConstantOp::create(builder, part));
        return joinParts(builder, parts);
      })
      .Default(Value());
}

} // namespace warpfold
