// Linear systems for the solvers. f32 holds all their numbers exactly.

#ifndef WARPFOLD_TEST_EXECUTION_SYSTEMS_H
#define WARPFOLD_TEST_EXECUTION_SYSTEMS_H

#include "Sparse.h"

namespace warpfold::test {

struct System {
  Sparse matrix;
  Numbers b;
  Numbers x0 = Numbers(b.size());
};

Numbers rounded(const Numbers &numbers, wf_type type);
Numbers product(const Sparse &matrix, const Numbers &x);

/// A random solution keeps |A| |x| near |b|, so that f32 gets far too.
System withRandomSolution(const Sparse &matrix);

/// Diffusion on a grid, and upwind convection along its first axis.
Sparse convectionDiffusion(const Shape &grid, double velocity);
Sparse laplacian(const Shape &grid);

/// D L D for a Laplacian L, where D runs from 1 to 64.
Sparse badlyScaled();

/// Its first row is long enough to be packed in pieces. The diagonal dominates,
/// so it is definite.
Sparse arrow();

Sparse diagonal(const Numbers &values);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_EXECUTION_SYSTEMS_H
