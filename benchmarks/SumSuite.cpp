// The suite `sum`: f32 sums against CUB. The host's cost of a call is reported
// apart, as `sum-host`.

#include "Suites.h"

#include "Cub.h"
#include "References.h"

#include <cstdio>

namespace warpfold::bench {
namespace {

Case makeSum(Harness &harness, const VectorSum &gpuToGpuSum, int length) {
  InputPool<float> x(length);
  DeviceArray<float> sum(1);
  auto arguments = [=](int64_t call) {
    return std::vector{wf_vector(WF_F32, x.span(call), length)};
  };

  CubSum cubSum(length, harness.stream());
  std::vector<Contestant> peers{
      {"cub", [=](int64_t call) { cubSum(x.data(call), sum.data()); }}};
  if (gpuToGpuSum)
    peers.push_back({"cub-gpu-to-gpu", [=](int64_t call) {
                       gpuToGpuSum(x.data(call), length, sum.data());
                     }});
  return {
      .ours = harness.bind("reduce", "sum_f32", arguments,
                           {wf_scalar(WF_F32, sum.span())}),
      .peers = peers,
      .leastBytes = double(length) * sizeof(float),
      .output = sum.span(),
      .isRight =
          [=](int64_t call) { return isSum(sum.read(), x.data(call), length); },
  };
}

} // namespace

void runSumSuite(Harness &harness) {
  VectorSum gpuToGpuSum = cubGpuToGpuSum(harness.stream());
  if (!gpuToGpuSum)
    std::fprintf(stderr, "warpfold-bench: cub-gpu-to-gpu is left out; point "
                         "WARPFOLD_CCCL_INCLUDE_DIR at CCCL 3.1 or later\n");
  auto run = [&](const std::string &suite, int power, Clock clock) {
    harness.run(
        suite, "sum_f32/2^" + std::to_string(power),
        [&] { return makeSum(harness, gpuToGpuSum, 1 << power); }, clock);
  };
  for (int power = 10; power <= 28; ++power)
    run("sum", power, Clock::Device);
  run("sum-host", 20, Clock::Host);
}

} // namespace warpfold::bench
