// Parses and prints the scalars of every element type.

#include "Numbers.h"

#include "io/Error.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

#include <array>
#include <bit>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <optional>

namespace warpfold {
namespace {

using io::ElementType;

unsigned bitWidthOf(ElementType type) { return 8 * io::sizeOf(type); }

uint64_t parseInteger(const std::string &text, ElementType type) {
  int64_t least = type == ElementType::I1 ? 0 : llvm::minIntN(bitWidthOf(type));
  int64_t most = type == ElementType::I1 ? 1 : llvm::maxIntN(bitWidthOf(type));
  llvm::StringRef digits = text;
  digits.consume_front("+");
  int64_t value = 0;
  if (!llvm::to_integer(digits, value, 10) || value < least || value > most)
    throw io::Error("expected an integer from ", least, " to ", most, " (",
                    type, "), found ", io::quote(text));
  return value & llvm::maxUIntN(bitWidthOf(type));
}

uint64_t roundToBits(double value, ElementType type) {
  uint64_t bits = 0;
  io::store(type, value, reinterpret_cast<std::byte *>(&bits));
  return bits;
}

uint64_t parseFloat(const std::string &text, ElementType type) {
  errno = 0;
  // By way of a double, 7.038531e-26 would round to the wrong f32.
  double value = type == ElementType::F32 ? std::strtof(text.c_str(), nullptr)
                                          : std::strtod(text.c_str(), nullptr);
  bool overflowed = errno == ERANGE && std::isinf(value);
  if (overflowed || !io::canHold(type, value))
    throw io::Error(io::quote(text), " does not fit ", type);
  return roundToBits(value, type);
}

template <typename... Format>
std::string toChars(Format... valueAndFormat) {
  std::array<char, 32> text;
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(),
                                     valueAndFormat...)
                           .ptr};
}

/// Uses an exponent where Python does.
template <typename Float>
std::string printFloat(Float value) {
  if (std::isnan(value))
    return "nan";
  Float magnitude = std::abs(value);
  bool isPlain =
      magnitude == 0 || (magnitude >= Float(1e-4) && magnitude < Float(1e16));
  return toChars(value, isPlain ? std::chars_format::fixed
                                : std::chars_format::scientific);
}

/// The library has no shortest form for 16-bit floats, so this searches it.
std::string printNarrowFloat(uint64_t bits, ElementType type) {
  const llvm::fltSemantics &semantics = type == ElementType::F16
                                            ? llvm::APFloat::IEEEhalf()
                                            : llvm::APFloat::BFloat();
  double value =
      llvm::APFloat(semantics, llvm::APInt(16, bits)).convertToDouble();
  // Rounding an integer would only turn its last digits into zeros.
  if (std::isnan(value) ||
      (value == std::trunc(value) && std::abs(value) < 1e16))
    return printFloat(value);
  for (int digits = 1;; ++digits) {
    std::string text = toChars(value, std::chars_format::general, digits);
    double rounded = std::strtod(text.c_str(), nullptr);
    if (io::canHold(type, rounded) && roundToBits(rounded, type) == bits)
      return printFloat(rounded);
  }
}

bool isReal(const std::string &text) {
  double value = 0;
  return !text.empty() && llvm::to_float(text, value);
}

using Parts = std::array<std::string, 2>;

/// Of "1.5", "2j", "(1e-3-2j)" or "1.0 + 2.0i", as Python and MATLAB print
/// them.
std::optional<Parts> splitParts(llvm::StringRef text) {
  if (text.starts_with("(") && text.ends_with(")"))
    text = text.drop_front().drop_back();
  if (isReal(text.str()))
    return Parts{text.str(), "0"};
  if (!text.consume_back("j") && !text.consume_back("i"))
    return std::nullopt;
  if (isReal(text.str()))
    return Parts{"0", text.str()};
  for (size_t sign = 1; sign < text.size(); ++sign)
    if (text[sign] == '+' || text[sign] == '-')
      if (Parts parts{text.take_front(sign).rtrim().str(),
                      text[sign] + text.drop_front(sign + 1).ltrim().str()};
          llvm::all_of(parts, isReal))
        return parts;
  return std::nullopt;
}

std::string printReal(const std::byte *element, ElementType type) {
  uint64_t bits = 0;
  std::memcpy(&bits, element, io::sizeOf(type));
  switch (type) {
  case ElementType::F16:
  case ElementType::BF16:
    return printNarrowFloat(bits, type);
  case ElementType::F32:
    return printFloat(std::bit_cast<float>(static_cast<uint32_t>(bits)));
  case ElementType::F64:
    return printFloat(std::bit_cast<double>(bits));
  default:
    return toChars(llvm::SignExtend64(bits, bitWidthOf(type)));
  }
}

} // namespace

bool isNumber(const std::string &text) { return splitParts(text).has_value(); }

io::Array parseNumber(const std::string &text, ElementType type) {
  std::optional<Parts> parts = splitParts(text);
  if (!parts)
    throw io::Error("expected a number, found ", io::quote(text));
  if (!io::isComplex(type) && !isReal(text))
    throw io::Error("expected a real number (", type, "), found ",
                    io::quote(text));
  ElementType part = io::partOf(type);
  size_t size = io::sizeOf(part);
  io::Array scalar = io::Array::zeros(type, {});
  for (size_t i = 0; i * size < scalar.bytes.size(); ++i) {
    uint64_t bits = io::isFloat(part) ? parseFloat((*parts)[i], part)
                                      : parseInteger((*parts)[i], part);
    std::memcpy(&scalar.bytes[i * size], &bits, size);
  }
  return scalar;
}

std::string printNumber(const std::byte *element, ElementType type) {
  ElementType part = io::partOf(type);
  std::string real = printReal(element, part);
  if (!io::isComplex(type))
    return real;
  std::string imaginary = printReal(element + io::sizeOf(part), part);
  return real + (imaginary.starts_with('-') ? "" : "+") + imaginary + "j";
}

} // namespace warpfold
