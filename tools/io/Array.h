// A dense array in host memory.

#ifndef WARPFOLD_TOOLS_IO_ARRAY_H
#define WARPFOLD_TOOLS_IO_ARRAY_H

#include "io/ElementType.h"

#include <vector>

namespace warpfold::io {

struct Array {
  /// Throws if the array would not fit in memory.
  static Array zeros(ElementType type, std::vector<int64_t> shape);

  int64_t size() const { return bytes.size() / sizeOf(type); }

  void set(int64_t index, double value) {
    store(type, value, &bytes[index * sizeOf(type)]);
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
