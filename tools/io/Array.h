// A dense array in host memory.

#ifndef WARPFOLD_TOOLS_IO_ARRAY_H
#define WARPFOLD_TOOLS_IO_ARRAY_H

#include "io/ElementType.h"

#include <complex>
#include <vector>

namespace warpfold::io {

struct Array {
  /// Throws if the array would not fit in memory.
  static Array zeros(ElementType type, std::vector<int64_t> shape);

  int64_t size() const { return bytes.size() / sizeOf(type); }

  /// Only a complex array takes the imaginary part.
  void set(int64_t index, std::complex<double> value) {
    ElementType part = partOf(type);
    std::byte *element = &bytes[index * sizeOf(type)];
    store(part, value.real(), element);
    if (isComplex(type))
      store(part, value.imag(), element + sizeOf(part));
  }

  bool operator==(const Array &) const = default;

  ElementType type;
  /// Empty for a scalar.
  std::vector<int64_t> shape;
  /// The elements: row-major, little-endian.
  std::vector<std::byte> bytes;
};

/// The product of `shape` and `elementSize`, as a double so that absurd extents
/// cannot wrap around to a plausible size.
double sizeInBytes(const std::vector<int64_t> &shape, size_t elementSize);

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_ARRAY_H
