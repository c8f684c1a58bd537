// A sparse matrix in host memory, from which the device's layouts are built.

#ifndef WARPFOLD_TOOLS_IO_CSRMATRIX_H
#define WARPFOLD_TOOLS_IO_CSRMATRIX_H

#include "io/Triplet.h"

#include <complex>
#include <functional>
#include <vector>

namespace warpfold::io {

class CsrMatrix {
public:
  struct Entry {
    int64_t column;
    /// Of a complex entry, the real part.
    double value;
  };

  /// Gives one value for a row's entries in one column.
  using Merge = std::function<double(int64_t row, std::span<const Entry>)>;

  /// Sorts each row, so that the order of the triplets does not show in a
  /// product's rounding. Without `merge`, duplicates stay apart.
  CsrMatrix(int64_t rows, int64_t columns, std::span<const Triplet> triplets,
            Symmetry symmetry = Symmetry::General, const Merge &merge = {});

  int64_t rows() const { return std::ssize(offsets) - 1; }
  int64_t columns() const { return columnCount; }
  int64_t entryCount() const { return std::ssize(entries); }

  std::span<const Entry> row(int64_t index) const {
    return {entries.data() + offsets[index],
            entries.data() + offsets[index + 1]};
  }

  /// Makes it complex. `parts` has its entries in the same places.
  void addImaginary(const CsrMatrix &parts);

  /// `entry` lies in one of the rows.
  std::complex<double> valueOf(const Entry &entry) const {
    return {entry.value,
            imaginary.empty() ? 0 : imaginary[&entry - entries.data()]};
  }

private:
  void fillRows(std::span<const Triplet> triplets, Symmetry symmetry);
  void sortAndMergeRows(const Merge &merge);

  int64_t columnCount;
  std::vector<int64_t> offsets;
  std::vector<Entry> entries;
  /// Apart, so that they cost a real matrix nothing.
  std::vector<double> imaginary;
};

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_CSRMATRIX_H
