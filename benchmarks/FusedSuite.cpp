// The suite `fused`: programs over 2^26 floats that should read them only once,
// against the limit. fused_torch.py adds PyTorch's times.

#include "Suites.h"

#include "References.h"

namespace warpfold::bench {
namespace {

constexpr int64_t length = 1 << 26;
constexpr double bytes = length * sizeof(float);

auto vectorArgument(const InputPool<float> &x) {
  return [=](int64_t call) {
    return std::vector{wf_vector(WF_F32, x.span(call), length)};
  };
}

/// A scalar result for each element of `array`.
std::vector<wf_value> scalars(const DeviceArray<float> &array) {
  std::vector<wf_value> values(array.size());
  for (int64_t index = 0; index < array.size(); ++index)
    values[index] = wf_scalar(WF_F32, {array.data() + index, sizeof(float)});
  return values;
}

Case makeStats(Harness &harness) {
  InputPool<float> pool(length);
  DeviceArray<float> stats(4);
  Check isRight = [=](int64_t call) {
    const float *x = pool.data(call);
    return isSum(stats.read(0), x, length) && isMin(stats.read(1), x, length) &&
           isMax(stats.read(2), x, length) &&
           isDot(stats.read(3), x, x, length);
  };
  return {
      .ours =
          harness.bind("fused", "stats", vectorArgument(pool), scalars(stats)),
      .peers = {},
      .leastBytes = bytes,
      .output = stats.span(),
      .isRight = isRight,
  };
}

Case makeVarMean(Harness &harness) {
  InputPool<float> x(length);
  DeviceArray<float> moments(2);
  Check isRight = [=](int64_t call) {
    return areVarianceAndMean(moments.read(0), moments.read(1), x.data(call),
                              length);
  };
  return {
      .ours = harness.bind("combiners", "var_mean", vectorArgument(x),
                           scalars(moments)),
      .peers = {},
      .leastBytes = bytes,
      .output = moments.span(),
      .isRight = isRight,
  };
}

Case makeArgMax(Harness &harness) {
  struct Greatest {
    float value;
    int64_t index;
  };
  InputPool<float> x(length);
  DeviceArray<Greatest> greatest(1);
  std::vector results{
      wf_scalar(WF_F32, {&greatest.data()->value, sizeof(float)}),
      wf_scalar(WF_I64, {&greatest.data()->index, sizeof(int64_t)})};
  Check isRight = [=](int64_t call) {
    auto [value, index] = greatest.read();
    return isMax(value, x.data(call), length) &&
           isArgMax(index, x.data(call), length);
  };
  return {
      .ours = harness.bind("reduce", "argmax_f32", vectorArgument(x), results),
      .peers = {},
      .leastBytes = bytes,
      .output = greatest.span(),
      .isRight = isRight,
  };
}

Case makeLogSumExp(Harness &harness) {
  InputPool<float> x(length);
  DeviceArray<float> result(1);
  Check isRight = [=](int64_t call) {
    return isLogSumExp(result.read(), x.data(call), length);
  };
  return {
      .ours = harness.bind("combiners", "logsumexp", vectorArgument(x),
                           scalars(result)),
      .peers = {},
      .leastBytes = bytes,
      .output = result.span(),
      .isRight = isRight,
  };
}

Case makePoisson(Harness &harness) {
  constexpr int64_t side = 8192;
  constexpr float dx2Inv = 3, dy2Inv = 5;
  InputPool<float> phi(length), source(length, /*seed=*/2);
  DeviceArray<float> residual(1);
  auto arguments = [=](int64_t call) {
    return std::vector{
        wf_pitched(WF_F32, phi.span(call), side, side, /*pitch=*/side),
        wf_pitched(WF_F32, source.span(call), side, side, /*pitch=*/side),
        wf_f32(dx2Inv), wf_f32(dy2Inv)};
  };
  Check isRight = [=](int64_t call) {
    return isPoissonResidual(residual.read(), phi.data(call), source.data(call),
                             side, dx2Inv, dy2Inv);
  };
  return {
      .ours = harness.bind("poisson", "residual_max_f32", arguments,
                           scalars(residual)),
      .peers = {},
      .leastBytes = 2 * bytes,
      .output = residual.span(),
      .isRight = isRight,
  };
}

/// The lines of a matrix that each get a sum.
enum class Lines : uint8_t { Rows, Columns };

Case makeLineSums(Harness &harness, Lines lines, int64_t rows) {
  bool ofRows = lines == Lines::Rows;
  int64_t columns = length / rows;
  InputPool<float> x(length);
  DeviceArray<float> sums(ofRows ? rows : columns);
  auto arguments = [=](int64_t call) {
    return std::vector{
        wf_pitched(WF_F32, x.span(call), rows, columns, /*pitch=*/columns)};
  };
  Check isRight = [=](int64_t call) {
    auto areSums = ofRows ? areRowSums : areColumnSums;
    return areSums(sums.data(), x.data(call), rows, columns);
  };
  return {
      .ours =
          harness.bind("fused", ofRows ? "row_sums" : "column_sums", arguments,
                       {wf_vector(WF_F32, sums.span(), sums.size())}),
      .peers = {},
      .leastBytes = bytes + double(sums.bytes()),
      .output = sums.span(),
      .isRight = isRight,
  };
}

} // namespace

void runFusedSuite(Harness &harness) {
  auto run = [&](const std::string &name, auto makeCase, auto... parameters) {
    harness.run("fused", name,
                [&] { return makeCase(harness, parameters...); });
  };
  run("stats", makeStats);
  run("var_mean", makeVarMean);
  run("argmax", makeArgMax);
  run("logsumexp", makeLogSumExp);
  run("poisson", makePoisson);
  run("rows/8192x8192", makeLineSums, Lines::Rows, 8192);
  run("columns/8192x8192", makeLineSums, Lines::Columns, 8192);
  run("rows/4194304x16", makeLineSums, Lines::Rows, 4194304);
  run("columns/4194304x16", makeLineSums, Lines::Columns, 4194304);
  run("rows/16x4194304", makeLineSums, Lines::Rows, 16);
}

} // namespace warpfold::bench
