// Finds the encoding that gives a tile the fewest bytes, and writes it out.

#ifndef WARPFOLD_RUNTIME_MATRICES_PACKING_TILEENCODER_H
#define WARPFOLD_RUNTIME_MATRICES_PACKING_TILEENCODER_H

#include "matrices/Matrix.h"
#include "matrices/packing/HotColumns.h"
#include "matrices/packing/Tiling.h"

namespace warpfold::runtime {

using Words = std::vector<int32_t>;

class TileEncoder {
public:
  using Encoding = format::packed::Encoding;
  static constexpr int64_t lanes = format::packed::lanes;

  /// `allowed` has the wide encoding, which holds any tile.
  TileEncoder(const Structure &structure, const HotColumns &hot,
              int64_t valueBytes, Encodings allowed)
      : structure(structure), hot(hot), valueBytes(valueBytes),
        allowed(allowed) {}

  /// The other members tell of the tile that this was last given.
  void encode(const TileShare &share);

  Encoding encoding() const { return best.encoding; }
  int64_t steps() const { return std::ssize(best.steps); }
  /// Fills whole quads.
  int64_t wordCount() const { return countWords(encoding(), steps()); }

  void appendIndices(Words &words) const;
  /// For each slot the source of its value, or -1.
  void appendSources(std::vector<int64_t> &sources) const;

private:
  template <typename T>
  using PerLane = std::array<T, lanes>;

  struct Entry {
    int32_t column;
    /// Among the entries that the tile has of the row.
    int32_t position;
  };

  /// Its entries are `entries[first]` and every `team`th after it, up to `end`.
  struct Lane {
    int32_t row = -1;
    int32_t first = 0, end = 0;
  };

  struct Step {
    /// The least of its columns, each less its lane's reference.
    int32_t base;
    /// A bit for each lane that has an entry.
    uint32_t mask;
  };

  struct Candidate {
    Encoding encoding;
    PerLane<int32_t> references;
    std::vector<Step> steps;
  };

  void load();
  int64_t countWords(Encoding encoding, int64_t steps) const;
  int64_t countBytes(Encoding encoding, int64_t steps) const;
  void attempt(Encoding encoding, auto referenceOf);
  bool sweep(int64_t reach, int64_t maxSteps);
  void forEachEntry(auto visit) const;

  const Structure &structure;
  const HotColumns &hot;
  int64_t valueBytes;
  Encodings allowed;

  TileShare tile;
  /// Row after row, each sorted by column.
  std::vector<Entry> entries;
  PerLane<Lane> laneEntries;
  Candidate trial{}, best{};
  /// What a candidate has to stay below.
  int64_t byteLimit = 0;
};

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_PACKING_TILEENCODER_H
