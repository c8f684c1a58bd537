// Checks results against references of twice their precision.

#ifndef WARPFOLD_BENCHMARKS_REFERENCES_H
#define WARPFOLD_BENCHMARKS_REFERENCES_H

#include "Layouts.h"

#include <cuda_bf16.h>

namespace warpfold::bench {

// Dense floats must lie in [0, 1], so that no sum cancels.

bool isSum(int32_t sum, const int8_t *x, int64_t length);
bool isSum(__nv_bfloat16 sum, const __nv_bfloat16 *x, int64_t length);
bool isSum(float sum, const float *x, int64_t length);
bool isSum(double sum, const double *x, int64_t length);

bool isDot(float dot, const float *x, const float *y, int64_t length);
bool isNorm(float norm, const float *x, int64_t length);
bool isLogSumExp(float result, const float *x, int64_t length);
/// The variance is that of the population.
bool areVarianceAndMean(float variance, float mean, const float *x,
                        int64_t length);

bool isMin(float min, const float *x, int64_t length);
bool isMax(float max, const float *x, int64_t length);
/// Whether `index` is that of the first of the greatest elements.
bool isArgMax(int64_t index, const float *x, int64_t length);

/// Whether `residual` is the greatest `|source - laplacian(phi)|` over the
/// interior of a square grid.
bool isPoissonResidual(float residual, const float *phi, const float *source,
                       int64_t side, double dx2Inv, double dy2Inv);

bool areRowSums(const float *sums, const float *x, int64_t rows,
                int64_t columns);
bool areColumnSums(const float *sums, const float *x, int64_t rows,
                   int64_t columns);
/// The first offset must be 0.
bool areSegmentSums(const float *sums, const float *x,
                    const DeviceArray<int32_t> &offsets);

bool isCopy(const float *y, const float *x, int64_t length);
/// Both along each row.
bool isSoftmax(const float *y, const float *x, int64_t rows, int64_t columns);
bool isLayerNorm(const float *y, const float *x, const float *weight,
                 const float *bias, double epsilon, int64_t rows,
                 int64_t columns);

/// Whether `y = A x`, for so many row-major vectors.
template <typename T>
bool isProduct(const T *y, const DeviceCsr<T> &matrix, const T *x,
               int64_t width = 1);
template <typename T>
bool isComplexProduct(const Complex<T> *y, const DeviceCsr<Complex<T>> &matrix,
                      const Complex<T> *x);

/// The `x` that conjugate gradients reach from 0 in this many iterations.
DeviceArray<double> cgIterate(const DeviceCsr<double> &matrix, const double *b,
                              int64_t iterations);
/// `|x - reference| / |reference|`.
double relativeError(const double *x, const DeviceArray<double> &reference);
/// `|b - A x| / |b|`.
double relativeResidual(const double *x, const DeviceCsr<double> &matrix,
                        const double *b);

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_REFERENCES_H
