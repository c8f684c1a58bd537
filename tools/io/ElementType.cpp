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

int biasOf(const format::ElementType &real) {
  return (1 << (8 * real.bytes - 2 - real.fractionBits)) - 1;
}

/// The finite values that `type` takes lie strictly between these. For a float
/// they are half an ulp past its greatest value.
std::pair<double, double> boundsOf(const format::ElementType &type) {
  if (type.kind == format::ElementKind::Bool)
    return {-1, 2};
  if (type.isFloat()) {
    double bound =
        std::ldexp(2 - std::ldexp(1.0, -type.fractionBits - 1), biasOf(type));
    return {-bound, bound};
  }
  double bound = std::ldexp(1.0, std::min(8 * int(type.bytes) - 1,
                                          std::numeric_limits<double>::digits));
  // A double has no -2^53 - 1, so there the bound rounds to -2^53.
  return {-bound - 1, bound};
}

/// The bits of the nearest 16-bit float. Going through `float` would round
/// twice.
uint64_t roundTo16Bits(double value, const format::ElementType &type) {
  int fractionBits = type.fractionBits, bias = biasOf(type);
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
  case ElementType::BF16:
    return roundTo16Bits(value, traitsOf(type));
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

size_t sizeOf(ElementType type) { return traitsOf(type).bytes; }

bool canHold(ElementType type, double value) {
  // Each element of a file comes by here.
  static const auto bounds = [] {
    std::array<std::pair<double, double>, format::elementTypes.size()> all;
    std::ranges::transform(format::elementTypes, all.begin(), boundsOf);
    return all;
  }();
  auto [below, above] = bounds[&traitsOf(type) - format::elementTypes.data()];
  bool inRange = below < value && value < above;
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
