// Every encoding comes from one sweep over the lanes' sorted columns. A step
// takes the next entry of each lane that is within reach of the least one. The
// wide encoding reaches any column and the narrow one 16 bits. A pattern
// reaches only equals, after each lane has subtracted a reference column.

#include "matrices/packing/TileEncoder.h"

#include <bit>

namespace warpfold::runtime {

using format::packed::narrowPadding;
using format::packed::wordsPerQuad;

static int64_t reachOf(TileEncoder::Encoding encoding) {
  switch (encoding) {
  case TileEncoder::Encoding::Wide:
  case TileEncoder::Encoding::Hot:
    return INT32_MAX;
  case TileEncoder::Encoding::Narrow:
    return narrowPadding - 1;
  case TileEncoder::Encoding::Pattern:
    return 0;
  }
  __builtin_unreachable();
}

void TileEncoder::load() {
  entries.resize(int64_t{tile.rowCount} * tile.longest);
  laneEntries.fill({});
  for (int32_t index = 0, first = 0; index < tile.rowCount; ++index) {
    int32_t row = tile.row(index);
    int64_t begin = structure.offsets[row] + tile.skipped;
    int32_t count =
        std::min<int64_t>(structure.offsets[row + 1] - begin, tile.longest);
    std::span own = std::span(entries).subspan(first, count);
    IndexArray columns = structure.columns;
    for (int32_t position = 0; position < count; ++position)
      own[position] = {static_cast<int32_t>(columns[begin + position]),
                       position};
    if (!std::ranges::is_sorted(own, {}, &Entry::column))
      std::ranges::sort(own, {}, [](Entry entry) {
        return int64_t{entry.column} << 32 | entry.position;
      });
    for (int32_t member = 0; member < tile.team; ++member)
      laneEntries[index * tile.team + member] = {row, first + member,
                                                 first + count};
    first += count;
  }
}

int64_t TileEncoder::countWords(Encoding encoding, int64_t steps) const {
  int64_t list = tile.list ? lanes : 0;
  switch (encoding) {
  case Encoding::Wide:
  case Encoding::Hot:
    return list + steps * lanes;
  case Encoding::Narrow:
    return list + roundUp(steps, wordsPerQuad) + steps * lanes / 2;
  case Encoding::Pattern:
    return list + lanes + roundUp(2 * steps, wordsPerQuad);
  }
  __builtin_unreachable();
}

int64_t TileEncoder::countBytes(Encoding encoding, int64_t steps) const {
  return countWords(encoding, steps) * int64_t{sizeof(int32_t)} +
         steps * lanes * valueBytes;
}

/// Finds the steps of `trial`. Gives up once there must be over `maxSteps`.
bool TileEncoder::sweep(int64_t reach, int64_t maxSteps) {
  // No column less a reference is as great.
  constexpr int32_t exhausted = INT32_MAX;
  PerLane<int32_t> next, heads;
  auto advance = [&](int64_t lane, int32_t to) {
    next[lane] = to;
    heads[lane] = to < laneEntries[lane].end
                      ? entries[to].column - trial.references[lane]
                      : exhausted;
  };
  for (int64_t lane = 0; lane < lanes; ++lane)
    advance(lane, laneEntries[lane].first);

  trial.steps.clear();
  while (true) {
    int32_t base = exhausted, backlog = 0;
    for (int64_t lane = 0; lane < lanes; ++lane) {
      base = std::min(base, heads[lane]);
      backlog = std::max(backlog, laneEntries[lane].end - next[lane]);
    }
    if (base == exhausted)
      return true;
    if (backlog > (maxSteps - std::ssize(trial.steps)) * tile.team)
      return false;
    int32_t farthest = std::min<int64_t>(base + reach, exhausted - 1);
    uint32_t mask = 0;
    for (int64_t lane = 0; lane < lanes; ++lane)
      if (heads[lane] <= farthest) {
        mask |= uint32_t{1} << lane;
        advance(lane, next[lane] + tile.team);
      }
    trial.steps.push_back({base, mask});
  }
}

/// Makes `encoding` the best if it stays below the limit.
void TileEncoder::attempt(Encoding encoding, auto referenceOf) {
  int64_t maxSteps = tile.steps() - 1;
  while (countBytes(encoding, maxSteps + 1) < byteLimit)
    maxSteps += 1;
  if (maxSteps < tile.steps() || !allowed[static_cast<size_t>(encoding)])
    return;
  trial.encoding = encoding;
  for (int64_t lane = 0; lane < lanes; ++lane) {
    const Lane &own = laneEntries[lane];
    trial.references[lane] = own.first < own.end ? referenceOf(own) : own.row;
  }
  if (!sweep(reachOf(encoding), maxSteps))
    return;
  std::swap(best, trial);
  byteLimit = countBytes(encoding, steps());
}

void TileEncoder::encode(const TileShare &share) {
  tile = share;
  load();
  auto zero = [](const Lane &) { return 0; };
  auto diagonal = [](const Lane &lane) { return lane.row; };
  auto firstColumn = [&](const Lane &lane) {
    return entries[lane.first].column;
  };
  auto lastColumn = [&](const Lane &lane) {
    return entries[lane.end - 1 - (lane.end - 1 - lane.first) % tile.team]
        .column;
  };

  // The likely winners go first, so that the others need no sweep.
  byteLimit = countBytes(Encoding::Wide, tile.steps()) + 1;
  if (!hot.columns.empty())
    return attempt(Encoding::Hot, zero);
  attempt(Encoding::Pattern, diagonal);
  attempt(Encoding::Pattern, firstColumn);
  attempt(Encoding::Pattern, lastColumn);
  attempt(Encoding::Narrow, zero);
  attempt(Encoding::Wide, zero);
}

/// Calls `visit(step, lane, entry)`.
void TileEncoder::forEachEntry(auto visit) const {
  PerLane<int32_t> next;
  std::ranges::transform(laneEntries, next.begin(), &Lane::first);
  for (int64_t step = 0; step < steps(); ++step)
    for (uint32_t rest = best.steps[step].mask; rest != 0; rest &= rest - 1) {
      int lane = std::countr_zero(rest);
      visit(step, lane, entries[next[lane]]);
      next[lane] += tile.team;
    }
}

void TileEncoder::appendIndices(Words &words) const {
  size_t end = words.size() + wordCount();
  if (tile.list)
    for (const Lane &lane : laneEntries)
      words.push_back(lane.row);
  size_t start = words.size();

  switch (encoding()) {
  case Encoding::Wide:
  case Encoding::Hot:
    words.resize(end, format::padding);
    forEachEntry([&](int64_t step, int lane, Entry entry) {
      words[start + step * lanes + lane] = hot.encode(entry.column);
    });
    break;
  case Encoding::Narrow: {
    for (Step step : best.steps)
      words.push_back(step.base);
    start += roundUp(steps(), wordsPerQuad);
    words.resize(start);
    words.resize(end,
                 static_cast<int32_t>(narrowPadding << 16 | narrowPadding));
    auto *halves = reinterpret_cast<std::byte *>(words.data() + start);
    forEachEntry([&](int64_t step, int lane, Entry entry) {
      uint16_t half = entry.column - best.steps[step].base;
      memcpy(halves + (step * lanes + lane) * sizeof half, &half, sizeof half);
    });
    break;
  }
  case Encoding::Pattern:
    for (int64_t lane = 0; lane < lanes; ++lane)
      words.push_back(best.references[lane] - laneEntries[lane].row);
    for (Step step : best.steps)
      words.insert(words.end(), {step.base, static_cast<int32_t>(step.mask)});
    words.resize(end);
    break;
  }
}

void TileEncoder::appendSources(std::vector<int64_t> &sources) const {
  PerLane<int64_t> begins{};
  for (int32_t lane = 0; lane < tile.rowCount * tile.team; ++lane)
    begins[lane] = structure.offsets[laneEntries[lane].row] + tile.skipped;
  size_t start = sources.size();
  sources.resize(start + steps() * lanes, -1);
  forEachEntry([&](int64_t step, int lane, Entry entry) {
    sources[start + step * lanes + lane] =
        structure.source(begins[lane] + entry.position);
  });
}

} // namespace warpfold::runtime
