// Builds compressed rows with a counting sort.

#include "io/CsrMatrix.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

namespace warpfold::io {

CsrMatrix::CsrMatrix(int64_t rows, int64_t columns,
                     std::span<const Triplet> triplets)
    : columnCount(columns), offsets(rows + 1), entries(triplets.size()) {
  // Each offset starts at its row's end, and filling the row backwards brings
  // it to the row's start.
  for (const Triplet &triplet : triplets)
    ++offsets[triplet.row];
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  for (const Triplet &triplet : triplets)
    entries[--offsets[triplet.row]] = {triplet.column, triplet.value};

  auto order = [](const Entry &entry) {
    return std::pair(entry.column, std::bit_cast<uint64_t>(entry.value));
  };
  for (int64_t row = 0; row < rows; ++row)
    std::ranges::sort(entries.begin() + offsets[row],
                      entries.begin() + offsets[row + 1], {}, order);
}

} // namespace warpfold::io
