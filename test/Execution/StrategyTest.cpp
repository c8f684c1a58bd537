// Full reductions under every strategy, at sizes around each boundary.

#include "Program.h"

namespace warpfold::test {
namespace {

constexpr const char *source = R"(
func.func @sum_$T(%x: tensor<?x$T>) -> $T {
  %sum = wf.reduce add %x : tensor<?x$T>
  return %sum : $T
}
func.func @range_$T(%x: tensor<?x$T>) -> ($T, $T, $T) {
  %min = wf.reduce min %x : tensor<?x$T>
  %max = wf.reduce max %x : tensor<?x$T>
  %range = arith.subf %max, %min : $T
  return %min, %max, %range : $T, $T, $T
})";

/// Few blocks, so that small inputs already stride over the grid.
constexpr int64_t blocks = 3, unroll = 2;

class Strategy : public testing::TestWithParam<std::string> {
protected:
  void SetUp() override {
    threads = std::stoi(GetParam().substr(GetParam().rfind('=') + 1));
    program.emplace(forType(source, WF_F32) + forType(source, WF_F64),
                    GetParam() + " unroll=" + std::to_string(unroll) +
                        " max_blocks=" + std::to_string(blocks));
  }

  template <typename T>
  Results call(const std::string &name, const std::vector<T> &x) {
    return program.value().call(forType(name + "_$T", typeOf<T>()), {x});
  }

  template <typename T>
  std::vector<int64_t> getSizes() const {
    int64_t vector = 16 / sizeof(T), load = threads * vector,
            tile = load * unroll;
    std::vector<int64_t> sizes;
    for (int64_t boundary : {int64_t{1}, vector, 32 * vector, threads, load,
                             tile, blocks * tile, 7 * tile, 33 * tile})
      sizes.insert(sizes.end(), {boundary - 1, boundary, boundary + 1});
    return sizes;
  }

  template <typename T>
  void checkBoundaries() {
    for (int64_t n : getSizes<T>()) {
      SCOPED_TRACE(n);
      std::vector<T> x = smallNumbers<T>(n);
      EXPECT_EQ(call("sum", x)[0].template scalar<T>(),
                std::reduce(x.begin(), x.end()));
      if (n < 2)
        continue;
      x.front() = 20;
      x.back() = -30;
      Results range = call("range", x);
      EXPECT_EQ(range[0].scalar<T>(), -30);
      EXPECT_EQ(range[1].scalar<T>(), 20);
      EXPECT_EQ(range[2].scalar<T>(), 50);
    }
  }

  template <typename T>
  void checkRounding() {
    std::vector<T> x = randomVector<T>(20011);
    ExactSum sum;
    for (T element : x)
      sum.add(element);
    Results results =
        program.value().callEverywhere(forType("sum_$T", typeOf<T>()), {x});
    EXPECT_NEAR(results[0].scalar<T>(), sum.get(), sum.tolerance<T>());
  }

  template <typename T>
  void checkIdentities() {
    auto range = [&](const std::vector<T> &x) {
      Results results = call("range", x);
      return std::pair(results[0].scalar<T>(), results[1].scalar<T>());
    };
    using testing::IsNan, testing::Pair;
    EXPECT_THAT(range({}), Pair(inf, -inf));
    EXPECT_THAT(range(std::vector<T>(37, inf)), Pair(inf, inf));
    EXPECT_THAT(range(std::vector<T>(37, -inf)), Pair(-inf, -inf));
    EXPECT_THAT(range({-9, -4.5, -2.25, -6, -8}), Pair(-9, -2.25));
    EXPECT_THAT(range(std::vector<T>(64, 1)), Pair(1, 1));
    EXPECT_THAT(range({1, nan, -1}), Pair(IsNan(), IsNan()));
    auto [least, greatest] = range({0.0, -0.0, 0.0, -0.0, 0.0});
    EXPECT_TRUE(std::signbit(least) && !std::signbit(greatest));

    std::vector<T> ramp(1001);
    std::iota(ramp.begin(), ramp.end(), 2);
    EXPECT_THAT(range(ramp), Pair(2, 1002));
    EXPECT_EQ(call("sum", ramp)[0].template scalar<T>(), 502502);
    ramp.resize(96);
    std::iota(ramp.begin(), ramp.end(), 1);
    EXPECT_EQ(call("sum", ramp)[0].template scalar<T>(), 4656);
    EXPECT_EQ(call("sum", std::vector<T>(65537, 1))[0].template scalar<T>(),
              65537);
  }

  int64_t threads = 0;
  std::optional<Program> program;
};

TEST_P(Strategy, AgreesWithAPlainLoop) {
  checkBoundaries<float>();
  checkBoundaries<double>();
  checkRounding<float>();
  checkRounding<double>();
  checkIdentities<float>();
  checkIdentities<double>();
}

std::vector<std::string> getStrategies() {
  std::vector<std::string> strategies{"vector=1 threads=64",
                                      "vector=8 threads=64"};
  for (const char *stage :
       {"block=shuffle", "block=tree", "block=tree_shuffle", "grid=atomic"})
    for (int threads = 32; threads <= 1024; threads *= 2)
      strategies.push_back(stage + (" threads=" + std::to_string(threads)));
  return strategies;
}

INSTANTIATE_TEST_SUITE_P(Each, Strategy, testing::ValuesIn(getStrategies()),
                         [](const auto &info) {
                           std::string name = info.param;
                           std::ranges::replace_if(
                               name,
                               [](char c) { return c == '=' || c == ' '; },
                               '_');
                           return name;
                         });

} // namespace
} // namespace warpfold::test
