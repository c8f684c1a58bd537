// Where the entries of the test matrices lie. All values are 0, and all that is
// random is the same in every run.

#ifndef WARPFOLD_TEST_EXECUTION_STRUCTURES_H
#define WARPFOLD_TEST_EXECUTION_STRUCTURES_H

#include "Sparse.h"

namespace warpfold::test {

struct Structure {
  std::string name;
  Sparse matrix;
};

/// Rows of 0 to `longest` entries, unsorted and with duplicates.
Sparse scattered(int64_t rows, int64_t columns, int64_t longest);
/// The same, with the length of each row given.
Sparse withLengths(int64_t columns, const std::vector<int64_t> &lengths);
Sparse powerLaw(int64_t size);
/// One row has half the entries.
Sparse lopsided(int64_t size);

/// Each node of a grid of up to three axes is coupled to the 3, 9 or 27 nodes
/// around it, by dense blocks of `unknowns` rows and columns.
Sparse stencil(Shape grid, int64_t unknowns = 1);

/// Just large and skewed enough for the packer to choose hot columns.
Sparse graphWithHubs();

/// One of each kind that a schedule or an encoding treats in a way of its own.
const std::vector<Structure> &allStructures();

/// A few square ones, with regular, uneven, empty and very long rows.
const std::vector<Structure> &someStructures();

} // namespace warpfold::test

#endif // WARPFOLD_TEST_EXECUTION_STRUCTURES_H
