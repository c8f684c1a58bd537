// The functions of complex numbers, against the C library's in `long double`.

#include "Program.h"

#include <complex>
#include <numbers>

namespace warpfold::test {
namespace {

using Exact = std::complex<long double>;

struct Function {
  /// Defines %r from %z and %w.
  std::string op;
  Exact (*reference)(Exact z, Exact w);
  /// In roundings of the result's magnitude. docs/numerics.md has these.
  int roundings;
  bool isReal = false;
};

Exact expm1(Exact z) {
  long double half = std::sin(z.imag() / 2);
  return {std::expm1(z.real()) * std::cos(z.imag()) - 2 * half * half,
          std::exp(z.real()) * std::sin(z.imag())};
}

Exact log1p(Exact z) {
  if (std::abs(z) > 0.5)
    return std::log(1.0L + z);
  return {std::log1p(2 * z.real() + std::norm(z)) / 2, std::arg(1.0L + z)};
}

const std::vector<Function> functions{
    {"div %z, %w", [](Exact z, Exact w) { return z / w; }, 4},
    {"abs %z", [](Exact z, Exact) { return Exact(std::abs(z)); }, 2, true},
    {"angle %z", [](Exact z, Exact) { return Exact(std::arg(z)); }, 6, true},
    {"sign %z", [](Exact z, Exact) { return z / std::abs(z); }, 4},
    {"sqrt %z", [](Exact z, Exact) { return std::sqrt(z); }, 4},
    {"rsqrt %z", [](Exact z, Exact) { return 1.0L / std::sqrt(z); }, 6},
    {"exp %z", [](Exact z, Exact) { return std::exp(z); }, 6},
    {"expm1 %z", [](Exact z, Exact) { return expm1(z); }, 10},
    {"log %z", [](Exact z, Exact) { return std::log(z); }, 6},
    {"log1p %z", [](Exact z, Exact) { return log1p(z); }, 6},
    {"sin %z", [](Exact z, Exact) { return std::sin(z); }, 10},
    {"cos %z", [](Exact z, Exact) { return std::cos(z); }, 10},
    {"tan %z", [](Exact z, Exact) { return std::tan(z); }, 16},
    {"tanh %z", [](Exact z, Exact) { return std::tanh(z); }, 16}};

/// `body` defines %r, of the type "$C".
template <typename T>
Program mapOf(const std::string &body) {
  std::string source = R"(
func.func @map(%x: tensor<?x$C>, %y: tensor<?x$C>) -> tensor<?x$C> {
  %all = wf.map %x, %y : tensor<?x$C>, tensor<?x$C> -> tensor<?x$C> {
  ^bb0(%z: $C, %w: $C):
    )" + body + R"(
    wf.yield %r : $C
  }
  return %all : tensor<?x$C>
})";
  return Program(forType(replaceAll(source, "$C", "complex<$T>"), typeOf<T>()),
                 "vector=1 unroll=1");
}

template <typename T>
Program mapOf(const Function &function) {
  std::string op = "complex." + function.op + " : $C\n";
  return mapOf<T>(function.isReal ? "%real = " + op +
                                        "%zero = arith.constant 0.0 : $T\n"
                                        "%r = complex.create %real, %zero : $C"
                                  : "%r = " + op);
}

/// Parts of every size and sign, often alike, and the ends of the range.
template <typename T>
std::vector<std::complex<T>> drawNumbers(unsigned seed) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> ends{Limits::max(),
                      Limits::min(),
                      Limits::denorm_min(),
                      -std::log(Limits::max()) - T(0.2),
                      std::log(Limits::max()) + T(0.2),
                      -1,
                      1,
                      T(0.8)};
  std::mt19937 engine(seed);
  auto draw = [&](unsigned kind) {
    int reach = kind == 0 ? Limits::max_exponent : kind == 1 ? 30 : 2;
    return kind == 3
               ? ends[engine() % ends.size()]
               : std::ldexp(
                     std::uniform_real_distribution<T>(-1, 1)(engine),
                     std::uniform_int_distribution(-reach, reach)(engine));
  };
  std::vector<std::complex<T>> numbers;
  for (unsigned i = 0; i < 4000; ++i) {
    T real = draw(i % 4);
    numbers.emplace_back(real, draw(i / 4 % 4));
  }
  return numbers;
}

template <typename T>
struct ComplexMath : testing::Test {};
using PartTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(ComplexMath, PartTypes);

TYPED_TEST(ComplexMath, IsAccurateWhereverTheResultFits) {
  using Z = std::complex<TypeParam>;
  using Limits = std::numeric_limits<TypeParam>;
  std::vector<Z> z = drawNumbers<TypeParam>(1), w = drawNumbers<TypeParam>(2);
  for (const Function &function : functions) {
    std::vector<Z> results =
        mapOf<TypeParam>(function).call("map", {z, w})[0].template as<Z>();
    for (size_t i = 0; i < z.size(); ++i) {
      Exact exact = function.reference(z[i], w[i]);
      if (!(std::abs(exact.real()) < Limits::max() * 0.999L &&
            std::abs(exact.imag()) < Limits::max() * 0.999L))
        continue;
      long double rounding =
          std::abs(exact) * Limits::epsilon() / 2 + Limits::denorm_min();
      ASSERT_LE(std::abs(Exact(results[i]) - exact) / rounding,
                function.roundings)
          << function.op << " of " << z[i] << ", " << w[i] << " is "
          << results[i] << ", not " << exact;
    }
  }
}

using C = std::complex<double>;
using testing::ElementsAre;

std::vector<C> apply(const std::string &op, const std::vector<C> &z,
                     const std::vector<C> &w = {}) {
  return mapOf<double>("%r = complex." + op + " : $C")
      .call("map", {z, w.empty() ? z : w})[0]
      .as<C>();
}

TEST(ComplexMath, IsExactOnTheAxesAndKeepsTheSideOfACut) {
  constexpr double pi = std::numbers::pi;
  EXPECT_THAT(apply("sqrt %z", {{-4, 0.0}, {-4, -0.0}, 0, {1, inf}, -inf}),
              ElementsAre(C(0, 2), C(0, -2), C(0), C(inf, inf), C(0, inf)));
  EXPECT_THAT(apply("log %z", {{-1, 0.0}, {-1, -0.0}, 0, inf}),
              ElementsAre(C(0, pi), C(0, -pi), C(-inf), C(inf)));
  EXPECT_THAT(apply("exp %z", {0, 1e4, -inf}), ElementsAre(C(1), C(inf), C(0)));
  EXPECT_THAT(apply("div %z, %w", {{1, 2}, {1, -1}, {1, 1}}, {3, 0, inf}),
              ElementsAre(C(1.0 / 3, 2.0 / 3), C(inf, -inf), C(0)));
}

TEST(ComplexMath, SmallIntegerPowersAreProducts) {
  std::vector<C> powers = apply("pow %z, %w", {{0, 1}, {1, 1}, 0, 0, {0, 1}},
                                {2, -4, 0, 0.5, {0, 1}});
  EXPECT_NEAR(powers.back().real(), std::exp(-std::numbers::pi / 2), 1e-16);
  powers.pop_back();
  EXPECT_THAT(powers, ElementsAre(C(-1), C(-0.25), C(1), C(0)));

  std::vector<C> z{{1, 2}};
  EXPECT_THAT(mapOf<double>("%n = arith.constant 5 : i32\n"
                            "%r = complex.powi %z, %n : $C, i32")
                  .call("map", {z, z})[0]
                  .as<C>(),
              ElementsAre(C(41, -38)));
}

} // namespace
} // namespace warpfold::test
