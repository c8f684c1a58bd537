#include "Arithmetic.h"

#include "Functions.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace warpfold::test {

using Wide = __int128;

static Wide orOne(Wide divisor) { return divisor == 0 ? 1 : divisor; }

static Wide divideDown(Wide a, Wide b) {
  return a / b - (a % b != 0 && (a < 0) != (b < 0));
}

/// In `formula`, a and b are the operands with their sign, and u and v without.
#define INTEGER(formula)                                                       \
  [](Element element, Number first, Number second, Number) {                   \
    [[maybe_unused]] Wide a = first.integer, b = second.integer;               \
    [[maybe_unused]] uint64_t u = toUnsigned(element, first),                  \
                              v = toUnsigned(element, second);                 \
    [[maybe_unused]] int width = widthOf(element);                             \
    return makeInteger(element, static_cast<uint64_t>(formula));               \
  }

static const std::vector<Operation> integerOperations = {
    {"arith.addi", 2, 20, INTEGER(a + b)},
    {"arith.subi", 2, 10, INTEGER(a - b)},
    {"arith.muli", 2, 10, INTEGER(a * b)},
    {"arith.xori", 2, 10, INTEGER(a ^ b)},
    {"arith.andi", 2, 2, INTEGER(a & b)},
    {"arith.ori", 2, 2, INTEGER(a | b)},
    {"arith.minsi", 2, 2, INTEGER(std::min(a, b))},
    {"arith.maxsi", 2, 2, INTEGER(std::max(a, b))},
    {"arith.minui", 2, 1, INTEGER(std::min(u, v))},
    {"arith.maxui", 2, 1, INTEGER(std::max(u, v))},
    {"arith.divsi", 2, 1, INTEGER(a / orOne(b))},
    {"arith.divui", 2, 1, INTEGER(u / orOne(v))},
    {"arith.remsi", 2, 1, INTEGER(a % orOne(b))},
    {"arith.remui", 2, 1, INTEGER(u % orOne(v))},
    {"arith.floordivsi", 2, 1, INTEGER(divideDown(a, orOne(b)))},
    {"arith.ceildivsi", 2, 1, INTEGER(-divideDown(-a, orOne(b)))},
    {"arith.ceildivui", 2, 1, INTEGER(-divideDown(-Wide{u}, orOne(v)))},
    {"arith.shli", 2, 1, INTEGER(u << v % width)},
    {"arith.shrsi", 2, 1, INTEGER(a >> v % width)},
    {"arith.shrui", 2, 1, INTEGER(u >> v % width)},
    {"math.absi", 1, 1, INTEGER(a < 0 ? -a : a)},
    {"math.ctpop", 1, 1, INTEGER(std::popcount(u))},
    {"math.ctlz", 1, 1, INTEGER(std::countl_zero(u) - (64 - width))},
    {"math.cttz", 1, 1, INTEGER(std::min(std::countr_zero(u), width))}};

static double minimum(double a, double b) {
  if (std::isnan(a) || std::isnan(b))
    return NAN;
  return a < b || (a == b && std::signbit(a)) ? a : b;
}

static double minimumNumber(double a, double b) {
  return minimum(std::isnan(a) ? b : a, std::isnan(b) ? a : b);
}

/// A double has enough bits that rounding again to f32 does no harm, but in an
/// fma.
#define REAL(formula)                                                          \
  [](Element element, Number first, Number second, Number third) {             \
    [[maybe_unused]] double a = first.real, b = second.real, c = third.real;   \
    return makeReal(element, formula);                                         \
  }

#define FUNCTION(name, weight)                                                 \
  {name, 1, weight, [](Element element, Number a, Number, Number) {            \
     return applyFunction(name, element, a);                                   \
   }}

static const std::vector<Operation> floatOperations = {
    {"arith.addf", 2, 20, REAL(a + b)},
    {"arith.subf", 2, 12, REAL(a - b)},
    {"arith.mulf", 2, 14, REAL(a * b)},
    {"arith.divf", 2, 1, REAL(a / b)},
    {"arith.remf", 2, 1, REAL(std::fmod(a, b))},
    {"arith.negf", 1, 2, REAL(-a)},
    {"arith.minimumf", 2, 2, REAL(minimum(a, b))},
    {"arith.maximumf", 2, 2, REAL(-minimum(-a, -b))},
    {"arith.minnumf", 2, 1, REAL(minimumNumber(a, b))},
    {"arith.maxnumf", 2, 1, REAL(-minimumNumber(-a, -b))},
    {"math.fma", 3, 4,
     REAL(element == F64 ? std::fma(a, b, c) : std::fmaf(a, b, c))},
    {"math.absf", 1, 2, REAL(std::abs(a))},
    {"math.copysign", 2, 1, REAL(std::copysign(a, b))},
    {"math.sqrt", 1, 1, REAL(std::sqrt(a))},
    {"math.floor", 1, 1, REAL(std::floor(a))},
    {"math.ceil", 1, 1, REAL(std::ceil(a))},
    {"math.trunc", 1, 1, REAL(std::trunc(a))},
    {"math.round", 1, 1, REAL(std::round(a))},
    {"math.roundeven", 1, 1, REAL(std::nearbyint(a))},
    FUNCTION("math.exp", 2),
    FUNCTION("math.tanh", 1)};

static Number multiply(Element element, Number z, Number w, Number) {
  auto times = [&](double a, double b) {
    return makeReal(element, a * b).real;
  };
  return makeComplex(element,
                     times(z.real, w.real) - times(z.imaginary, w.imaginary),
                     times(z.real, w.imaginary) + times(z.imaginary, w.real));
}

/// The formulas are of a + bi and c + di.
#define COMPLEX(first, second)                                                 \
  [](Element element, Number z, Number w, Number) {                            \
    [[maybe_unused]] double a = z.real, b = z.imaginary, c = w.real,           \
                            d = w.imaginary;                                   \
    return makeComplex(element, first, second);                                \
  }

static const std::vector<Operation> complexOperations = {
    {"complex.add", 2, 4, COMPLEX(a + c, b + d)},
    {"complex.sub", 2, 3, COMPLEX(a - c, b - d)},
    {"complex.mul", 2, 4, multiply},
    {"complex.neg", 1, 1, COMPLEX(-a, -b)},
    {"complex.conj", 1, 2, COMPLEX(a, -b)}};

const std::vector<Operation> &getOperations(Element element) {
  if (isComplex(element))
    return complexOperations;
  return isFloat(element) ? floatOperations : integerOperations;
}

const Operation &getOperation(const std::string &name) {
  for (Element element : {I64, F64, ComplexF64})
    for (const Operation &operation : getOperations(element))
      if (operation.name == name)
        return operation;
  throw std::logic_error("no operation " + name);
}

const std::vector<std::string> &getPredicates(Element element) {
  static const std::vector<std::string> integer = {
      "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"};
  static const std::vector<std::string> real = {"oeq", "one", "olt", "ole",
                                                "ogt", "oge", "ueq", "une",
                                                "ult", "ule", "ugt", "uge"};
  static const std::vector<std::string> complex = {"eq", "neq"};
  if (isComplex(element))
    return complex;
  return isFloat(element) ? real : integer;
}

Number compare(const std::string &predicate, Element element, Number a,
               Number b) {
  if (isComplex(element))
    return makeInteger(I1, (a.real == b.real && a.imaginary == b.imaginary) ==
                               (predicate == "eq"));
  bool startsWithU = predicate.starts_with('u');
  std::partial_ordering order = a.integer <=> b.integer;
  if (isFloat(element))
    order = roundToStorage(element, a.real) <=> roundToStorage(element, b.real);
  else if (startsWithU)
    order = toUnsigned(element, a) <=> toUnsigned(element, b);

  auto isAny = [&](auto... endings) {
    return (predicate.ends_with(endings) || ...);
  };
  bool holds = startsWithU;
  if (order < 0)
    holds = isAny("lt", "le", "ne");
  else if (order > 0)
    holds = isAny("gt", "ge", "ne");
  else if (order == 0)
    holds = isAny("eq", "le", "ge");
  return makeInteger(I1, holds);
}

std::string getCastName(Element from, Element to, Signedness signedness) {
  bool isSigned = signedness == Signedness::Signed;
  bool widens = widthOf(from) < widthOf(to);
  if (signedness == Signedness::Bits)
    return "arith.bitcast";
  if (isFloat(from) && isFloat(to))
    return widens ? "arith.extf" : "arith.truncf";
  if (isFloat(from))
    return isSigned ? "arith.fptosi" : "arith.fptoui";
  if (isFloat(to))
    return isSigned ? "arith.sitofp" : "arith.uitofp";
  if (from == Index || to == Index)
    return isSigned ? "arith.index_cast" : "arith.index_castui";
  if (!widens)
    return "arith.trunci";
  return isSigned ? "arith.extsi" : "arith.extui";
}

static Number saturate(Element to, bool isSigned, double real) {
  long double limit = std::ldexp(1.0L, widthOf(to) - isSigned);
  long double within = std::clamp<long double>(
      std::isnan(real) ? 0 : real, isSigned ? -limit : 0, limit - 1);
  return makeInteger(to, static_cast<uint64_t>(static_cast<Wide>(within)));
}

Number cast(Element from, Element to, Signedness signedness, Number number) {
  bool isSigned = signedness == Signedness::Signed;
  Number result;
  if (signedness == Signedness::Bits) {
    result = makeInteger(to, toBits(from, number));
  } else if (isFloat(from) && isFloat(to)) {
    result.real = roundToStorage(to, number.real);
  } else if (isFloat(from)) {
    result = saturate(to, isSigned, roundToStorage(from, number.real));
  } else {
    Wide whole = isSigned ? Wide{number.integer} : toUnsigned(from, number);
    if (!isFloat(to))
      result = makeInteger(to, static_cast<uint64_t>(whole));
    else
      result.real = roundToStorage(to, static_cast<long double>(whole));
  }
  return result;
}

} // namespace warpfold::test
