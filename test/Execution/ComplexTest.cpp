// Complex numbers, against loops over std::complex.

#include "Layouts.h"
#include "Program.h"
#include "Structures.h"

#include <complex>

namespace warpfold::test {
namespace {

template <typename T>
using ComplexVector = std::vector<std::complex<T>>;
using C = std::complex<double>;

/// "$C" stands for the complex type, and "$T" for that of its parts.
template <typename T>
std::string inType(const std::string &text) {
  return forType(replaceAll(text, "$C", "complex<$T>"), typeOf<T>());
}

template <typename T>
ComplexVector<T> randomComplex(int64_t length, unsigned seed = 1) {
  std::vector<T> parts = randomVector<T>(2 * length, seed);
  return Array(parts, {length}, typeOf<std::complex<T>>())
      .template as<std::complex<T>>();
}

template <typename T>
wf_value byValue(std::complex<T> number) {
  if constexpr (std::is_same_v<T, float>)
    return wf_complex_f32(number);
  else
    return wf_complex_f64(number);
}

template <typename Z>
std::vector<Z> sumEach(const Groups &groups, const std::vector<Z> &terms) {
  return foldEach(groups, terms, std::plus(), Z());
}

bool isSpoiled(C number) {
  return std::isnan(number.real()) && std::isnan(number.imag());
}

template <typename T>
struct Complex : testing::Test {};
using PartTypes = testing::Types<float, double>;
TYPED_TEST_SUITE(Complex, PartTypes);

TYPED_TEST(Complex, MapsAndSumsRoundAsPlainLoopsDo) {
  using Z = std::complex<TypeParam>;
  Program program = Program::checked(inType<TypeParam>(R"(
func.func @step(%a: $C, %x: tensor<?x$C>, %y: tensor<?x$C>) -> (tensor<?x$C>, $C) {
  %z, %terms = wf.map %x, %y : tensor<?x$C>, tensor<?x$C> -> tensor<?x$C>, tensor<?x$C> {
  ^bb0(%xi: $C, %yi: $C):
    %scaled = complex.mul %a, %xi fastmath<fast> : $C
    %zi = complex.sub %yi, %scaled : $C
    %mirrored = complex.conj %xi : $C
    %term = complex.mul %mirrored, %zi : $C
    wf.yield %zi, %term : $C, $C
  }
  %dot = wf.reduce add %terms : tensor<?x$C>
  return %z, %dot : tensor<?x$C>, $C
})"));
  Z a(0.3, -1.7);
  for (int64_t n : {0, 1, 33, 4096, 9001}) {
    std::vector<Z> x = randomComplex<TypeParam>(n),
                   y = randomComplex<TypeParam>(n, 2), z, terms;
    for (int64_t i = 0; i < n; ++i) {
      z.push_back(y[i] - a * x[i]);
      terms.push_back(std::conj(x[i]) * z[i]);
    }
    for (const Argument &factor :
         {Argument(byValue(a)), Argument(Array(std::vector{a}, {}))}) {
      Results results = program.call("step", {factor, x, y}, {.offset = n % 2});
      EXPECT_EQ(results[0].as<Z>(), z) << n;
      EXPECT_EQ(results[1].as<Z>(), sumEach(groupAlong({n}, {0}), terms)) << n;
    }
  }
}

TYPED_TEST(Complex, FoldsKeepTheOneOrder) {
  using Z = std::complex<TypeParam>;
  Program program(inType<TypeParam>(R"(
func.func @fold(%m: tensor<?x?x$C>) -> (tensor<?x$C>, tensor<?x$C>) {
  %products = wf.reduce mul %m axes [1] : tensor<?x?x$C>
  %sums = wf.reduce %m axes [0] : tensor<?x?x$C>
      identities [#complex.number<:$T 0.0, 0.0>] {
  ^bb0(%a: $C, %b: $C):
    %sum = complex.add %a, %b : $C
    wf.yield %sum : $C
  }
  return %products, %sums : tensor<?x$C>, tensor<?x$C>
})"));
  for (const Shape &shape : {Shape{3, 0}, Shape{70, 37}, Shape{300, 6}}) {
    std::vector<Z> m = randomComplex<TypeParam>(countOf(shape));
    Results results = program.callEverywhere("fold", {Array(m, shape)});
    EXPECT_EQ(results[0].as<Z>(),
              foldEach(groupAlong(shape, {1}), m, std::multiplies(), Z(1)));
    EXPECT_EQ(results[1].as<Z>(), sumEach(groupAlong(shape, {0}), m));
  }
}

TYPED_TEST(Complex, TheNormIsRealAndDoesNotOverflow) {
  using T = TypeParam;
  Program program(inType<T>(R"(
func.func @norm(%x: tensor<?x$C>) -> $T {
  %norm = wf.nrm2 %x : tensor<?x$C>
  return %norm : $T
})"));
  using Limits = std::numeric_limits<T>;
  for (T unit : {T(1), std::ldexp(T(1), Limits::max_exponent - 5),
                 Limits::denorm_min()}) {
    ComplexVector<T> x{{3 * unit, -4 * unit}, {0, 12 * unit}};
    EXPECT_EQ(program.scalar<T>("norm", {x}), 13 * unit);
  }
}

TEST(Complex, SegmentsAndGathersFaultInBothParts) {
  Program program(inType<double>(R"(
func.func @sums(%x: tensor<?x$C>, %offsets: tensor<?xi64>) -> tensor<?x$C> {
  %sums = wf.segment_reduce add %x by %offsets : tensor<?x$C> by tensor<?xi64>
  return %sums : tensor<?x$C>
}
func.func @take(%x: tensor<?x$C>, %at: tensor<?xindex>) -> tensor<?x$C> {
  %taken = wf.map %at : tensor<?xindex> -> tensor<?x$C> {
  ^bb0(%i: index):
    %element = tensor.extract %x[%i] : tensor<?x$C>
    wf.yield %element : $C
  }
  return %taken : tensor<?x$C>
})"));
  std::vector<C> x = randomComplex<double>(3000);
  std::vector<int64_t> offsets{0, 0, 1, 40, 2900, 3000};
  EXPECT_EQ(program.call("sums", {x, offsets})[0].as<C>(),
            sumEach(groupBetween(offsets), x));

  std::vector<int64_t> past{0, 3001};
  EXPECT_TRUE(
      isSpoiled(program.fault("sums", {x, past}).results[0].scalar<C>()));
  Fault fault = program.fault("take", {x, past});
  EXPECT_THAT(fault.message, testing::HasSubstr("index 3001 is out of range"));
  EXPECT_THAT(fault.results[0].as<C>(),
              testing::ElementsAre(x[0], testing::Truly(isSpoiled)));
}

TEST(Complex, LoopsAndBranchesCarryThem) {
  Program program(inType<double>(R"(
func.func @iterate(%c: $C, %x0: tensor<?x$C>, %turns: index) -> (tensor<?x$C>, $C) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = complex.constant [0.0, 0.0] : $C
  %last:2 = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0, %total = %zero)
      -> (tensor<?x$C>, $C) {
    %next = wf.map %x : tensor<?x$C> -> tensor<?x$C> {
    ^bb0(%xi: $C):
      %orbit = scf.for %k = %c0 to %turn step %c1 iter_args(%z = %xi) -> $C {
        %turned = complex.mul %z, %c : $C
        scf.yield %turned : $C
      }
      %isFirst = complex.eq %total, %zero : $C
      %opposite = complex.neg %orbit : $C
      %chosen = arith.select %isFirst, %opposite, %orbit : $C
      wf.yield %chosen : $C
    }
    %sum = wf.reduce add %next : tensor<?x$C>
    %grown = complex.add %total, %sum : $C
    scf.yield %next, %grown : tensor<?x$C>, $C
  }
  return %last#0, %last#1 : tensor<?x$C>, $C
})"));
  constexpr int64_t n = 100, turns = 4;
  C c(0.6, 0.7), total;
  std::vector<C> x = randomComplex<double>(n);
  Results results = program.call("iterate", {byValue(c), x, wf_i64(turns)});
  for (int64_t turn = 0; turn < turns; ++turn) {
    for (C &z : x) {
      for (int64_t k = 0; k < turn; ++k)
        z *= c;
      z = turn == 0 ? -z : z;
    }
    total += sumEach(groupAlong({n}, {0}), x).front();
  }
  EXPECT_EQ(results[0].as<C>(), x);
  EXPECT_EQ(results[1].scalar<C>(), total);
}

TEST(Complex, LinalgTakesThem) {
  Program program(inType<double>(R"(
func.func @gemv(%m: tensor<2x?x$C>, %x: tensor<?x$C>) -> tensor<2x$C> {
  %start = arith.constant dense<(1.0, -2.0)> : tensor<2x$C>
  %y = linalg.matvec ins(%m, %x : tensor<2x?x$C>, tensor<?x$C>)
                     outs(%start : tensor<2x$C>) -> tensor<2x$C>
  return %y : tensor<2x$C>
})"));
  std::vector<C> m{{1, 2}, {3, 4}, {0, 1}, {5, 0}}, x{{0, 1}, {2, 0}};
  EXPECT_THAT(program.call("gemv", {Array(m, {2, 2}), x})[0].as<C>(),
              testing::ElementsAre(C(5, 7), C(10, -2)));
}

constexpr const char *product = R"(
func.func @product(%A: $M, %x: tensor<?x$C>, %alpha: $C, %beta: $C) -> tensor<?x$C> {
  %y = wf.spmv %A, %x times %alpha plus %x times %beta : $M, tensor<?x$C>, tensor<?x$C>
  return %y : tensor<?x$C>
})";

/// `Entry` is real or complex, and no wider than `T`.
template <typename Entry, typename T>
void checkProducts(const std::string &layout, const Sparse &structure) {
  using Z = std::complex<T>;
  using Part = decltype(std::real(Entry()));
  constexpr bool isReal = std::is_same_v<Entry, Part>;
  Program program(
      MatrixType{layout, typeOf<Entry>()}.fillIn(inType<T>(product)));
  Sparse matrix = withRandomValues(structure, typeOf<Part>());
  std::vector<Z> x = randomComplex<T>(matrix.columns), terms;
  for (auto [row, column, value] : matrix.entries)
    terms.push_back(isReal ? T(value) * x[column]
                           : Z(std::complex<Part>(lift(value))) * x[column]);

  Z alpha(0, 1.5), beta(0.3, -2);
  for (auto &[name, form] : allForms(matrix, {layout, typeOf<Entry>()})) {
    std::vector<Z> y = sumEach(groupByRow(matrix, getRowOrder(form)), terms);
    for (size_t row = 0; row < y.size(); ++row)
      y[row] = beta * x[row] + alpha * y[row];
    Results results =
        program.call("product", {form, x, byValue(alpha), byValue(beta)});
    EXPECT_EQ(results[0].as<Z>(), y) << name;
  }
}

using ComplexProducts = LayoutTest;

TEST_P(ComplexProducts, KeepTheOneOrder) {
  checkProducts<C, double>(GetParam(), scattered(200, 200, 70));
  checkProducts<std::complex<float>, float>(GetParam(), stencil({9, 11}));
}

INSTANTIATE_FOR_EACH_LAYOUT(ComplexProducts);

TEST(Complex, NarrowerAndRealMatricesTakeComplexVectors) {
  checkProducts<std::complex<float>, double>("csr", lopsided(600));
  checkProducts<float, double>("packed", scattered(100, 100, 20));
}

TEST(Complex, TheDiagonalAndBadColumns) {
  Program program(MatrixType{"csr", WF_COMPLEX_F64}.fillIn(
      inType<double>(product + std::string(R"(
func.func @diagonal(%A: $M) -> tensor<?x$C> {
  %d = wf.diagonal %A : $M
  return %d : tensor<?x$C>
})"))));
  std::vector<C> values{{1, 2}, {3, 4}, {5, 6}}, x{{1, 0}, {0, 1}};
  Csr matrix{2, 2, std::vector{0, 2, 3}, std::vector{0, 0, 0}, values};
  EXPECT_THAT(program.call("diagonal", {matrix})[0].as<C>(),
              testing::ElementsAre(C(4, 6), C(0)));

  matrix.columnIndices = std::vector{0, 1, 2};
  Fault fault =
      program.fault("product", {matrix, x, byValue(C(1)), byValue(C(0))});
  EXPECT_THAT(fault.results[0].as<C>(),
              testing::ElementsAre(C(-3, 5), testing::Truly(isSpoiled)));
}

} // namespace
} // namespace warpfold::test
