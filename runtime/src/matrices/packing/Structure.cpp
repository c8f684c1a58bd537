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

/// Zeros that `owner` keeps. Threads fault their pages in as they write them,
/// and huge pages make that and the scattered writes cheap.
template <typename T>
static T *allocateZeros(Structure &owner, int64_t count) {
  size_t bytes = std::max<size_t>(count * sizeof(T), 1);
  void *data = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED)
    throw std::bad_alloc();
  std::shared_ptr<void> mapping(data, [=](void *) { munmap(data, bytes); });
  madvise(data, bytes, MADV_HUGEPAGE);
  owner.allocations.push_back(std::move(mapping));
  return static_cast<T *>(data);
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

Structure Structure::ofTranspose(const wf_csr &csr) {
  const Structure given = of(csr);
  Structure result{csr.columns, csr.rows, csr.entries, {}, {}};
  auto *offsets = allocateZeros<int64_t>(result, csr.columns + 2);
  auto *rows = allocateZeros<int32_t>(result, csr.entries);
  auto *sources = allocateZeros<int64_t>(result, csr.entries);
  result.offsets = {offsets, WF_I64};
  result.columns = {rows, WF_I32};
  result.sources = sources;

  // Where each column's next entry goes: in the end, the offset after it.
  int64_t *next = offsets + 1;
  int64_t parts = std::min(countWorkers(), csr.entries / entriesPerPart + 1);
  parallelFor(parts, [&](int64_t part) {
    int64_t first = csr.columns * part / parts;
    int64_t end = csr.columns * (part + 1) / parts;
    IndexArray columns = given.columns;
    for (int64_t entry = 0, last = csr.entries; entry < last; ++entry)
      if (isWithin(columns[entry], first, end))
        next[columns[entry] + 1] += 1;
  });
  std::partial_sum(next, next + csr.columns + 1, next);

  // Now the ranges can have equal numbers of entries.
  std::vector<int64_t> bounds(parts + 1, csr.columns);
  for (int64_t part = 0; part < parts; ++part)
    bounds[part] =
        std::lower_bound(next, next + csr.columns, csr.entries / parts * part) -
        next;
  parallelFor(parts, [&](int64_t part) {
    int64_t first = bounds[part], end = bounds[part + 1], entry = 0;
    IndexArray columns = given.columns;
    for (int32_t row = 0; row < given.rowCount; ++row)
      for (int64_t last = given.offsets[row + 1]; entry < last; ++entry)
        if (isWithin(columns[entry], first, end)) {
          int64_t place = next[columns[entry]]++;
          rows[place] = row;
          sources[place] = entry;
        }
  });
  return result;
}

} // namespace warpfold::runtime
