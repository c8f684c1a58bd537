// Ranks the columns by a sample of the entries.

#include "matrices/packing/HotColumns.h"

#include "format/MatrixLayouts.h"

#include <algorithm>
#include <numeric>
#include <random>

namespace warpfold::runtime {

/// With fewer, the blocks would gather about as much to fill their caches as
/// these save.
static constexpr int64_t leastEntries = 1 << 22;
/// A shorter `x` mostly stays in the L1 cache.
static constexpr int64_t leastColumns = 1 << 17;
static constexpr int64_t samples = 1 << 21;
/// The hot columns hold at least one in so many entries.
static constexpr int64_t leastShare = 4;

HotColumns HotColumns::of(const Structure &structure, int64_t valueBytes) {
  if (structure.entryCount < leastEntries ||
      structure.columnCount < leastColumns ||
      structure.columnCount > structure.entryCount)
    return {};

  // One from each stretch of the entries, since a fixed stride could fall in
  // step with the rows.
  std::vector<int32_t> counts(structure.columnCount);
  // NOLINTNEXTLINE(bugprone-random-generator-seed): packing is deterministic
  std::minstd_rand random;
  int64_t stretch = structure.entryCount / samples;
  for (int64_t sample = 0; sample < samples; ++sample)
    ++counts[structure.columns[sample * structure.entryCount / samples +
                               static_cast<int64_t>(random()) % stretch]];

  std::vector<int32_t> all(counts.size());
  std::iota(all.begin(), all.end(), 0);
  int64_t mostHot = format::packed::countHot(valueBytes);
  HotColumns hot{std::vector<int32_t>(mostHot), {}};
  std::ranges::partial_sort_copy(all, hot.columns, [&](int32_t a, int32_t b) {
    return counts[a] != counts[b] ? counts[a] > counts[b] : a < b;
  });
  int64_t held = 0;
  for (int32_t column : hot.columns)
    held += counts[column];
  if (held * leastShare < samples)
    return {};

  std::ranges::sort(hot.columns);
  hot.words = std::move(all);
  for (int32_t number = 0; number < mostHot; ++number)
    hot.words[hot.columns[number]] = format::packed::firstHot - number;
  return hot;
}

} // namespace warpfold::runtime
