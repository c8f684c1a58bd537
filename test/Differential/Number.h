// The evaluator's scalars. The language fixes every bit of a result, so no
// comparison needs a tolerance.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_NUMBER_H
#define WARPFOLD_TEST_DIFFERENTIAL_NUMBER_H

#include "warpfold/warpfold.h"

#include <string>
#include <vector>

namespace warpfold::test {

enum Element {
  I1,
  I8,
  I16,
  I32,
  I64,
  Index,
  F16,
  BF16,
  F32,
  F64,
  ComplexF32,
  ComplexF64
};

inline bool isInteger(Element element) { return element < F16; }
inline bool isComplex(Element element) { return element > F64; }
inline bool isFloat(Element element) {
  return !isInteger(element) && !isComplex(element);
}
inline bool isHalf(Element element) {
  return element == F16 || element == BF16;
}
/// The type of the two parts of a complex `element`, or else `element` itself.
Element partOf(Element element);
/// Of a part.
int widthOf(Element element);
std::string nameOf(Element element);
wf_type storageOf(Element element);

struct Number {
  /// Extended with its sign, so true is -1.
  int64_t integer = 0;
  double real = 0, imaginary = 0;
};

using Elements = std::vector<Number>;

/// Wraps.
Number makeInteger(Element element, uint64_t bits);
/// Rounds as an op does, which for 16-bit floats is to f32.
Number makeReal(Element element, double real);
Number makeComplex(Element element, double real, double imaginary);
/// Any of these.
Number makeNumber(Element element, int64_t whole);

uint64_t toUnsigned(Element element, Number number);
/// A long double holds any 64-bit integer, so that too is rounded only once.
double roundToStorage(Element element, long double real);

/// Two for each complex number, and any other as it is.
Elements toParts(Element element, const Elements &numbers);
/// What memory holds for `number`, which is not complex.
uint64_t toBits(Element element, Number number);
bool isNaN(Element element, uint64_t bits);
/// As an element of a dense attribute.
std::string toDigits(Element element, Number number);
/// As an attribute, with its type.
std::string toLiteral(Element element, Number number);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_NUMBER_H
