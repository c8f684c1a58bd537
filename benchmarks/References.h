// Checks results against references of twice their precision.

#ifndef WARPFOLD_BENCHMARKS_REFERENCES_H
#define WARPFOLD_BENCHMARKS_REFERENCES_H

#include "Matrices.h"

namespace warpfold::bench {

/// Whether `sum` is that of `x`, which has no negative element.
bool isSum(float sum, const float *x, int64_t length);

/// Whether `y = A x`.
bool isProduct(const double *y, const DeviceCsr &matrix, const double *x);

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_REFERENCES_H
