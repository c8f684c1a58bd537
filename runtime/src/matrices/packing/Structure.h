// The rows that are to be packed: those of a valid CSR matrix in host memory,
// or those of its transpose.

#ifndef WARPFOLD_RUNTIME_MATRICES_PACKING_STRUCTURE_H
#define WARPFOLD_RUNTIME_MATRICES_PACKING_STRUCTURE_H

#include "matrices/IndexArray.h"

#include <memory>
#include <vector>

namespace warpfold::runtime {

struct Structure {
  static Structure of(const wf_csr &csr);
  static Structure ofTranspose(const wf_csr &csr);

  int64_t length(int64_t row) const { return offsets[row + 1] - offsets[row]; }
  /// Where the value of `entry` is in the CSR matrix.
  int64_t source(int64_t entry) const {
    return sources ? sources[entry] : entry;
  }

  int64_t rowCount, columnCount, entryCount;
  IndexArray offsets, columns;

  // Of a transpose.
  const int64_t *sources = nullptr;
  std::vector<std::shared_ptr<void>> allocations{};
};

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_PACKING_STRUCTURE_H
