#include "Number.h"

#include "io/ElementType.h"

#include <cmath>
#include <sstream>

namespace warpfold::test {

wf_type storageOf(Element element) {
  constexpr wf_type types[] = {WF_I1,  WF_I8,  WF_I16,         WF_I32,
                               WF_I64, WF_I64, WF_F16,         WF_BF16,
                               WF_F32, WF_F64, WF_COMPLEX_F32, WF_COMPLEX_F64};
  return types[element];
}

Element partOf(Element element) {
  if (!isComplex(element))
    return element;
  return element == ComplexF32 ? F32 : F64;
}

int widthOf(Element element) {
  constexpr int widths[] = {1, 8, 16, 32, 64, 64, 16, 16, 32, 64};
  return widths[partOf(element)];
}

std::string nameOf(Element element) {
  return element == Index ? "index" : wf_type_name(storageOf(element));
}

Number makeInteger(Element element, uint64_t bits) {
  int unused = 64 - widthOf(element);
  return {.integer = static_cast<int64_t>(bits << unused) >> unused};
}

Number makeReal(Element element, double real) {
  return {.real = partOf(element) == F64 ? real : static_cast<float>(real)};
}

Number makeComplex(Element element, double real, double imaginary) {
  return {.real = makeReal(element, real).real,
          .imaginary = makeReal(element, imaginary).real};
}

Number makeNumber(Element element, int64_t whole) {
  return isInteger(element) ? makeInteger(element, whole)
                            : makeReal(element, static_cast<double>(whole));
}

uint64_t toUnsigned(Element element, Number number) {
  return number.integer & (~uint64_t{0} >> (64 - widthOf(element)));
}

double roundToStorage(Element element, long double real) {
  if (element == F64)
    return static_cast<double>(real);
  if (!isHalf(element) || !std::isfinite(real) || real == 0)
    return static_cast<float>(real);
  int fractionBits = element == F16 ? 10 : 7;
  int maxExponent = element == F16 ? 15 : 127;
  int lastPlace = std::max(std::ilogb(real), 1 - maxExponent) - fractionBits;
  auto rounded = static_cast<double>(
      std::ldexp(std::nearbyint(std::ldexp(real, -lastPlace)), lastPlace));
  return std::ilogb(rounded) > maxExponent ? rounded * INFINITY : rounded;
}

Elements toParts(Element element, const Elements &numbers) {
  if (!isComplex(element))
    return numbers;
  Elements parts;
  for (Number number : numbers)
    for (double part : {number.real, number.imaginary})
      parts.push_back({.real = part});
  return parts;
}

uint64_t toBits(Element element, Number number) {
  if (!isFloat(element))
    return toUnsigned(element, number);
  uint64_t bits = 0;
  io::store(io::ElementType(storageOf(element)),
            roundToStorage(element, number.real),
            reinterpret_cast<std::byte *>(&bits));
  return bits;
}

bool isNaN(Element element, uint64_t bits) {
  uint64_t sign = uint64_t{1} << (widthOf(element) - 1);
  return isFloat(element) &&
         (bits & ~sign) > toBits(element, {.real = INFINITY});
}

std::string toDigits(Element element, Number number) {
  std::ostringstream text;
  if (isComplex(element))
    text << '(' << toDigits(partOf(element), number) << ", "
         << toDigits(partOf(element), {.real = number.imaginary}) << ')';
  else if (isInteger(element))
    text << number.integer;
  else if (std::isfinite(number.real))
    text << std::showpoint << number.real;
  else
    text << "0x" << std::hex << toBits(element, number);
  return text.str();
}

std::string toLiteral(Element element, Number number) {
  if (!isComplex(element))
    return toDigits(element, number) + " : " + nameOf(element);
  Element part = partOf(element);
  return "#complex.number<:" + nameOf(part) + " " + toDigits(part, number) +
         ", " + toDigits(part, {.real = number.imaginary}) + ">";
}

} // namespace warpfold::test
