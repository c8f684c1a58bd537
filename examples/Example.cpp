// Calls the shipped kernels, and checks each result against a plain loop.
//
//   warpfold-example cpu|gpu
//
// The data are small integers, so every order of summation gives the same bits.

#include "Host.h"

// The build generates these from kernels/*.mlir.
#include "blas.h"
#include "poisson.h"
#include "reduce.h"
#include "spmv.h"

#include <algorithm>
#include <cmath>
#include <numeric>

using warpfold::Buffer;
using warpfold::Device;
using warpfold::Module;
using warpfold::throwIfFailed;

static std::vector<double> makeData(int64_t length) {
  std::vector<double> data(length);
  for (int64_t i = 0; i < length; ++i)
    data[i] = static_cast<double>(i * i % 19 - 7);
  return data;
}

static void check(const char *what, const Buffer &result,
                  const std::vector<double> &expected) {
  std::vector<double> actual = result.download<double>();
  std::cout << what << " =";
  for (double element : actual)
    std::cout << ' ' << element;
  std::cout << '\n';
  require(actual == expected, "a plain loop gives another result");
}

/// A generated header has a typed function for each entry.
static void sum(const Device &device) {
  constexpr int64_t length = 100'000;
  std::vector<double> x = makeData(length);

  Module module = Module::loadImage(device, reduce_image);
  Buffer input(device, x), result(device, sizeof(double));
  throwIfFailed(reduce_sum_f64(module.get(), input.data<double>(), length,
                               result.data<double>(), /*options=*/nullptr));

  check("sum", result, {std::accumulate(x.begin(), x.end(), 0.0)});
}

static void asum(const Device &device) {
  constexpr int64_t n = 1000, increment = 3, length = n * increment;
  std::vector<double> x = makeData(length);

  Module module = Module::loadImage(device, blas_image);
  Buffer input(device, x), result(device, sizeof(double));
  throwIfFailed(blas_asum_f64(module.get(), n, input.data<double>(), length,
                              increment, result.data<double>(),
                              /*options=*/nullptr));

  double expected = 0;
  for (int64_t i = 0; i < length; i += increment)
    expected += std::abs(x[i]);
  check("asum of every third", result, {expected});
}

/// An entry can also be found by name, and given values that carry their sizes.
static void poissonResidual(const Device &device) {
  constexpr int64_t ny = 48, nx = 64;
  constexpr double dx2Inv = 4, dy2Inv = 16;
  std::vector<double> phi = makeData(ny * nx), source(ny * nx, 1);

  Buffer phiOnDevice(device, phi), sourceOnDevice(device, source);
  Buffer result(device, sizeof(double));
  Module module = Module::loadImage(device, poisson_image);
  module.entry("residual_max_f64")
      .call({wf_pitched(WF_F64, phiOnDevice, ny, nx, /*pitch=*/nx),
             wf_pitched(WF_F64, sourceOnDevice, ny, nx, /*pitch=*/nx),
             wf_f64(dx2Inv), wf_f64(dy2Inv)},
            {wf_scalar(WF_F64, result)});

  double expected = 0;
  for (int64_t row = 1; row < ny - 1; ++row)
    for (int64_t i = row * nx + 1; i < (row + 1) * nx - 1; ++i) {
      double laplacian = (phi[i - 1] - 2 * phi[i] + phi[i + 1]) * dx2Inv +
                         (phi[i - nx] - 2 * phi[i] + phi[i + nx]) * dy2Inv;
      expected = std::max(expected, std::abs(source[i] - laplacian));
    }
  check("Poisson residual", result, {expected});
}

/// Updates y in place, then shows that a call that does not fit is refused.
static void spmv(const Device &device) {
  // A tridiagonal matrix, stored slot by slot. Column -1 is padding.
  constexpr int64_t n = 4, width = 3;
  std::vector<int32_t> columns{-1, 0, 1, 2,   // left
                               0,  1, 2, 3,   // diagonal
                               1,  2, 3, -1}; // right
  std::vector<double> values{0, -1, -1, -1, 2, 2, 2, 2, -1, -1, -1, 0};
  std::vector<double> x = makeData(n), y(n, 1);
  constexpr double alpha = 2, beta = -1;

  Buffer columnsOnDevice(device, columns), valuesOnDevice(device, values);
  auto matrix =
      warpfold::Matrix::wrapEll(device, {.struct_size = sizeof(wf_ell),
                                         .value_type = WF_F64,
                                         .index_type = WF_I32,
                                         .rows = n,
                                         .columns = n,
                                         .width = width,
                                         .column_indices = columnsOnDevice,
                                         .values = valuesOnDevice});
  Buffer xOnDevice(device, x), yOnDevice(device, y);
  Module module = Module::loadImage(device, spmv_image);
  auto multiply = [&](int64_t xLength) {
    return spmv_spmv_ell_f64(module.get(), matrix.get(),
                             xOnDevice.data<double>(), xLength, alpha, beta,
                             yOnDevice.data<double>(), n,
                             yOnDevice.data<double>(), n, /*options=*/nullptr);
  };
  throwIfFailed(multiply(n));

  for (double &element : y)
    element *= beta;
  for (int64_t slot = 0; slot < n * width; ++slot)
    if (columns[slot] >= 0)
      y[slot % n] += alpha * values[slot] * x[columns[slot]];
  check("2 A x - y", yOnDevice, y);

  require(multiply(n - 1) == WF_ERROR_INVALID_ARGUMENT,
          "a short x was not refused");
  std::cout << "refused: " << wf_last_error() << '\n';
  check("y after that", yOnDevice, y);
}

int main(int argc, char **argv) {
  return runExample(argc, argv, [](const Device &device) {
    sum(device);
    asum(device);
    poissonResidual(device);
    spmv(device);
  });
}
