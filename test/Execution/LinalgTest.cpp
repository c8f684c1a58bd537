// Programs in upstream's linalg against plain loops. All sums are of small
// whole numbers, and so exact.

#include "Program.h"

namespace warpfold::test {
namespace {

using Vector = std::vector<double>;

const Program &getProgram() {
  return Program::fromFile("test/Execution/linalg.mlir");
}

class Linalg : public testing::TestWithParam<std::pair<int64_t, int64_t>> {
protected:
  int64_t rows = GetParam().first, columns = GetParam().second;
  Vector m = smallNumbers<double>(rows * columns),
         x = smallNumbers<double>(columns, 2);
  Array matrix{m, {rows, columns}};
};

INSTANTIATE_TEST_SUITE_P(Shapes, Linalg,
                         testing::Values(std::pair(0, 3), std::pair(3, 0),
                                         std::pair(37, 12), std::pair(2, 9001),
                                         std::pair(3000, 4)));

TEST_P(Linalg, DotCountsItsInitOnce) {
  EXPECT_EQ(getProgram().scalar<double>("dot", {x, x, immediate(0.5)}),
            std::inner_product(x.begin(), x.end(), x.begin(), 0.5));
}

TEST_P(Linalg, MatvecAddsToItsInit) {
  Vector y = smallNumbers<double>(rows, 3), expected = y;
  for (int64_t i = 0; i < rows * columns; ++i)
    expected[i / columns] += m[i] * x[i % columns];
  EXPECT_EQ(
      getProgram()
          .call("matvec", {matrix, x, y}, {.padding = 1, .inPlace = {2}})[0]
          .as<double>(),
      expected);
}

TEST_P(Linalg, MatmulHasThreeLoops) {
  constexpr int64_t width = 4;
  Vector b = smallNumbers<double>(columns * width, 2),
         c = smallNumbers<double>(rows * width, 3), expected = c;
  for (int64_t i = 0; i < rows * columns; ++i)
    for (int64_t k = 0; k < width; ++k)
      expected[i / columns * width + k] += m[i] * b[i % columns * width + k];
  EXPECT_EQ(getProgram()
                .callEverywhere("matmul", {matrix, Array(b, {columns, width}),
                                           Array(c, {rows, width})})[0]
                .as<double>(),
            expected);
}

TEST_P(Linalg, FillReduceBroadcastAndMapCompose) {
  Vector peaks(columns, 3), expected = m;
  for (int64_t i = 0; i < rows * columns; ++i)
    peaks[i % columns] = std::max(peaks[i % columns], m[i]);
  for (int64_t i = 0; i < rows * columns; ++i)
    expected[i] -= peaks[i % columns];
  EXPECT_EQ(getProgram()
                .callEverywhere("below_peak", {matrix, immediate(3.0)})[0]
                .as<double>(),
            expected);
}

TEST_P(Linalg, GenericPermutesItsLoopsAndResults) {
  constexpr int64_t depth = 4;
  Vector box = smallNumbers<double>(rows * columns * depth),
         first = smallNumbers<double>(depth * rows, 3),
         second = smallNumbers<double>(rows * depth, 4);
  Results results = getProgram().callEverywhere(
      "contract", {Array(box, {rows, columns, depth}), Array(x, {1, columns}),
                   Array(first, {depth, rows}), Array(second, {rows, depth})});
  for (int64_t i = 0; i < rows; ++i)
    for (int64_t j = 0; j < columns; ++j)
      for (int64_t k = 0; k < depth; ++k) {
        double element = box[(i * columns + j) * depth + k];
        first[k * rows + i] -= element * x[j];
        second[i * depth + k] += element * static_cast<double>(j);
      }
  EXPECT_EQ(results[0].as<double>(), first);
  EXPECT_EQ(results[1].as<double>(), second);
}

TEST_P(Linalg, ResultsKeepUnitAxes) {
  Vector sums = smallNumbers<double>(rows, 3);
  Results results =
      getProgram().callEverywhere("keep_axes", {matrix, Array(sums, {rows, 1}),
                                                Array(Vector{0.5}, {1, 1})});
  for (int64_t i = 0; i < rows * columns; ++i)
    sums[i / columns] += m[i];
  EXPECT_EQ(results[0].as<double>(), sums);
  EXPECT_EQ(results[1].as<double>(),
            Vector{std::accumulate(m.begin(), m.end(), 0.5)});
}

TEST_P(Linalg, Transposes) {
  Vector expected(m.size());
  for (int64_t i = 0; i < rows * columns; ++i)
    expected[i % columns * rows + i / columns] = m[i];
  EXPECT_EQ(
      getProgram()
          .callEverywhere("transpose", {matrix, Array(m, {columns, rows})})[0]
          .as<double>(),
      expected);
}

TEST(LinalgScalars, UnitAxesNeedNoLoop) {
  Results results = getProgram().callEverywhere(
      "unit_axes", {Array(Vector{1, 2, 4}, {3, 1}), Vector{3}});
  EXPECT_EQ(results[0].as<double>(), (Vector{3, 6, 12}));
  EXPECT_EQ(results[1].as<double>(), Vector{-3});
}

TEST(LinalgScalars, RankZeroIsAScalarAndNaNIsAnIdentity) {
  Results results = getProgram().call(
      "greatest_number", {Vector{-3, nan, -2}, immediate<double>(nan)});
  EXPECT_EQ(results[0].scalar<double>(), 4);
  EXPECT_EQ(results[1].as<double>(), Vector{-4});
  EXPECT_THAT(getProgram().scalar<double>("greatest_number",
                                          {Vector{}, immediate<double>(nan)}),
              testing::IsNan());
}

TEST(LinalgScalars, OperandsMustAgreeOnEachLoop) {
  EXPECT_THAT(getProgram().refusal("dot",
                                   {Vector{1, 2}, Vector{1}, immediate(0.0)},
                                   {Array(WF_F64, {})}),
              testing::HasSubstr("linalg.dot on line 8 needs equal sizes, but "
                                 "x has 2 elements and y has 1"));
}

} // namespace
} // namespace warpfold::test
