// The custom combiners of examples/combiners.mlir, and wf.arg_reduce along
// axes.

#include "Program.h"

#include <complex>

namespace warpfold::test {
namespace {

using testing::ElementsAre, testing::IsNan;
using Vector = std::vector<float>;

/// At all of these but the last, most threads have no element.
class Combiners : public testing::TestWithParam<int64_t> {
protected:
  static Vector call(const std::string &entry,
                     const std::vector<Argument> &arguments) {
    return scalarsOf<float>(Program::fromFile("examples/combiners.mlir")
                                .callEverywhere(entry, arguments));
  }

  int64_t n = GetParam();
};

INSTANTIATE_TEST_SUITE_P(Sizes, Combiners, testing::Values(1, 5, 8200, 200001),
                         testing::PrintToStringParamName());

TEST_P(Combiners, WelfordSurvivesALargeMean) {
  Vector x = randomVector<float>(n);
  double mean = 0, variance = 0, count = static_cast<double>(n);
  for (float &element : x)
    mean += (element += 1000) / count;
  for (float element : x)
    variance += std::pow(element - mean, 2) / count;
  // The mean is known to 2^-14, and deviations are about 1. A sum of squares
  // would lose the variance altogether.
  Vector results = call("var_mean", {x});
  EXPECT_NEAR(results[0], variance, 5e-4);
  EXPECT_NEAR(results[1], mean, 5e-4);
}

TEST_P(Combiners, AMeanSurvivesInfinitiesAndHugeElements) {
  Vector x = smallNumbers<float>(n);
  for (float infinity : {inf, -inf}) {
    x[n / 2] = infinity;
    EXPECT_THAT(call("var_mean", {x}), ElementsAre(IsNan(), infinity));
  }
  x.push_back(inf);
  EXPECT_THAT(call("var_mean", {x}), ElementsAre(IsNan(), IsNan()));
  x.assign(n, 1);
  x.back() = nan;
  EXPECT_THAT(call("var_mean", {x}), ElementsAre(IsNan(), IsNan()));

  constexpr float huge = 0x1p127;
  x.assign(n, huge);
  EXPECT_THAT(call("var_mean", {x}), ElementsAre(0, huge));
  x.resize(4 * n, -huge);
  EXPECT_THAT(call("var_mean", {x}), ElementsAre(inf, -huge / 2));
}

TEST_P(Combiners, LogsumexpDoesNotOverflow) {
  Vector x = randomVector<float>(n);
  double sum = 0;
  for (float &element : x)
    sum += std::exp((element = 500 + 20 * element) - 500.0);
  // Two roundings of a result near 512.
  EXPECT_NEAR(call("logsumexp", {x})[0], 500 + std::log(sum), 0x1p-13);

  x.assign(n, -inf);
  EXPECT_EQ(call("logsumexp", {x})[0], -inf);
  x.back() = 3;
  EXPECT_EQ(call("logsumexp", {x})[0], 3);
  x.front() = -3e38F;
  x.back() = 3e38F;
  EXPECT_EQ(call("logsumexp", {x})[0], 3e38F);
  x.front() = x.back() = inf;
  EXPECT_EQ(call("logsumexp", {x})[0], inf);
  x[n / 2] = nan;
  EXPECT_THAT(call("logsumexp", {x})[0], IsNan());
}

TEST_P(Combiners, ACompensatedSumKeepsWhatCancellationWouldLose) {
  Vector x = smallNumbers<float>(n);
  float sum = std::reduce(x.begin(), x.end());
  x.insert(x.begin(), 1e12F);
  x.push_back(-1e12F);
  EXPECT_EQ(call("compensated_sum", {x})[0], sum);
  x.back() = inf;
  EXPECT_EQ(call("compensated_sum", {x})[0], inf);
}

TEST_P(Combiners, ACompensatedSumOverflowsOnlyIfItsResultDoes) {
  constexpr float huge = 0x1p127;
  Vector x(n + 1, huge);
  EXPECT_EQ(call("compensated_sum", {x})[0], inf);
  x.resize(2 * n + 1, -huge);
  EXPECT_EQ(call("compensated_sum", {x})[0], huge);
  x.back() = -inf;
  EXPECT_EQ(call("compensated_sum", {x})[0], -inf);
}

TEST_P(Combiners, AComplexDotProduct) {
  Vector a = smallNumbers<float>(2 * n, 1), b = smallNumbers<float>(2 * n, 2);
  std::complex<float> dot;
  for (int64_t i = 0; i < 2 * n; i += 2)
    dot += std::complex(a[i], -a[i + 1]) * std::complex(b[i], b[i + 1]);
  EXPECT_THAT(call("complex_dot", {Array(a, {n, 2}), Array(b, {n, 2})}),
              ElementsAre(dot.real(), dot.imag()));
}

TEST(CustomCombiners, GiveTheirIdentitiesForEmptyInput) {
  const Program &program = Program::fromFile("examples/combiners.mlir");
  Array none(Vector(), {0, 2});
  EXPECT_THAT(scalarsOf<float>(program.call("var_mean", {Vector()})),
              ElementsAre(IsNan(), IsNan()));
  EXPECT_EQ(program.scalar<float>("logsumexp", {Vector()}), -inf);
  EXPECT_EQ(program.scalar<float>("compensated_sum", {Vector()}), 0);
  EXPECT_EQ(program.scalar<float>("complex_dot", {none, none}), 0);
}

TEST(CustomCombiners, MayReadOuterScalars) {
  Program program(R"(
func.func @sum_modulo(%x: tensor<?xi32>, %modulus: i32) -> i32 {
  %sum = wf.reduce %x : tensor<?xi32> identities [0 : i32] {
  ^bb0(%a: i32, %b: i32):
    %plain = arith.addi %a, %b : i32
    %wrapped = arith.remui %plain, %modulus : i32
    wf.yield %wrapped : i32
  }
  return %sum : i32
})");
  EXPECT_EQ(program.scalar<int32_t>(
                "sum_modulo", {std::vector<int32_t>(50001, 5), wf_i32(97)}),
            50001 * 5 % 97);
}

TEST(ArgReduce, CountsAlongTheFoldedAxes) {
  Program program(R"(
func.func @extremes(%m: tensor<?x?xi8>)
    -> (tensor<?xi8>, tensor<?xi64>, tensor<?xi64>, i64) {
  %lows, %columns = wf.arg_reduce min %m axes [1] : tensor<?x?xi8>
  %highs, %rows = wf.arg_reduce umax %m axes [0] : tensor<?x?xi8>
  %top, %position = wf.arg_reduce max %m : tensor<?x?xi8>
  return %lows, %columns, %rows, %position : tensor<?xi8>, tensor<?xi64>, tensor<?xi64>, i64
})");
  for (auto [height, width] :
       {std::pair<int64_t, int64_t>{3, 5}, {2, 70000}, {9000, 20}}) {
    std::vector<int8_t> m = randomVector<int8_t>(height * width), lows;
    std::vector<int64_t> columns, rows(width);
    for (int64_t i = 0; i < height; ++i) {
      const int8_t *row = &m[i * width];
      columns.push_back(std::min_element(row, row + width) - row);
      lows.push_back(row[columns.back()]);
      for (int64_t j = 0; j < width; ++j)
        if (static_cast<uint8_t>(row[j]) >
            static_cast<uint8_t>(m[rows[j] * width + j]))
          rows[j] = i;
    }
    Results results =
        program.callEverywhere("extremes", {Array(m, {height, width})});
    EXPECT_EQ(results[0].as<int8_t>(), lows);
    EXPECT_EQ(results[1].as<int64_t>(), columns);
    EXPECT_EQ(results[2].as<int64_t>(), rows);
    EXPECT_EQ(results[3].scalar<int64_t>(),
              std::ranges::max_element(m) - m.begin());
  }
}

} // namespace
} // namespace warpfold::test
