// The range and the encoding of each element type.

#include "io/ElementType.h"

#include "io/Error.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

namespace warpfold::io {
namespace {

static_assert(std::endian::native == std::endian::little,
              "the host shares its elements with little-endian devices");

struct Traits {
  std::string_view name;
  size_t size;
  /// The finite values that the type takes lie strictly between these. For a
  /// float they are half an ulp past its greatest value.
  double below, above;
};

constexpr double infinity = std::numeric_limits<double>::infinity();

const Traits &traitsOf(ElementType type) {
  static constexpr std::array<Traits, 9> traits{{
      {"i1", 1, -1, 2},
      {"i8", 1, -0x1p7 - 1, 0x1p7},
      {"i16", 2, -0x1p15 - 1, 0x1p15},
      {"i32", 4, -0x1p31 - 1, 0x1p31},
      {"i64", 8, -0x1p53, 0x1p53},
      {"f16", 2, -0x1.ffep15, 0x1.ffep15},
      {"bf16", 2, -0x1.ffp127, 0x1.ffp127},
      {"f32", 4, -0x1.ffffffp127, 0x1.ffffffp127},
      {"f64", 8, -infinity, infinity},
  }};
  return traits[static_cast<size_t>(type) - WF_I1];
}

/// The bits of the nearest 16-bit float. Going through `float` would round
/// twice.
uint64_t roundTo16Bits(double value, int fractionBits) {
  int bias = (1 << (14 - fractionBits)) - 1;
  uint64_t sign = std::signbit(value) ? 0x8000 : 0;
  if (std::isnan(value))
    return sign | 0x7fff;
  if (std::isinf(value))
    return sign | uint64_t(2 * bias + 1) << fractionBits;

  int exponent = std::max(std::ilogb(value), 1 - bias);
  auto significand = static_cast<uint64_t>(
      std::nearbyint(std::ldexp(std::abs(value), fractionBits - exponent)));
  // A normal number's leading one carries into the exponent field.
  return sign | ((uint64_t(exponent + bias - 1) << fractionBits) + significand);
}

uint64_t encode(ElementType type, double value) {
  switch (type) {
  case ElementType::F16:
    return roundTo16Bits(value, /*fractionBits=*/10);
  case ElementType::BF16:
    return roundTo16Bits(value, /*fractionBits=*/7);
  case ElementType::F32:
    return std::bit_cast<uint32_t>(static_cast<float>(value));
  case ElementType::F64:
    return std::bit_cast<uint64_t>(value);
  default:
    return static_cast<int64_t>(value);
  }
}

} // namespace

std::ostream &operator<<(std::ostream &os, ElementType type) {
  return os << traitsOf(type).name;
}

size_t sizeOf(ElementType type) { return traitsOf(type).size; }

bool canHold(ElementType type, double value) {
  bool inRange = traitsOf(type).below < value && value < traitsOf(type).above;
  if (isFloat(type))
    return inRange || !std::isfinite(value);
  return inRange && value == std::trunc(value);
}

void store(ElementType type, double value, std::byte *element) {
  if (!canHold(type, value))
    throw Error("the value ", value, " does not fit ", type);
  uint64_t bits = encode(type, value);
  std::memcpy(element, &bits, sizeOf(type));
}

} // namespace warpfold::io
