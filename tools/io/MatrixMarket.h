// The Matrix Market format: matrices and vectors; coordinate and array; real,
// complex, integer and pattern; general, symmetric, skew-symmetric and
// Hermitian.

#ifndef WARPFOLD_TOOLS_IO_MATRIXMARKET_H
#define WARPFOLD_TOOLS_IO_MATRIXMARKET_H

#include "io/Array.h"
#include "io/CsrMatrix.h"
#include "io/File.h"

namespace warpfold::io {

/// Whether the file starts with the banner.
bool isMatrixMarket(const File &file);

/// A generous bound on the text of the entries that the header declares. `file`
/// need not be complete. Throws if they would not fit in memory.
double mostBytesOfEntries(const File &file);

/// Reads a matrix whose values `type` can hold. A symmetric file's triangle is
/// mirrored, a pattern's values are 1, duplicates add up, and a vector is one
/// column.
CsrMatrix parseSparseMatrixMarket(File file, ElementType type,
                                  const Progress &progress = {});

/// Reads the same as a dense array of rank 2 or, if the file has one row or one
/// column, of rank 1.
Array parseDenseMatrixMarket(const File &file, ElementType type, size_t rank,
                             const Progress &progress = {});

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_MATRIXMARKET_H
