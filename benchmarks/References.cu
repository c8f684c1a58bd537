// Plain loops on the device, which share nothing with any contestant.

#include "References.h"

#include "Parallel.cuh"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace warpfold::bench {
namespace {

/// A dot product that keeps the rounding error of each step. The intrinsics are
/// never contracted, which would hide those errors.
struct CompensatedDot {
  __device__ void add(double a, double b) {
    double product = __dmul_rn(a, b);
    double next = __dadd_rn(sum, product);
    double added = next - sum;
    error += (sum - (next - added)) + (product - added) + fma(a, b, -product);
    sum = next;
    magnitude += fabs(product);
  }

  double sum = 0;
  double error = 0;
  double magnitude = 0;
};

} // namespace

bool isSum(float sum, const float *x, int64_t length) {
  auto result = DeviceArray<double>::copyOf({0});
  double *total = result.data();
  int64_t threads = std::min<int64_t>(length, 1 << 18);
  forEachIndex(threads, [=] __device__(int64_t first) {
    double partial = 0;
    for (int64_t index = first; index < length; index += threads)
      partial += x[index];
    atomicAdd(total, partial);
  });

  // Rounding errors grow as the root of a chain's length, and no strategy adds
  // more than about 2^16 terms in a row.
  constexpr double tolerance = 256 * FLT_EPSILON;
  double reference = result.read();
  return std::abs(sum - reference) <= tolerance * reference;
}

bool isProduct(const double *y, const DeviceCsr &matrix, const double *x) {
  auto result = DeviceArray<int32_t>::copyOf({0});
  int32_t *wrongRows = result.data();
  const int32_t *offsets = matrix.offsets.data();
  const int32_t *columns = matrix.columnIndices.data();
  const double *values = matrix.values.data();
  forEachIndex(matrix.rows, [=] __device__(int64_t row) {
    CompensatedDot dot;
    for (int32_t entry = offsets[row]; entry < offsets[row + 1]; ++entry)
      dot.add(values[entry], x[columns[entry]]);
    // The worst case for any order of summation, underflow included.
    double bound = (offsets[row + 1] - offsets[row]) *
                   (DBL_EPSILON * dot.magnitude + DBL_MIN);
    if (!(fabs(y[row] - dot.sum - dot.error) <= bound))
      atomicAdd(wrongRows, 1);
  });
  return result.read() == 0;
}

} // namespace warpfold::bench
