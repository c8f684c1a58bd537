// An entry of each file of solvers but solvers.mlir. Python's tests try the
// methods themselves.

#include "Solution.h"

#include <complex>

namespace warpfold::test {
namespace {

TEST(ExportedSolvers, GmresRestarts) {
  constexpr int64_t restart = 9;
  System system = withRandomSolution(convectionDiffusion({7, 5}, 2));
  std::vector<Argument> arguments = argumentsFor(system, {"packed", WF_F32});
  arguments.emplace_back(wf_i64(restart));
  Solution solution(solverProgram("gmres_f32").call("gmres_f32", arguments));
  expectSolved(solution, system, WF_F32);
  EXPECT_GT(solution.iterations, restart);
}

TEST(ExportedSolvers, GmresHoldsItsBasisOnce) {
  constexpr int64_t side = 256, n = side * side, restart = 30;
  Device device = getGpu().value_or(Device(WF_CPU));
  Csr csr = std::get<Csr>(layOut(laplacian({side, side}), {"csr", WF_F32}));
  Matrix matrix = Matrix::pack(device, describeOnHost(csr));
  wf_value vector = wf_vector(WF_F32, {}, n);
  size_t bytes = solverProgram("gmres_f32")
                     .getEntry("gmres_f32")
                     .scratchBytes({matrix, vector, vector, wf_f32(0),
                                    wf_i64(1), wf_i64(restart)});
  EXPECT_THAT(bytes / (n * sizeof(float)),
              testing::AllOf(testing::Ge(restart), testing::Le(restart + 7)));
}

TEST(ExportedSolvers, MinresTakesAnIndefiniteMatrix) {
  System system = withRandomSolution(diagonal({-3, 2, -1, 2, 5}));
  Solution solution(
      solverProgram("minres_f64")
          .call("minres_f64", argumentsFor(system, {"packed", WF_F64})));
  expectSolved(solution, system, WF_F64);
  EXPECT_EQ(solution.iterations, 4);
}

TEST(ExportedSolvers, LsqrFitsWhatItCannotSolve) {
  System system{diagonal({2, 0, 4}), {1, 3, 1}};
  Results results =
      solverProgram("lsqr_csr_f64")
          .call("lsqr_csr_f64", argumentsFor(system, {"csr", WF_F64}));
  auto near = [](double value) { return testing::DoubleNear(value, 1e-12); };
  EXPECT_THAT(results[0].as<double>(),
              testing::ElementsAre(near(0.5), 0, near(0.25)));
  EXPECT_EQ(results[2].scalar<int64_t>(), 2);
  EXPECT_THAT(results[3].scalar<double>(), near(3));
}

TEST(ExportedSolvers, CgTakesAHermitianMatrix) {
  using Vector = std::vector<std::complex<double>>;
  Csr matrix{2, 2, std::vector{0, 2, 4}, std::vector{0, 1, 0, 1},
             Vector{2, {0, 1}, {0, -1}, 2}};
  Results results = solverProgram("cg_c128").call(
      "cg_c128",
      {Packed{matrix}, Vector{3, 0}, Vector(2), wf_f64(1e-12), wf_i64(9)});
  Vector x = results[0].as<std::complex<double>>();
  EXPECT_LT(std::abs(x[0] - 2.0), 1e-12);
  EXPECT_LT(std::abs(x[1] - std::complex<double>(0, 1)), 1e-12);
  EXPECT_EQ(results[1].scalar<int64_t>(), 2);
}

} // namespace
} // namespace warpfold::test
