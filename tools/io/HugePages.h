// Room for the hundreds of megabytes that a large file turns into.

#ifndef WARPFOLD_TOOLS_IO_HUGEPAGES_H
#define WARPFOLD_TOOLS_IO_HUGEPAGES_H

#include <sys/mman.h>

#include <cstddef>
#include <memory>

namespace warpfold::io {

/// Reserves `count` elements of a vector or a string, in huge pages where the
/// system grants them. Faulting in small pages takes as long as parsing does.
void reserveHugePages(auto &container, size_t count) {
  constexpr size_t hugePage = 1 << 21;
  container.reserve(count);
  void *start = container.data();
  size_t bytes = count * sizeof(container[0]);
  if (std::align(hugePage, hugePage, start, bytes))
    madvise(start, bytes - bytes % hugePage, MADV_HUGEPAGE);
}

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_HUGEPAGES_H
