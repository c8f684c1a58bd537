// The suite `sum`: f32 sums against CUB. The host's cost of a call is reported
// apart, as `sum-host`.

#include "Suites.h"

#include "Cub.h"
#include "References.h"

namespace warpfold::bench {
namespace {

Case makeSum(const Harness &harness, const std::vector<Entry> &entries,
             int length) {
  InputPool<float> x(length);
  DeviceArray<float> sum(1);
  CubSum cubSum(length, harness.stream());
  auto arguments = [=](int64_t call) {
    return std::vector{wf_vector(WF_F32, x.span(call), length)};
  };
  return {
      .ours = harness.bind(entries, arguments, {wf_scalar(WF_F32, sum.span())}),
      .peers = {{"cub",
                 [=](int64_t call) { cubSum(x.data(call), sum.data()); }}},
      .leastBytes = double(length) * sizeof(float),
      .output = sum.span(),
      .isRight =
          [=](int64_t call) { return isSum(sum.read(), x.data(call), length); },
  };
}

} // namespace

void runSumSuite(Harness &harness) {
  std::vector<Entry> entries = harness.load("reduce", "sum_f32");
  auto run = [&](const std::string &suite, int power, Clock clock) {
    harness.run(
        suite, "sum_f32/2^" + std::to_string(power),
        [&] { return makeSum(harness, entries, 1 << power); }, clock);
  };
  for (int power = 10; power <= 28; ++power)
    run("sum", power, Clock::Device);
  run("sum-host", 20, Clock::Host);
}

} // namespace warpfold::bench
