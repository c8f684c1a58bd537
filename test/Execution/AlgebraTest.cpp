// Every named combiner on every type that it takes, and the 16-bit floats.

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
std::vector<T> scalarsOf(const Results &results) {
  std::vector<T> scalars;
  for (const Array &result : results)
    scalars.push_back(result.scalar<T>());
  return scalars;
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

/// f16 or bf16, by the definition of the format.
class Halves : public testing::TestWithParam<wf_type> {
protected:
  int significandBits = GetParam() == WF_F16 ? 10 : 7;
  int bias = GetParam() == WF_F16 ? 15 : 127;
  uint16_t infinity = (2 * bias + 1) << significandBits;

  /// Takes infinity for the next number after the greatest.
  double decode(uint16_t bits) const {
    int exponent = (bits & 0x7fff) >> significandBits,
        one = 1 << significandBits;
    int significand = bits % one + (exponent > 0 ? one : 0);
    return std::ldexp(bits >> 15 ? -significand : significand,
                      std::max(exponent, 1) - bias - significandBits);
  }

  uint16_t encode(double number) const {
    uint16_t bits = 0;
    while (decode(bits) < number)
      ++bits;
    return bits;
  }

  Array array(const std::vector<uint16_t> &bits) const {
    return {bits, {std::ssize(bits)}, GetParam()};
  }

  Program program{forType(R"(
func.func @extend(%x: tensor<?x$T>) -> tensor<?xf32> {
  %y = arith.extf %x : tensor<?x$T> to tensor<?xf32>
  return %y : tensor<?xf32>
}
func.func @round(%x: tensor<?xf64>) -> tensor<?x$T> {
  %y = arith.truncf %x : tensor<?xf64> to tensor<?x$T>
  return %y : tensor<?x$T>
}
func.func @reductions(%x: tensor<?x$T>, %scale: $T) -> ($T, $T, $T, i64) {
  %sum = wf.reduce add %x : tensor<?x$T>
  %scaled = arith.mulf %sum, %scale : $T
  %norm = wf.nrm2 %x : tensor<?x$T>
  %max, %where = wf.arg_reduce max %x : tensor<?x$T>
  return %scaled, %norm, %max, %where : $T, $T, $T, i64
})",
                          GetParam())};
};

INSTANTIATE_TEST_SUITE_P(Each, Halves, testing::Values(WF_F16, WF_BF16),
                         [](const auto &info) {
                           return wf_type_name(info.param);
                         });

TEST_P(Halves, EveryValueExtendsExactly) {
  std::vector<uint16_t> bits(1 << 16);
  std::iota(bits.begin(), bits.end(), 0);
  std::vector<float> wide =
      program.callEverywhere("extend", {array(bits)})[0].as<float>();
  for (uint16_t half : bits) {
    int magnitude = half & 0x7fff;
    if (magnitude > infinity)
      ASSERT_THAT(wide[half], IsNan());
    else
      ASSERT_EQ(wide[half],
                magnitude == infinity ? decode(half) * inf : decode(half))
          << half;
  }
}

TEST_P(Halves, EveryTieRoundsOnceAndToEven) {
  std::vector<double> x{1e300, -inf};
  std::vector<uint16_t> expected{infinity,
                                 static_cast<uint16_t>(infinity | 0x8000)};
  for (uint16_t below = 0; below < infinity; ++below) {
    auto above = static_cast<uint16_t>(below + 1);
    double tie = (decode(below) + decode(above)) / 2;
    x.insert(x.end(), {std::nextafter(tie, 0), tie, std::nextafter(tie, inf),
                       -decode(below)});
    expected.insert(expected.end(), {below, below % 2 ? above : below, above,
                                     static_cast<uint16_t>(below | 0x8000)});
  }
  EXPECT_TRUE(program.call("round", {x})[0].as<uint16_t>() == expected);
  EXPECT_GT(
      program.call("round", {std::vector<double>{nan}})[0].scalar<uint16_t>() &
          0x7fff,
      infinity);
}

TEST_P(Halves, AccumulateInF32) {
  // In f16 this sum would overflow before it is scaled, and in bf16 stall at
  // 256.
  Array ones = array(std::vector<uint16_t>(1 << 18, encode(1)));
  Results results = program.callEverywhere(
      "reductions", {ones, wf_immediate(GetParam(), encode(0x1p-10))});
  EXPECT_EQ(results[0].scalar<uint16_t>(), encode(256));
  EXPECT_EQ(results[1].scalar<uint16_t>(), encode(512));
  EXPECT_EQ(results[2].scalar<uint16_t>(), encode(1));
  EXPECT_EQ(results[3].scalar<int64_t>(), 0);
}

} // namespace
} // namespace warpfold::test
