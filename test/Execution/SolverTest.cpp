// The Krylov solvers of kernels/solvers.mlir, judged by the true residual and
// by the textbook's methods on the host.

#include "Layouts.h"
#include "Program.h"

#include <fstream>
#include <regex>

namespace warpfold::test {
namespace {

using testing::Each, testing::ElementsAre, testing::HasSubstr, testing::IsNan;

constexpr const char *solversPath = "kernels/solvers.mlir";
constexpr int64_t enoughIterations = 1000;

//===----------------------------------------------------------------------===//
// Systems. f32 holds all their numbers exactly.
//===----------------------------------------------------------------------===//

struct System {
  Sparse matrix;
  Numbers b;
  Numbers x0 = Numbers(b.size());
};

Numbers rounded(const Numbers &numbers, wf_type type) {
  return toNumbers(toArray(numbers, type));
}

Numbers product(const Sparse &matrix, const Numbers &x) {
  Numbers y;
  for (const ExactSum &row : multiply(matrix, x))
    y.push_back(row.get());
  return y;
}

/// A random solution keeps |A| |x| near |b|, so that f32 gets far too.
System withRandomSolution(const Sparse &matrix) {
  return {matrix,
          rounded(product(matrix, randomNumbers(matrix.rows, WF_F32)), WF_F32)};
}

/// Diffusion on a grid, and upwind convection along its first axis.
Sparse convectionDiffusion(const Shape &grid, double velocity) {
  int64_t n = countOf(grid);
  Sparse matrix{n, n, {}};
  for (int64_t row = 0; row < n; ++row) {
    matrix.entries.push_back({row, row, 2.0 * std::ssize(grid) + velocity});
    int64_t stride = 1;
    for (int64_t extent : grid) {
      int64_t position = row / stride % extent;
      if (position > 0)
        matrix.entries.push_back(
            {row, row - stride, stride == 1 ? -1 - velocity : -1});
      if (position < extent - 1)
        matrix.entries.push_back({row, row + stride, -1});
      stride *= extent;
    }
  }
  return matrix;
}

Sparse laplacian(const Shape &grid) { return convectionDiffusion(grid, 0); }

/// D L D for a Laplacian L, where D runs from 1 to 64.
Sparse badlyScaled() {
  Sparse matrix = laplacian({13, 11});
  for (auto &[row, column, value] : matrix.entries)
    value = std::ldexp(value, static_cast<int>(row % 7 + column % 7));
  return matrix;
}

/// Its first row is long enough to be packed in pieces. The diagonal dominates,
/// so it is definite.
Sparse arrow() {
  constexpr int64_t n = 4200;
  constexpr double edge = 1.0 / 256;
  Sparse matrix{n, n, {{0, 0, 20}}};
  for (int64_t i = 1; i < n; ++i)
    matrix.entries.insert(
        matrix.entries.end(),
        {{0, i, edge}, {i, 0, edge}, {i, i, 1 + i % 32 / 4.0}});
  return matrix;
}

Sparse diagonal(const Numbers &values) {
  Sparse matrix{std::ssize(values), std::ssize(values), {}};
  for (int64_t i = 0; i < matrix.rows; ++i)
    matrix.entries.push_back({i, i, values[i]});
  return matrix;
}

/// For tests that need any system. It starts from an x0 that is not 0.
System smallSystem() {
  System system = withRandomSolution(laplacian({15, 10}));
  system.x0 = randomNumbers(system.matrix.rows, WF_F32, /*seed=*/2);
  return system;
}

//===----------------------------------------------------------------------===//
// The methods on the host
//===----------------------------------------------------------------------===//

double dot(const Numbers &x, const Numbers &y) {
  return std::inner_product(x.begin(), x.end(), y.begin(), 0.0L);
}

double norm(const Numbers &x) { return std::sqrt(dot(x, x)); }

/// They count iterations, and so need no x. Vectors are rounded to `type`,
/// since rounding delays convergence.
struct HostMethods {
  int64_t cg(bool isPreconditioned) const {
    Numbers divisors(system.b.size(), 1);
    for (auto [row, column, value] : system.matrix.entries)
      if (isPreconditioned && row == column)
        divisors[row] = value;
    auto precondition = [&](Numbers r) {
      std::ranges::transform(r, divisors, r.begin(), std::divides());
      return rounded(r, type);
    };

    Numbers r = axpy(-1, times(system.x0), system.b), p = precondition(r);
    double rz = dot(r, p);
    int64_t k = 0;
    for (; goesOn(r, k); ++k) {
      Numbers q = times(p);
      r = axpy(-rz / dot(p, q), q, r);
      Numbers z = precondition(r);
      double previous = std::exchange(rz, dot(r, z));
      p = axpy(rz / previous, p, z);
    }
    return k;
  }

  int64_t bicgstab() const {
    Numbers r = axpy(-1, times(system.x0), system.b), shadow = r, p = r;
    double rho = dot(shadow, r);
    int64_t k = 0;
    for (; goesOn(r, k); ++k) {
      Numbers v = times(p);
      double alpha = rho / dot(shadow, v);
      Numbers s = axpy(-alpha, v, r), t = times(s);
      double omega = dot(t, s) / dot(t, t);
      r = axpy(-omega, t, s);
      double previous = std::exchange(rho, dot(shadow, r));
      p = axpy(rho / previous * alpha / omega, axpy(-omega, v, p), r);
    }
    return k;
  }

  bool goesOn(const Numbers &r, int64_t k) const {
    return norm(r) > rtol * norm(system.b) && k < enoughIterations;
  }

  Numbers times(const Numbers &x) const {
    return rounded(product(system.matrix, x), type);
  }

  Numbers axpy(double a, const Numbers &x, Numbers y) const {
    for (size_t i = 0; i < y.size(); ++i)
      y[i] += a * x[i];
    return rounded(y, type);
  }

  const System &system;
  wf_type type;
  double rtol;
};

//===----------------------------------------------------------------------===//
// Calling a solver, and judging its answer
//===----------------------------------------------------------------------===//

struct Solution {
  explicit Solution(const Results &results)
      : x(toNumbers(results.at(0))),
        iterations(results.at(1).scalar<int64_t>()),
        residual(toNumbers(results.at(2)).at(0)) {}

  Numbers x;
  int64_t iterations;
  double residual;
};

/// Far above the drift that `expectHonest` allows.
double rtolFor(wf_type type) { return type == WF_F32 ? 0x1p-13 : 0x1p-33; }

std::vector<Argument> argumentsFor(const System &system, const MatrixType &type,
                                   int64_t maxIterations = enoughIterations) {
  double rtol = rtolFor(type.value);
  return {layOut(system.matrix, type), toArray(system.b, type.value),
          toArray(system.x0, type.value),
          type.value == WF_F32 ? wf_f32(static_cast<float>(rtol))
                               : wf_f64(rtol),
          wf_i64(maxIterations)};
}

/// The reported residual must be the true |b - A x| / |b|. The recurrence
/// drifts from it by rounding, and gets what a sum of each row's terms does.
void expectHonest(const Solution &solution, const System &system,
                  wf_type type) {
  ASSERT_EQ(solution.x.size(), system.b.size());
  std::vector<ExactSum> rows = multiply(system.matrix, solution.x, -1);
  Numbers residual, drift;
  for (size_t i = 0; i < rows.size(); ++i) {
    rows[i].add(system.b[i]);
    residual.push_back(rows[i].get());
    drift.push_back(type == WF_F32 ? rows[i].tolerance<float>()
                                   : rows[i].tolerance<double>());
  }
  EXPECT_NEAR(solution.residual, norm(residual) / norm(system.b),
              norm(drift) / norm(system.b));
}

void expectSolved(const Solution &solution, const System &system,
                  wf_type type) {
  EXPECT_LE(solution.residual, rtolFor(type));
  expectHonest(solution, system, type);
}

/// The parameters are a method and an element type.
class Solvers
    : public testing::TestWithParam<std::tuple<std::string, wf_type>> {
protected:
  Solution solve(const System &system,
                 int64_t maxIterations = enoughIterations) const {
    return Solution(
        program.call(entry, argumentsFor(system, packed, maxIterations)));
  }

  void expectConvergesAsOnHost(const Sparse &matrix) const {
    System system = withRandomSolution(matrix);
    Solution solution = solve(system);
    expectSolved(solution, system, type);

    HostMethods host{system, type, rtolFor(type)};
    double expected =
        method == "bicgstab" ? host.bicgstab() : host.cg(method == "pcg");
    // Another order of summation shifts the count, but a wrong recurrence that
    // still converges takes several times as long.
    EXPECT_NEAR(solution.iterations, expected, 0.15 * expected);
  }

  /// A breakdown in the first iteration must leave x0, and its residual of 1.
  void expectBreaksDown(const System &system) const {
    Solution solution = solve(system);
    EXPECT_EQ(solution.x, system.x0);
    EXPECT_EQ(solution.iterations, 0);
    EXPECT_EQ(solution.residual, 1);
  }

  std::string method = std::get<0>(GetParam());
  wf_type type = std::get<1>(GetParam());
  std::string entry = method + "_" + wf_type_name(type);
  MatrixType packed{"packed", type};
  const Program &program = Program::fromFile(solversPath);
};

using Pcg = Solvers;
using Bicgstab = Solvers;

#define INSTANTIATE_FOR_METHODS(Fixture, ...)                                  \
  INSTANTIATE_TEST_SUITE_P(, Fixture,                                          \
                           testing::Combine(testing::Values(__VA_ARGS__),      \
                                            testing::Values(WF_F32, WF_F64)),  \
                           [](const auto &test) {                              \
                             return std::get<0>(test.param) + "_" +            \
                                    wf_type_name(std::get<1>(test.param));     \
                           })

INSTANTIATE_FOR_METHODS(Solvers, "cg", "pcg", "bicgstab");
INSTANTIATE_FOR_METHODS(Pcg, "pcg");
INSTANTIATE_FOR_METHODS(Bicgstab, "bicgstab");

//===----------------------------------------------------------------------===//
// Convergence
//===----------------------------------------------------------------------===//

TEST_P(Solvers, SolveLaplacians) {
  for (const Shape &grid : {Shape{33}, {31, 23}, {15, 14, 13}}) {
    SCOPED_TRACE(testing::PrintToString(grid));
    expectConvergesAsOnHost(laplacian(grid));
  }
}

TEST_P(Solvers, SolveABadlyScaledMatrix) {
  expectConvergesAsOnHost(badlyScaled());
}

TEST_P(Solvers, SolveAnArrowMatrix) { expectConvergesAsOnHost(arrow()); }

TEST_P(Pcg, BeatsCgOnABadlyScaledMatrix) {
  System system = withRandomSolution(badlyScaled());
  Solution plain(
      program.call(forType("cg_$T", type), argumentsFor(system, packed)));
  EXPECT_LT(3 * solve(system).iterations, plain.iterations);
}

TEST_P(Pcg, TakesAZeroOnTheDiagonalForOne) {
  Solution solution = solve({{2, 2, {{0, 1, 1}, {1, 0, 1}}}, {3, 3}});
  EXPECT_THAT(solution.x, ElementsAre(3, 3));
  EXPECT_EQ(solution.residual, 0);
}

TEST_P(Bicgstab, SolvesConvectionAndDiffusion) {
  expectConvergesAsOnHost(convectionDiffusion({23, 31}, /*velocity=*/0.5));
}

TEST_P(Bicgstab, ConvergesAtTheHalfStep) {
  // b is an eigenvector, so s is 0 and omega would be 0 / 0.
  Solution solution =
      solve({{2, 2, {{0, 0, 1}, {0, 1, 3}, {1, 1, 4}}}, {8, 8}});
  EXPECT_THAT(solution.x, ElementsAre(2, 2));
  EXPECT_EQ(solution.iterations, 1);
  EXPECT_EQ(solution.residual, 0);
}

//===----------------------------------------------------------------------===//
// Stopping
//===----------------------------------------------------------------------===//

TEST_P(Solvers, KeepAnX0ThatSolves) {
  Sparse matrix = laplacian({15, 10});
  Numbers x = smallNumbers<double>(matrix.rows);
  Solution solution = solve({matrix, product(matrix, x), x});
  EXPECT_EQ(solution.x, x);
  EXPECT_EQ(solution.iterations, 0);
  EXPECT_EQ(solution.residual, 0);
}

TEST_P(Solvers, KeepX0IfNoIterationIsAllowed) {
  System system = smallSystem();
  for (int64_t cap : {int64_t{0}, int64_t{-1}, INT64_MIN}) {
    SCOPED_TRACE(cap);
    Solution solution = solve(system, cap);
    EXPECT_EQ(solution.x, system.x0);
    EXPECT_EQ(solution.iterations, 0);
    expectHonest(solution, system, type);
  }
}

TEST_P(Solvers, StopExactlyAtTheCap) {
  System system = smallSystem();
  Solution uncapped = solve(system);
  expectSolved(uncapped, system, type);
  // Iterations are launched in batches, and a cap may fall anywhere in one.
  for (int64_t cap = 1; cap < uncapped.iterations; ++cap) {
    SCOPED_TRACE(cap);
    Solution solution = solve(system, cap);
    EXPECT_EQ(solution.iterations, cap);
    EXPECT_GT(solution.residual, rtolFor(type));
    expectHonest(solution, system, type);
  }
  EXPECT_EQ(solve(system, uncapped.iterations).x, uncapped.x);
}

TEST_P(Solvers, GiveZeroForAZeroB) {
  System system = smallSystem();
  std::ranges::fill(system.b, 0);
  for (double element : {1.0f, inf, nan}) {
    SCOPED_TRACE(element);
    system.x0[7] = element;
    Solution solution = solve(system);
    EXPECT_THAT(solution.x, Each(0));
    EXPECT_EQ(solution.iterations, 0);
    EXPECT_EQ(solution.residual, 0);
  }
}

TEST_P(Solvers, StopAtOnceOnNan) {
  System inB = smallSystem(), inA = inB, inX0 = inB;
  inB.b[77] = inA.matrix.entries[77].value = inX0.x0[77] = nan;
  for (const auto &[name, system] :
       {std::pair{"b", inB}, {"A", inA}, {"x0", inX0}}) {
    Solution solution = solve(system);
    EXPECT_EQ(solution.iterations, 0) << name;
    EXPECT_THAT(solution.residual, IsNan()) << name;
  }
}

TEST_P(Solvers, BreakDownOnAnIndefiniteMatrix) {
  expectBreaksDown({diagonal({1, -1}), {1, 1}});
}

TEST_P(Solvers, BreakDownOnAZeroMatrix) {
  expectBreaksDown({diagonal({0, 0}), {1, 1}, {2, 3}});
  expectBreaksDown({{2, 2, {}}, {1, 1}, {2, 3}});
}

TEST_P(Bicgstab, BreaksDownOnARotation) {
  expectBreaksDown({{2, 2, {{0, 1, -1}, {1, 0, 1}}}, {1, 0}});
}

TEST_P(Bicgstab, KeepsTheHalfStepIfOmegaIsZero) {
  // s = (0, -1) is orthogonal to t = (-1, 0).
  Solution solution =
      solve({{2, 2, {{0, 0, 1}, {0, 1, 1}, {1, 0, 1}}}, {1, 0}});
  EXPECT_THAT(solution.x, ElementsAre(1, 0));
  EXPECT_EQ(solution.iterations, 1);
  EXPECT_EQ(solution.residual, 1);
}

//===----------------------------------------------------------------------===//
// Shapes and memory
//===----------------------------------------------------------------------===//

TEST_P(Solvers, SolveNoEquation) {
  Solution solution = solve({diagonal({}), {}});
  EXPECT_THAT(solution.x, ElementsAre());
  EXPECT_EQ(solution.iterations, 0);
  EXPECT_EQ(solution.residual, 0);
}

TEST_P(Solvers, SolveOneEquation) {
  Solution solution = solve({diagonal({4}), {6}, {-1}});
  EXPECT_THAT(solution.x, ElementsAre(1.5));
  EXPECT_EQ(solution.iterations, 1);
  EXPECT_EQ(solution.residual, 0);
}

TEST_P(Solvers, GiveTheSameBitsInPlace) {
  for (const Sparse &matrix : {laplacian({15, 10}), arrow()}) {
    System system = withRandomSolution(matrix);
    system.x0 = randomNumbers(matrix.rows, WF_F32, /*seed=*/2);
    std::vector<Argument> arguments = argumentsFor(system, packed);
    EXPECT_TRUE(
        std::ranges::equal(program.callEverywhere(entry, arguments),
                           program.call(entry, arguments, {.inPlace = {2}}), {},
                           &Array::bytes, &Array::bytes))
        << matrix.rows << " rows";
  }
}

TEST_P(Solvers, RefuseAMatrixThatIsNotSquare) {
  for (auto [rows, columns] : {std::pair{3, 2}, {2, 3}}) {
    System system{
        {rows, columns, {{0, 0, 1}}}, Numbers(rows, 1), Numbers(columns)};
    EXPECT_THAT(program.refusal(entry, argumentsFor(system, packed),
                                {Array(type, {columns}), Array(WF_I64, {}),
                                 Array(type, {})}),
                HasSubstr("needs equal sizes"));
  }
}

TEST(Cg, NeedsThreeVectorsOfScratch) {
  constexpr int64_t side = 256, n = side * side;
  Device device = getGpu().value_or(Device(WF_CPU));
  for (wf_type type : {WF_F32, WF_F64}) {
    Csr csr = std::get<Csr>(layOut(laplacian({side, side}), {"csr", type}));
    auto onHost = [](const Array &array) {
      return wf_span_of(array.bytes.data(), array.bytes.size());
    };
    Matrix matrix =
        Matrix::pack(device, {0, type, WF_I32, n, n, csr.values.shape[0],
                              onHost(csr.offsets), onHost(csr.columnIndices),
                              onHost(csr.values)});
    wf_value vector = wf_vector(type, {}, n);
    size_t bytes = Program::fromFile(solversPath)
                       .getEntry(forType("cg_$T", type))
                       .scratchBytes({matrix, vector, vector,
                                      wf_immediate(type, 0), wf_i64(1)});
    // r, p and A p. The partials are a few numbers for each 32 rows.
    double vectors = static_cast<double>(bytes) / (n * wf_type_size(type));
    EXPECT_GE(vectors, 3) << wf_type_name(type);
    EXPECT_LT(vectors, 3.5) << wf_type_name(type);
  }
}

//===----------------------------------------------------------------------===//
// CG in other forms
//===----------------------------------------------------------------------===//

TEST(Cg, AgreesWithItsOpsCalledOneByOne) {
  MatrixType type{"packed", WF_F64};
  Program ops(type.fillIn(R"(
!vector = tensor<?xf64>
func.func @spmv(%A: $M, %x: !vector) -> !vector {
  %y = wf.spmv %A, %x : $M, !vector
  return %y : !vector
}
func.func @multiply(%x: !vector, %y: !vector) -> !vector {
  %products = arith.mulf %x, %y : !vector
  return %products : !vector
}
func.func @sum(%x: !vector) -> f64 {
  %sum = wf.reduce add %x : !vector
  return %sum : f64
}
func.func @axpy(%a: f64, %x: !vector, %y: !vector) -> !vector {
  %result = wf.map %x, %y : !vector, !vector -> !vector {
  ^bb0(%xi: f64, %yi: f64):
    %sum = math.fma %a, %xi, %yi : f64
    wf.yield %sum : f64
  }
  return %result : !vector
})"));
  System system = withRandomSolution(laplacian({15, 14, 13}));
  Argument matrix = layOut(system.matrix, type);
  auto spmv = [&](const Array &x) { return ops.call("spmv", {matrix, x})[0]; };
  auto dotProduct = [&](const Array &x, const Array &y) {
    return ops.scalar<double>("sum", {ops.call("multiply", {x, y})[0]});
  };
  auto axpy = [&](double a, const Array &x, const Array &y) {
    return ops.call("axpy", {wf_f64(a), x, y})[0];
  };

  Array x = system.x0, r = axpy(-1, spmv(x), system.b), p = r;
  double rr = dotProduct(r, r), goal = rtolFor(WF_F64) * norm(system.b);
  int64_t k = 0;
  for (; std::sqrt(rr) > goal && k < enoughIterations; ++k) {
    Array q = spmv(p);
    double alpha = rr / dotProduct(p, q);
    x = axpy(alpha, p, x);
    r = axpy(-alpha, q, r);
    double previous = std::exchange(rr, dotProduct(r, r));
    p = axpy(rr / previous, p, r);
  }

  Solution fused(Program::fromFile(solversPath)
                     .call("cg_f64", argumentsFor(system, type)));
  EXPECT_EQ(fused.iterations, k);
  // Only the order of the dot products differs. Elements are below 1, and each
  // iteration may add a rounding to them.
  double tolerance = k * std::numeric_limits<double>::epsilon();
  EXPECT_THAT(fused.x,
              testing::Pointwise(testing::DoubleNear(tolerance), toNumbers(x)));
}

class CgLayouts : public LayoutTest {};
INSTANTIATE_TEST_SUITE_P(, CgLayouts, testing::Values("ell", "csr", "sell"),
                         [](const auto &test) { return test.param; });

TEST_P(CgLayouts, NeedOnlyAnotherMatrixType) {
  std::ifstream file(solversPath);
  std::string source(std::istreambuf_iterator<char>(file), {});
  source = std::regex_replace(source, std::regex("<packed"), "<" + GetParam());
  // What is private and never called takes no time to compile.
  Program program(std::regex_replace(source, std::regex("func @(pcg|bicgstab)"),
                                     "func private @$1"));

  std::vector<Sparse> matrices{laplacian({15, 14, 13})};
  // As ELL, the arrow would be a dense matrix.
  if (GetParam() != "ell")
    matrices.push_back(arrow());
  for (const Sparse &matrix : matrices)
    for (wf_type type : {WF_F32, WF_F64}) {
      std::string entry = forType("cg_$T", type);
      SCOPED_TRACE(entry + ", " + std::to_string(matrix.rows) + " rows");
      System system = withRandomSolution(matrix);
      Solution solution(
          program.call(entry, argumentsFor(system, {GetParam(), type})));
      expectSolved(solution, system, type);
      // Rounding may move the residual across rtol one iteration apart.
      HostMethods host{system, type, rtolFor(type)};
      EXPECT_NEAR(solution.iterations, host.cg(/*isPreconditioned=*/false), 1);
    }
}

} // namespace
} // namespace warpfold::test
