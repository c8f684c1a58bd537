// A matrix as a file lists it, and the two forms that it is given.

#ifndef WARPFOLD_TOOLS_IO_LISTEDMATRIX_H
#define WARPFOLD_TOOLS_IO_LISTEDMATRIX_H

#include "io/Array.h"
#include "io/CsrMatrix.h"

#include <string>

namespace warpfold::io {

/// In either form, entries at one place add up. For `i1` that is `or`.
struct ListedMatrix {
  /// Each throws, as from `origin`, unless the extents suit that form. A reader
  /// asks before it reads the entries.
  void requireSparse() const;
  void requireDense(size_t rank) const;

  /// Each throws if a sum does not fit `type`.
  CsrMatrix toSparse() const;
  Array toDense(size_t rank) const;

  std::string path;
  /// Where the extents are stated: the path, and perhaps a line.
  std::string origin;
  /// It can hold each entry's value.
  ElementType type;
  int64_t rows, columns;
  /// Of a complex matrix, those of the real parts.
  Symmetry symmetry;
  std::vector<Triplet> entries;
  /// The imaginary parts, if the file has any, at the places of `entries`.
  /// Those of a Hermitian matrix are skew.
  Symmetry imaginarySymmetry{};
  std::vector<Triplet> imaginary{};
};

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_LISTEDMATRIX_H
