// Arguments and results on the host.

#ifndef WARPFOLD_TEST_EXECUTION_DATA_H
#define WARPFOLD_TEST_EXECUTION_DATA_H

#include "warpfold/warpfold.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <limits>
#include <numeric>
#include <optional>
#include <random>
#include <stdexcept>
#include <variant>
#include <vector>

namespace warpfold::test {

using Shape = std::vector<int64_t>;

inline constexpr float inf = std::numeric_limits<float>::infinity();
inline constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// An `i1` is a uint8_t here, and a 16-bit float its uint16_t bits. The only
/// class is std::complex.
template <typename T>
constexpr wf_type typeOf() {
  if constexpr (std::is_floating_point_v<T>)
    return sizeof(T) == 4 ? WF_F32 : WF_F64;
  else if constexpr (std::is_class_v<T>)
    return sizeof(T) == 8 ? WF_COMPLEX_F32 : WF_COMPLEX_F64;
  else if constexpr (std::is_unsigned_v<T> && sizeof(T) <= 2)
    return sizeof(T) == 1 ? WF_I1 : WF_F16;
  else if constexpr (sizeof(T) <= 2)
    return sizeof(T) == 1 ? WF_I8 : WF_I16;
  else
    return sizeof(T) == 4 ? WF_I32 : WF_I64;
}

inline int64_t countOf(const Shape &shape) {
  return std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
}

/// A tensor, or with no axes a scalar in device memory.
struct Array {
  Array(wf_type type, Shape shape)
      : type(type), shape(std::move(shape)),
        bytes(countOf(this->shape) * wf_type_size(type)) {}

  template <typename T>
  Array(const std::vector<T> &elements, Shape shape, wf_type type = typeOf<T>())
      : Array(type, std::move(shape)) {
    std::copy_n(reinterpret_cast<const char *>(elements.data()), bytes.size(),
                bytes.data());
  }

  template <typename T>
  Array(const std::vector<T> &elements)
      : Array(elements, {std::ssize(elements)}) {}

  template <typename T>
  std::vector<T> as() const {
    if (sizeof(T) != wf_type_size(type))
      throw std::logic_error("the elements have another size");
    std::vector<T> elements(countOf(shape));
    std::ranges::copy(bytes, reinterpret_cast<char *>(elements.data()));
    return elements;
  }

  template <typename T>
  T scalar() const {
    return as<T>().at(0);
  }

  uint64_t getBits(int64_t position) const {
    uint64_t bits = 0;
    size_t size = wf_type_size(type);
    std::memcpy(&bits, &bytes[position * size], size);
    return bits;
  }

  void setBits(int64_t position, uint64_t bits) {
    size_t size = wf_type_size(type);
    std::memcpy(&bytes[position * size], &bits, size);
  }

  wf_type type;
  Shape shape;
  std::vector<char> bytes;
};

struct Ell {
  int64_t rows, columns, width;
  Array columnIndices, values;
};

struct Csr {
  int64_t rows, columns;
  Array offsets, columnIndices, values;
};

struct Sell {
  int64_t rows, columns, height;
  Array offsets, columnIndices, values;
};

struct Packed {
  Csr source;
  bool transpose = false;
  /// What the matrix is refreshed with once it is packed.
  std::optional<Array> newValues = std::nullopt;
};

/// A wf_value is an immediate.
using Argument = std::variant<Array, Ell, Csr, Sell, Packed, wf_value>;

template <typename T>
wf_value immediate(T number) {
  uint64_t bits = 0;
  memcpy(&bits, &number, sizeof number);
  return wf_immediate(typeOf<T>(), bits);
}

/// Floats are uniform in (-1, 1), and integers take any value.
template <typename T>
std::vector<T> randomVector(int64_t length, unsigned seed = 1) {
  std::mt19937_64 engine(seed);
  std::vector<T> elements(length);
  for (T &element : elements)
    if constexpr (std::is_floating_point_v<T>)
      element = std::uniform_real_distribution<T>(-1, 1)(engine);
    else
      element = static_cast<T>(engine());
  return elements;
}

/// Whole numbers from -8 to 8, but not 0. Sums of these are exact, so a single
/// lost or doubled element shows.
template <typename T>
std::vector<T> smallNumbers(int64_t length, unsigned seed = 1) {
  std::vector<T> elements;
  for (uint32_t bits : randomVector<uint32_t>(length, seed))
    elements.push_back(static_cast<T>((bits & 1 ? -1 : 1) *
                                      static_cast<int>(1 + bits / 2 % 8)));
  return elements;
}

/// A sum in higher precision.
class ExactSum {
public:
  void add(long double term) {
    value += term;
    magnitude += std::abs(term);
  }

  double get() const { return static_cast<double>(value); }

  /// A sum in T errs by at most one rounding of its magnitude for each addition
  /// on the longest path. Trees keep that under 64 at the sizes tested.
  template <typename T>
  double tolerance() const {
    return 32 * std::numeric_limits<T>::epsilon() *
           static_cast<double>(magnitude);
  }

private:
  long double value = 0, magnitude = 0;
};

} // namespace warpfold::test

#endif // WARPFOLD_TEST_EXECUTION_DATA_H
