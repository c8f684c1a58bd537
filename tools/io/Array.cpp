// Sizes and allocates dense arrays.

#include "io/Array.h"

#include "io/Error.h"
#include "io/HostMemory.h"
#include "io/HugePages.h"

#include <algorithm>
#include <utility>

namespace warpfold::io {

Array Array::zeros(ElementType type, std::vector<int64_t> shape) {
  double size = sizeInBytes(shape, sizeOf(type));
  if (!fitsInMemory(size))
    throw Error("an array of ", size, " bytes does not fit in memory");
  Array array{type, std::move(shape), {}};
  reserveHugePages(array.bytes, static_cast<size_t>(size));
  array.bytes.resize(static_cast<size_t>(size));
  return array;
}

double sizeInBytes(const std::vector<int64_t> &shape, size_t elementSize) {
  if (std::ranges::count(shape, 0) > 0)
    return 0;
  auto size = static_cast<double>(elementSize);
  for (int64_t extent : shape)
    size *= static_cast<double>(extent);
  return size;
}

} // namespace warpfold::io
