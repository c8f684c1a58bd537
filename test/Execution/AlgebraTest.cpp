// Every named combiner on every type that it takes.

#include "Program.h"

namespace warpfold::test {
namespace {

using testing::ElementsAre, testing::IsNan;

/// All of `combiners` in one pass.
std::string getSource(const std::vector<std::string> &combiners, wf_type type) {
  std::string body, results, types;
  for (const std::string &name : combiners) {
    body.append("%" + name)
        .append(" = wf.reduce " + name)
        .append(" %x : tensor<?x$T>\n");
    results += (results.empty() ? "%" : ", %") + name;
    types += types.empty() ? "$T" : ", $T";
  }
  return forType("func.func @all(%x: tensor<?x$T>) -> (" + types + ") {\n" +
                     body + "return " + results + " : " + types + "\n}",
                 type);
}

template <typename T>
class Integers : public testing::Test {};
using IntegerTypes = testing::Types<int8_t, int16_t, int32_t, int64_t>;
TYPED_TEST_SUITE(Integers, IntegerTypes);

TYPED_TEST(Integers, AgreeWithAPlainLoop) {
  using T = TypeParam;
  using U = std::make_unsigned_t<T>;
  for (const char *strategy :
       {"max_blocks=3", "block=tree threads=64", "grid=atomic"}) {
    // A product would keep the whole kernel from using atomics.
    Program others(
        getSource({"add", "min", "max", "umin", "umax", "and", "or", "xor"},
                  typeOf<T>()),
        strategy);
    Program product(getSource({"mul"}, typeOf<T>()), strategy);
    for (int64_t n : {0, 1, 3, 1000, 70001}) {
      // Odd, so that the product does not end as 0.
      std::vector<T> x = randomVector<T>(n);
      uint64_t sum = 0, times = 1;
      T min = std::numeric_limits<T>::max(),
        max = std::numeric_limits<T>::min();
      U umin = -1, umax = 0, all = -1, any = 0, parity = 0;
      for (T &element : x) {
        element |= 1;
        auto bits = static_cast<U>(element);
        sum += bits, times *= bits;
        min = std::min(min, element), max = std::max(max, element);
        umin = std::min(umin, bits), umax = std::max(umax, bits);
        all &= bits, any |= bits, parity ^= bits;
      }
      EXPECT_THAT(scalarsOf<T>(others.callEverywhere("all", {x})),
                  ElementsAre(T(sum), min, max, T(umin), T(umax), T(all),
                              T(any), T(parity)))
          << strategy << " " << n;
      EXPECT_EQ(product.scalar<T>("all", {x}), T(times))
          << strategy << " " << n;
    }
  }
}

template <typename T>
void checkFloats() {
  Program program(getSource({"mul", "minnum", "maxnum"}, typeOf<T>()));
  auto all = [&](const std::vector<T> &x) {
    return scalarsOf<T>(program.call("all", {x}));
  };
  EXPECT_THAT(all({}), ElementsAre(1, inf, -inf));
  EXPECT_THAT(all({nan, 3, -2, nan}), ElementsAre(IsNan(), -2, 3));
  EXPECT_THAT(all({nan, nan}), ElementsAre(IsNan(), inf, -inf));
  std::vector<T> zeros = all({0.0, -0.0, 0.0});
  EXPECT_TRUE(std::signbit(zeros[1]) && !std::signbit(zeros[2]));
  std::vector<T> x(40000, 1);
  x[5] = 4, x[20000] = -0.5, x[39999] = 3;
  EXPECT_THAT(all(x), ElementsAre(-6, -0.5, 4));
}

TEST(Floats, MultiplyAndSkipNan) {
  checkFloats<float>();
  checkFloats<double>();
}

TEST(Booleans, AnyAllAndCount) {
  Program program(R"(
func.func @flags(%b: tensor<?xi1>) -> (i1, i1, i1, i64, tensor<?xi1>) {
  %any = wf.reduce or %b : tensor<?xi1>
  %all = wf.reduce and %b : tensor<?xi1>
  %parity = wf.reduce xor %b : tensor<?xi1>
  %ones = arith.extui %b : tensor<?xi1> to tensor<?xi64>
  %count = wf.reduce add %ones : tensor<?xi64>
  %same = arith.andi %b, %b : tensor<?xi1>
  return %any, %all, %parity, %count, %same : i1, i1, i1, i64, tensor<?xi1>
})");
  for (int64_t n : {0, 1, 50, 100003})
    for (int64_t count : {int64_t{0}, n / 3, n}) {
      std::vector<uint8_t> flags(n);
      std::fill_n(flags.rbegin(), count, 1);
      Results results = program.callEverywhere("flags", {flags});
      EXPECT_EQ(results[0].scalar<uint8_t>(), count > 0);
      EXPECT_EQ(results[1].scalar<uint8_t>(), count == n);
      EXPECT_EQ(results[2].scalar<uint8_t>(), count % 2);
      EXPECT_EQ(results[3].scalar<int64_t>(), count);
      EXPECT_EQ(results[4].as<uint8_t>(), flags);
    }
}

} // namespace
} // namespace warpfold::test
