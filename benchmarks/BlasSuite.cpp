// The suite `blas`: level 1 reductions in f32, with unit increments, against
// cuBLAS.

#include "Suites.h"

#include "Cublas.h"
#include "References.h"

namespace warpfold::bench {
namespace {

/// The arguments `n, x, incx` of an entry that reads one vector.
auto vectorArguments(const InputPool<float> &x, int length) {
  return [=](int64_t call) {
    return std::vector{wf_i64(length), wf_vector(WF_F32, x.span(call), length),
                       /*incx=*/wf_i64(1)};
  };
}

Case makeAsum(Harness &harness, int length) {
  InputPool<float> x(length);
  DeviceArray<float> sum(1);
  Call peer = [=, cublas = Cublas(harness.stream())](int64_t call) {
    cublas.asum(length, x.data(call), sum.data());
  };
  return {
      .ours = harness.bind("blas", "asum_f32", vectorArguments(x, length),
                           {wf_scalar(WF_F32, sum.span())}),
      .peers = {{"cublas", peer}},
      .leastBytes = double(length) * sizeof(float),
      .output = sum.span(),
      .isRight =
          [=](int64_t call) { return isSum(sum.read(), x.data(call), length); },
  };
}

Case makeNrm2(Harness &harness, int length) {
  InputPool<float> x(length);
  DeviceArray<float> norm(1);
  Call peer = [=, cublas = Cublas(harness.stream())](int64_t call) {
    cublas.nrm2(length, x.data(call), norm.data());
  };
  return {
      .ours = harness.bind("blas", "nrm2_f32", vectorArguments(x, length),
                           {wf_scalar(WF_F32, norm.span())}),
      .peers = {{"cublas", peer}},
      .leastBytes = double(length) * sizeof(float),
      .output = norm.span(),
      .isRight =
          [=](int64_t call) {
            return isNorm(norm.read(), x.data(call), length);
          },
  };
}

Case makeIamax(Harness &harness, int length) {
  InputPool<float> x(length);
  DeviceArray<int64_t> index(1);
  // cuBLAS writes the low half of the index, and counts from 1.
  Call peer = [=, cublas = Cublas(harness.stream())](int64_t call) {
    cublas.iamax(length, x.data(call),
                 reinterpret_cast<int32_t *>(index.data()));
  };
  Check isPeerRight = [=](int64_t call) {
    return isArgMax((index.read() & UINT32_MAX) - 1, x.data(call), length);
  };
  return {
      .ours = harness.bind("blas", "iamax_f32", vectorArguments(x, length),
                           {wf_scalar(WF_I64, index.span())}),
      .peers = {{"cublas", peer, isPeerRight}},
      .leastBytes = double(length) * sizeof(float),
      .output = index.span(),
      .isRight =
          [=](int64_t call) {
            return isArgMax(index.read(), x.data(call), length);
          },
  };
}

Case makeDot(Harness &harness, int length) {
  InputPool<float> x(length), y(length, /*seed=*/2);
  DeviceArray<float> dot(1);
  auto arguments = [=](int64_t call) {
    return std::vector{wf_i64(length), wf_vector(WF_F32, x.span(call), length),
                       /*incx=*/wf_i64(1),
                       wf_vector(WF_F32, y.span(call), length),
                       /*incy=*/wf_i64(1)};
  };
  Call peer = [=, cublas = Cublas(harness.stream())](int64_t call) {
    cublas.dot(length, x.data(call), y.data(call), dot.data());
  };
  return {
      .ours = harness.bind("blas", "dot_f32", arguments,
                           {wf_scalar(WF_F32, dot.span())}),
      .peers = {{"cublas", peer}},
      .leastBytes = 2.0 * length * sizeof(float),
      .output = dot.span(),
      .isRight =
          [=](int64_t call) {
            return isDot(dot.read(), x.data(call), y.data(call), length);
          },
  };
}

} // namespace

void runBlasSuite(Harness &harness) {
  auto run = [&](const std::string &entry, auto makeCase) {
    for (int power : {10, 14, 17, 20, 22, 24, 28})
      harness.run("blas", entry + "/2^" + std::to_string(power),
                  [&] { return makeCase(harness, 1 << power); });
  };
  run("asum_f32", makeAsum);
  run("nrm2_f32", makeNrm2);
  run("iamax_f32", makeIamax);
  run("dot_f32", makeDot);
}

} // namespace warpfold::bench
