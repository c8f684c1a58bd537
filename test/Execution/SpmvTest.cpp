// Sparse products in every layout, against a plain loop in higher precision.

#include "Layouts.h"
#include "Program.h"
#include "Structures.h"

namespace warpfold::test {
namespace {

using testing::ElementsAreArray, testing::HasSubstr;

const Program &getLibrary() { return Program::fromFile("kernels/spmv.mlir"); }

std::string entryFor(const MatrixType &type) {
  return forType("spmv_" + type.layout + "_$T", type.value);
}

Array scalarOf(double number, wf_type type) {
  Array scalar = toArray({number}, type);
  scalar.shape = {};
  return scalar;
}

/// The arguments of A x, into a y that holds NaN.
std::vector<Argument> overwriting(const Argument &matrix, int64_t rows,
                                  const Numbers &x, wf_type type) {
  return {matrix, toArray(x, type), type == WF_F32 ? wf_f32(1) : wf_f64(1),
          wf_immediate(type, 0), toArray(Numbers(rows, nan), type)};
}

void expectProduct(const std::string &layout, const Sparse &matrix,
                   const Numbers &x, const Numbers &y) {
  for (const MatrixType &type : {MatrixType{layout, WF_F32}, {layout, WF_F64}})
    for (const auto &[form, argument] : allForms(matrix, type))
      EXPECT_THAT(
          toNumbers(getLibrary().call(
              entryFor(type), overwriting(argument, matrix.rows, x, type.value),
              {.inPlace = {4}})[0]),
          ElementsAreArray(y))
          << form;
}

/// Checks alpha A x + beta y, and that its bits stay the same in place and
/// unaligned.
void checkUpdate(const Program &library, const Sparse &structure,
                 const MatrixType &type) {
  Sparse matrix = withRandomValues(structure, type.value);
  Numbers x = randomNumbers(matrix.columns, type.value, 2),
          y = randomNumbers(matrix.rows, type.value, 3);
  std::vector<ExactSum> expected = multiply(matrix, x, 1.5);
  for (int64_t row = 0; row < matrix.rows; ++row)
    expected[row].add(-0.25L * y[row]);

  for (const auto &[form, argument] : allForms(matrix, type)) {
    SCOPED_TRACE(form);
    std::vector<Argument> arguments{
        argument, toArray(x, type.value), scalarOf(1.5, type.value),
        scalarOf(-0.25, type.value), toArray(y, type.value)};
    Array result = library.call(entryFor(type), arguments)[0];
    expectNear(result, expected);
    EXPECT_TRUE(library.call(entryFor(type), arguments, {1, 0, {4}})[0].bytes ==
                result.bytes);
  }
}

using Spmv = LayoutTest;
INSTANTIATE_FOR_EACH_LAYOUT(Spmv);

TEST_P(Spmv, HandlesAwkwardRows) {
  expectProduct(GetParam(), {2, 2, {{0, 0, 2}, {1, 0, 1}, {1, 1, 3}}}, {1, 2},
                {2, 7});
  expectProduct(GetParam(), {4, 6, {}}, {1, 2, 3, 4, 5, 6}, {0, 0, 0, 0});
  expectProduct(GetParam(), {5, 3, {{1, 0, 4}, {3, 2, -2}}}, {1, 2, 3},
                {0, 4, 0, -6, 0});
  expectProduct(
      GetParam(),
      {3, 3, {{2, 0, 4}, {0, 2, 2}, {1, 1, -1}, {0, 0, 3}, {2, 1, 5}}},
      {1, 2, 3}, {9, -2, 14});
  expectProduct(GetParam(),
                {2, 2, {{0, 0, 1.5}, {0, 0, 2.5}, {1, 0, 1}, {1, 1, 3}}},
                {1, 2}, {4, 7});
}

TEST_P(Spmv, PaddingNeverTouchesX) {
  expectProduct(GetParam(), {2, 3, {{0, 1, 2}}}, {nan, 5, inf}, {10, 0});
}

TEST_P(Spmv, AZeroAlphaLeavesBetaY) {
  Sparse matrix{4, 3, {{0, 0, nan}, {1, 1, 2}, {2, 0, -inf}}};
  // Several warps share this row.
  matrix.entries.resize(5000, {3, 2, 1});
  for (wf_type value : {WF_F32, WF_F64}) {
    MatrixType type{GetParam(), value};
    auto update = [&](double alpha, double beta) {
      return toNumbers(getLibrary().call(
          entryFor(type), {layOut(matrix, type), toArray({1, nan, inf}, value),
                           scalarOf(alpha, value), scalarOf(beta, value),
                           toArray({1, 2, 3, 4}, value)})[0]);
    };
    EXPECT_EQ(update(0, -2), (Numbers{-2, -4, -6, -8}));
    EXPECT_EQ(update(-0.0, 0), Numbers(4));
    EXPECT_THAT(update(nan, 1), testing::Each(testing::IsNan()));
  }
}

TEST_P(Spmv, GivesTheSameBitsEveryTime) {
  Sparse row{1, 100000, {}};
  for (int64_t j = 0; j < row.columns; ++j)
    row.entries.push_back(
        {0, j, (j % 2 ? -1.0F : 1.0F) / static_cast<float>(j + 1)});
  MatrixType type{GetParam(), WF_F32};
  Numbers ones(row.columns, 1);
  std::vector<Argument> arguments =
      overwriting(layOut(row, type), 1, ones, WF_F32);
  Array first = getLibrary().call(entryFor(type), arguments)[0];
  expectNear(first, multiply(row, ones));
  // The CPU device has no scheduler that could vary.
  for (int run = 1; run < (getGpu() ? 100 : 2); ++run)
    ASSERT_EQ(getLibrary().call(entryFor(type), arguments)[0].bytes,
              first.bytes);
}

TEST_P(Spmv, AgreesWithAPlainLoopOnEveryStructure) {
  for (const auto &[name, structure] : allStructures()) {
    SCOPED_TRACE(name);
    checkUpdate(getLibrary(), structure, {GetParam(), WF_F32});
    checkUpdate(getLibrary(), structure, {GetParam(), WF_F64});
  }
}

TEST_P(Spmv, AgreesWithAPlainLoopOnManyRows) {
  checkUpdate(getLibrary(), scattered(140001, 900, 2), {GetParam(), WF_F64});
}

/// Large enough for patterns with gaps.
TEST(PackedSpmv, AgreesWithAPlainLoopOnALargeStencil) {
  constexpr int64_t side = 700;
  Sparse grid{side * side, side * side, {}};
  for (int64_t row = 0; row < grid.rows; ++row)
    for (int64_t column : {row - side, row - 1, row, row + 1, row + side})
      if (column >= 0 && column < grid.columns &&
          (column / side == row / side || column % side == row % side))
        grid.entries.push_back({row, column, 0});
  grid = withRandomValues(grid, WF_F64);
  Numbers x = randomNumbers(grid.columns, WF_F64);
  MatrixType type{"packed", WF_F64};
  expectNear(
      getLibrary().call(entryFor(type), overwriting(layOut(grid, type),
                                                    grid.rows, x, WF_F64))[0],
      multiply(grid, x));
}

TEST(PackedSpmv, AgreesWithAPlainLoopOnAGraphWithHubs) {
  Sparse graph = graphWithHubs();
  int64_t nodes = graph.rows;
  for (int64_t node = 0; node < nodes; node += 7)
    graph.entries.push_back({node, node, 0});
  graph = withRandomValues(graph, WF_F64);
  Numbers x = randomNumbers(nodes, WF_F64);
  std::vector<ExactSum> diagonal(nodes);
  for (const Triplet &edge : graph.entries)
    diagonal[edge.row].add(edge.row == edge.column ? edge.value : 0);

  MatrixType type{"packed", WF_F64};
  Program program(type.fillIn(R"(
func.func @both(%A: $M, %x: tensor<?xf64>) -> (tensor<?xf64>, tensor<?xf64>) {
  %y = wf.spmv %A, %x : $M, tensor<?xf64>
  %d = wf.diagonal %A : $M
  return %y, %d : tensor<?xf64>, tensor<?xf64>
}
func.func @peak(%A: $M, %x: tensor<?xf64>) -> (tensor<?xf64>, f64) {
  %y = wf.spmv %A, %x : $M, tensor<?xf64>
  %peak = wf.reduce max %y : tensor<?xf64>
  return %y, %peak : tensor<?xf64>, f64
})"));
  std::vector<Argument> arguments{layOut(graph, type), toArray(x, WF_F64)};
  Results results = program.call("both", arguments);
  expectNear(results[0], multiply(graph, x));
  expectNear(results[1], diagonal);

  Results folded = program.call("peak", arguments);
  EXPECT_TRUE(folded[0].bytes == results[0].bytes);
  EXPECT_EQ(folded[1].scalar<double>(),
            std::ranges::max(toNumbers(results[0])));
}

TEST_P(Spmv, AgreesWithAPlainLoopUnderEveryStrategy) {
  for (const char *strategy : {"block=tree threads=64 unroll=3 max_blocks=3",
                               "block=tree_shuffle threads=1024"})
    for (const auto &[name, structure] : someStructures()) {
      SCOPED_TRACE(name + ", " + strategy);
      checkUpdate(Program::fromFile("kernels/spmv.mlir", strategy), structure,
                  {GetParam(), WF_F64});
    }
}

TEST_P(Spmv, TakesWideIndicesAndNarrowValues) {
  struct Types {
    wf_type value, index, vector;
  };
  for (auto [value, index, vector] : {Types{WF_F64, WF_I64, WF_F64},
                                      {WF_F32, WF_I64, WF_F64},
                                      {WF_F16, WF_I32, WF_F32},
                                      {WF_BF16, WF_I32, WF_F64},
                                      {WF_I8, WF_I64, WF_I32},
                                      {WF_I16, WF_I32, WF_I64}}) {
    MatrixType type{GetParam(), value, index};
    Program program(type.fillIn(forType(R"(
func.func @apply(%A: $M, %x: tensor<?x$T>) -> tensor<?x$T> {
  %y = wf.spmv %A, %x : $M, tensor<?x$T>
  return %y : tensor<?x$T>
})",
                                        vector)));
    for (const auto &[name, structure] : someStructures()) {
      Sparse matrix = withRandomValues(structure, value);
      Numbers x = randomNumbers(matrix.columns, vector);
      for (const auto &[form, argument] : allForms(matrix, type)) {
        SCOPED_TRACE(testing::Message()
                     << type.fillIn("$M, ") << name << ", " << form);
        expectNear(program.call("apply", {argument, toArray(x, vector)})[0],
                   multiply(matrix, x));
      }
    }
  }
}

TEST_P(Spmv, RefusesAVectorThatDoesNotFitTheMatrix) {
  MatrixType type{GetParam(), WF_F32};
  auto spmv = [&](size_t x, int64_t y, size_t result) {
    return getLibrary().refusal(
        entryFor(type),
        overwriting(layOut({5, 3, {{0, 0, 1}}}, type), y, Numbers(x), WF_F32),
        {std::vector<float>(result, 7)});
  };
  EXPECT_THAT(spmv(4, 5, 5), HasSubstr("x has 4 elements and A has 3 columns"));
  EXPECT_THAT(spmv(3, 2, 5), HasSubstr("y has 2 elements and A has 5 rows"));
  EXPECT_THAT(spmv(3, 5, 4), testing::AllOf(HasSubstr("result"), HasSubstr("5"),
                                            HasSubstr("4")));
}

TEST(SpmvWithoutEll, TakesADenseRowAboveADiagonal) {
  constexpr int64_t size = 65537;
  Sparse matrix{size, size, {{0, 0, 1}}};
  for (int64_t i = 1; i < size; ++i)
    matrix.entries.insert(matrix.entries.end(), {{0, i, 1}, {i, i, 1}});
  Numbers ones(size, 1), y = ones;
  y[0] = size;
  for (const char *layout : {"csr", "sell", "packed"})
    expectProduct(layout, matrix, ones, y);
}

} // namespace
} // namespace warpfold::test
