// Transposes by a counting sort. Each thread reads all entries and keeps those
// in its range of columns, which needs no atomics and leaves rows sorted.

#include "matrices/packing/Structure.h"

#include "support/Parallel.h"

#include <algorithm>
#include <numeric>

#include <sys/mman.h>

namespace warpfold::runtime {

/// With fewer entries a thread does not pay.
static constexpr int64_t entriesPerPart = 1 << 16;

/// Threads fault their pages in as they write them, and huge pages make that
/// and the scattered writes cheap.
void *Structure::allocateBytes(size_t bytes) {
  bytes = std::max<size_t>(bytes, 1);
  void *data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED)
    throw std::bad_alloc();
  std::shared_ptr<void> mapping(data, [=](void *) { munmap(data, bytes); });
  madvise(data, bytes, MADV_HUGEPAGE);
  allocations.push_back(std::move(mapping));
  return data;
}

/// With one comparison, since two would be hard to predict.
static bool isWithin(int64_t column, int64_t first, int64_t end) {
  return static_cast<uint64_t>(column - first) <
         static_cast<uint64_t>(end - first);
}

Structure Structure::of(const wf_csr &csr) {
  return {csr.rows,
          csr.columns,
          csr.entries,
          {csr.row_offsets.data, csr.index_type},
          {csr.column_indices.data, csr.index_type}};
}

Structure Structure::transposed() const {
  Structure result{columnCount, rowCount, entryCount, {}, {}};
  auto *starts = result.allocateZeros<int64_t>(columnCount + 2);
  auto *rows = result.allocateZeros<int32_t>(entryCount);
  auto *origins = result.allocateZeros<int64_t>(entryCount);
  result.offsets = {starts, WF_I64};
  result.columns = {rows, WF_I32};
  result.sources = origins;

  // Where each column's next entry goes: in the end, the offset after it.
  int64_t *next = starts + 1;
  int64_t parts = std::min(countWorkers(), entryCount / entriesPerPart + 1);
  parallelFor(parts, [&](int64_t part) {
    int64_t first = columnCount * part / parts;
    int64_t end = columnCount * (part + 1) / parts;
    IndexArray keys = columns;
    for (int64_t entry = 0, last = entryCount; entry < last; ++entry)
      if (isWithin(keys[entry], first, end))
        next[keys[entry] + 1] += 1;
  });
  std::partial_sum(next, next + columnCount + 1, next);

  // Now the ranges can have equal numbers of entries.
  std::vector<int64_t> bounds(parts + 1, columnCount);
  for (int64_t part = 0; part < parts; ++part)
    bounds[part] =
        std::lower_bound(next, next + columnCount, entryCount / parts * part) -
        next;
  parallelFor(parts, [&](int64_t part) {
    int64_t first = bounds[part], end = bounds[part + 1], entry = 0;
    IndexArray keys = columns;
    for (int32_t row = 0; row < rowCount; ++row)
      for (int64_t last = offsets[row + 1]; entry < last; ++entry)
        if (isWithin(keys[entry], first, end)) {
          int64_t place = next[keys[entry]]++;
          rows[place] = row;
          origins[place] = source(entry);
        }
  });
  return result;
}

} // namespace warpfold::runtime
