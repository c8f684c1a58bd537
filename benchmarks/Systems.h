// Makes a linear system of a user's matrix.

#ifndef WARPFOLD_BENCHMARKS_SYSTEMS_H
#define WARPFOLD_BENCHMARKS_SYSTEMS_H

#include "CgProblem.h"

#include "io/CsrMatrix.h"

namespace warpfold::bench {

/// What can be told of positive definiteness without solving.
bool isSymmetricWithPositiveDiagonal(const io::CsrMatrix &matrix);

enum class Preconditioner : uint8_t { None, Jacobi };

/// The system whose solution is all ones.
CgProblem systemOf(const io::CsrMatrix &matrix, Preconditioner preconditioner);

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_SYSTEMS_H
