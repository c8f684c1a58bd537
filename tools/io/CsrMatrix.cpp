// Builds compressed rows with a counting sort.

#include "io/CsrMatrix.h"

#include "io/HugePages.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace warpfold::io {

CsrMatrix::CsrMatrix(int64_t rows, int64_t columns,
                     std::span<const Triplet> triplets, Symmetry symmetry,
                     const Merge &merge)
    : columnCount(columns) {
  reserveHugePages(offsets, rows + 1);
  offsets.resize(rows + 1);
  forEachEntry(triplets, symmetry,
               [&](const Triplet &entry) { ++offsets[entry.row + 1]; });
  size_t count = std::reduce(offsets.begin(), offsets.end());
  reserveHugePages(entries, count);
  entries.resize(count);

  std::exclusive_scan(offsets.begin(), offsets.end(), offsets.begin(),
                      int64_t{0});
  fillRows(triplets, symmetry);
  sortAndMergeRows(merge);
}

void CsrMatrix::addImaginary(const CsrMatrix &parts) {
  imaginary.resize(parts.entries.size());
  std::ranges::transform(parts.entries, imaginary.begin(), &Entry::value);
}

/// The offset of each row's end starts at the row's start, and filling the row
/// brings it into place.
void CsrMatrix::fillRows(std::span<const Triplet> triplets, Symmetry symmetry) {
  // A batch waits for its scattered slots together instead of in turn.
  constexpr size_t batchSize = 64;
  while (!triplets.empty()) {
    auto batch = triplets.first(std::min(batchSize, triplets.size()));
    forEachEntry(batch, symmetry, [&](const Triplet &entry) {
      __builtin_prefetch(&entries[offsets[entry.row + 1]]);
    });
    forEachEntry(batch, symmetry, [&](const Triplet &entry) {
      entries[offsets[entry.row + 1]++] = {entry.column, entry.value};
    });
    triplets = triplets.subspan(batch.size());
  }
}

void CsrMatrix::sortAndMergeRows(const Merge &merge) {
  auto order = [](const Entry &entry) {
    return std::pair(entry.column, std::bit_cast<uint64_t>(entry.value));
  };
  auto kept = entries.begin(), next = kept;
  for (int64_t row = 0; row < rows(); ++row) {
    auto end = entries.begin() + offsets[row + 1];
    // Most files list their entries by rows or by columns.
    if (!std::ranges::is_sorted(next, end, {}, order))
      std::ranges::sort(next, end, {}, order);
    while (next != end) {
      auto first = next++;
      while (next != end && next->column == first->column && merge)
        ++next;
      *kept++ = {first->column,
                 next - first == 1 ? first->value : merge(row, {first, next})};
    }
    offsets[row + 1] = kept - entries.begin();
  }
  entries.erase(kept, entries.end());
}

} // namespace warpfold::io
