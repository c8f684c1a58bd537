// A matrix as a list of entries in any order.

#ifndef WARPFOLD_TOOLS_IO_TRIPLET_H
#define WARPFOLD_TOOLS_IO_TRIPLET_H

#include <cstdint>
#include <span>

namespace warpfold::io {

/// Small, since a large file takes as long to get fresh memory as to parse.
struct Triplet {
  uint32_t row;
  uint32_t column;
  double value;
};

enum class Symmetry : uint8_t { General, Symmetric, Skew };

/// Visits the listed entries, and those that `symmetry` implies.
void forEachEntry(std::span<const Triplet> listed, Symmetry symmetry,
                  auto visit) {
  for (auto [row, column, value] : listed) {
    visit(Triplet{row, column, value});
    if (symmetry != Symmetry::General && row != column)
      visit(Triplet{column, row, symmetry == Symmetry::Skew ? -value : value});
  }
}

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_TRIPLET_H
