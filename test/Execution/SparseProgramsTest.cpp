// What programs do around a sparse product, in every layout.

#include "Layouts.h"
#include "Program.h"
#include "Structures.h"

namespace warpfold::test {
namespace {

using SparsePrograms = LayoutTest;
INSTANTIATE_FOR_EACH_LAYOUT(SparsePrograms);

TEST_P(SparsePrograms, ReadTheExtents) {
  MatrixType type{GetParam(), WF_F32};
  Program program(type.fillIn(R"(
func.func @extents(%A: $M) -> (index, index) {
  %rows = wf.dim %A, 0 : $M
  %columns = wf.dim %A, 1 : $M
  return %rows, %columns : index, index
})"));
  for (const Sparse &matrix : {scattered(37, 5, 3), Sparse{0, 9, {}}})
    for (const auto &[form, argument] : allForms(matrix, type)) {
      Results extents = program.call("extents", {argument});
      EXPECT_EQ(extents[0].scalar<int64_t>(), matrix.rows) << form;
      EXPECT_EQ(extents[1].scalar<int64_t>(), matrix.columns) << form;
    }
}

TEST_P(SparsePrograms, TakeTheDiagonal) {
  std::vector<Structure> structures = someStructures();
  structures.insert(structures.end(), {{"tall", scattered(700, 40, 30)},
                                       {"wide", scattered(40, 70, 60)},
                                       {"no columns", {4, 0, {}}},
                                       {"no rows", {0, 4, {}}}});
  for (const MatrixType &type :
       {MatrixType{GetParam(), WF_F64}, {GetParam(), WF_I32, WF_I64}}) {
    Program program(type.fillIn(forType(R"(
func.func @diagonal(%A: $M) -> tensor<?x$T> {
  %d = wf.diagonal %A : $M
  return %d : tensor<?x$T>
})",
                                        type.value)));
    for (const auto &[name, structure] : structures) {
      Sparse matrix = withRandomValues(structure, WF_I32);
      Numbers diagonal(std::min(matrix.rows, matrix.columns));
      for (auto [row, column, value] : matrix.entries)
        if (row == column)
          diagonal[row] += value;
      for (const auto &[form, argument] : allForms(matrix, type))
        EXPECT_EQ(toNumbers(program.call("diagonal", {argument})[0]), diagonal)
            << name << ", " << form;
    }
  }
}

TEST(TallMatrix, HasNoDiagonalInALongRowBelowItsColumns) {
  Sparse matrix{9, 2, {{0, 0, 3}, {1, 1, 4}}};
  for (int64_t i = 0; i < 10'000; ++i)
    matrix.entries.push_back({7, i % 2, 1});
  for (const char *layout : {"csr", "packed"}) {
    MatrixType type{layout, WF_F64};
    Program program = Program::checked(type.fillIn(R"(
func.func @diagonal(%A: $M) -> tensor<?xf64> {
  %d = wf.diagonal %A : $M
  return %d : tensor<?xf64>
})"));
    for (const auto &[form, argument] : allForms(matrix, type))
      EXPECT_EQ(toNumbers(program.call("diagonal", {argument})[0]),
                (Numbers{3, 4}))
          << form;
  }
}

TEST_P(SparsePrograms, FuseAnEpilogue) {
  MatrixType type{GetParam(), WF_F32};
  Program program(type.fillIn(R"(
func.func @residual(%A: $M, %x: tensor<?xf32>, %b: tensor<?xf32>)
    -> (tensor<?xf32> {wf.may_alias = [2]}) {
  %product = wf.spmv %A, %x : $M, tensor<?xf32>
  %r = arith.subf %b, %product : tensor<?xf32>
  return %r : tensor<?xf32>
})"));
  for (const auto &[name, structure] : someStructures()) {
    SCOPED_TRACE(name);
    Sparse matrix = withRandomValues(structure, WF_F32);
    Numbers x = randomNumbers(matrix.columns, WF_F32, 2),
            b = randomNumbers(matrix.rows, WF_F32, 3);
    std::vector<ExactSum> expected = multiply(matrix, x, -1);
    for (int64_t row = 0; row < matrix.rows; ++row)
      expected[row].add(b[row]);
    for (const Placement &placement : {Placement{}, Placement{.inPlace = {2}}})
      expectNear(program.call("residual",
                              {layOut(matrix, type), toArray(x, WF_F32),
                               toArray(b, WF_F32)},
                              placement)[0],
                 expected);
  }
}

TEST_P(SparsePrograms, FuseADotProductAndOverwriteTheVector) {
  MatrixType type{GetParam(), WF_F64, WF_I64};
  std::string source = type.fillIn(R"(
func.func @step(%A: $M, %p: tensor<?xf64>)
    -> (tensor<?xf64> {wf.may_alias = [1]}, f64) {
  %q = wf.spmv %A, %p : $M, tensor<?xf64>
  %pq = arith.mulf %p, %q : tensor<?xf64>
  %s = wf.reduce add %pq : tensor<?xf64>
  return %q, %s : tensor<?xf64>, f64
})");
  std::vector<Structure> structures = someStructures();
  structures.insert(
      structures.end(),
      {{"no rows", {0, 0, {}}}, {"many blocks", scattered(9000, 9000, 8)}});
  for (const char *strategy : {"", "max_blocks=5"}) {
    Program program(source, strategy);
    for (const auto &[name, structure] : structures) {
      SCOPED_TRACE(name + ", " + strategy);
      Sparse matrix = withRandomValues(structure, WF_F64);
      Numbers p = randomNumbers(matrix.rows, WF_F64);
      ExactSum dot;
      for (auto [row, column, value] : matrix.entries)
        dot.add(static_cast<long double>(value) * p[row] * p[column]);
      for (const Placement &placement :
           {Placement{}, Placement{.inPlace = {1}}}) {
        Results results =
            program.call("step", {layOut(matrix, type), p}, placement);
        expectNear(results[0], multiply(matrix, p));
        EXPECT_NEAR(results[1].scalar<double>(), dot.get(),
                    dot.tolerance<double>());
      }
    }
  }
}

} // namespace
} // namespace warpfold::test
