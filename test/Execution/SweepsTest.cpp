// A row's fold, used for that row's elements, in rows of any length.

#include "Program.h"

#include <cmath>
#include <span>
#include <valarray>

namespace warpfold::test {
namespace {

using Row = std::valarray<double>;

const Program &getProgram() {
  return Program::fromFile("test/Execution/sweeps.mlir");
}

double meanOf(const Row &x) { return x.sum() / static_cast<double>(x.size()); }

Row logSoftmax(const Row &x) {
  return x - x.max() - std::log(std::exp(x - x.max()).sum());
}

Row center(const Row &x) { return x - meanOf(x); }

Row toRow(std::span<const float> elements) {
  Row row(elements.size());
  std::ranges::copy(elements, std::begin(row));
  return row;
}

class Sweeps : public testing::TestWithParam<std::pair<int64_t, int64_t>> {
protected:
  Row getRow(int64_t i) const {
    return toRow(std::span(elements).subspan(i * columns, columns));
  }

  /// Each result takes a few dozen roundings, of numbers whose size is its own
  /// or `scale`.
  void expectRows(const Results &results, double scale,
                  const std::function<Row(const Row &)> &reference) const {
    std::vector<float> found = results.at(0).as<float>();
    size_t next = 0;
    for (int64_t i = 0; i < rows; ++i)
      for (double wanted : reference(getRow(i))) {
        ASSERT_NEAR(found.at(next), wanted, 4e-6 * (std::abs(wanted) + scale))
            << "in row " << i;
        ++next;
      }
    EXPECT_EQ(next, found.size());
  }

  int64_t rows = GetParam().first, columns = GetParam().second;
  std::vector<float> elements = randomVector<float>(rows * columns);
  Array x{elements, {rows, columns}};
};

INSTANTIATE_TEST_SUITE_P(Shapes, Sweeps,
                         testing::Values(std::pair(1, 1), std::pair(301, 3),
                                         std::pair(37, 129), std::pair(5, 4096),
                                         std::pair(3, 20000),
                                         std::pair(2, 70001),
                                         std::pair(2, 131073)));

TEST_P(Sweeps, Softmax) {
  Results results = getProgram().callEverywhere("softmax", {x});
  expectRows(results, 0,
             [](const Row &row) -> Row { return std::exp(logSoftmax(row)); });
  EXPECT_EQ(getProgram().call("softmax", {x}, {.inPlace = {0}})[0].bytes,
            results[0].bytes);
  expectRows(getProgram().call("log_softmax", {x}), 1, logSoftmax);
}

TEST_P(Sweeps, Norms) {
  std::vector<float> weights = randomVector<float>(columns, 2);
  auto scale = [&](const Row &row) -> Row {
    return row / std::sqrt(meanOf(row * row) + 0.25) * toRow(weights);
  };
  expectRows(getProgram().call("rms_norm", {x, weights}), 0, scale);
  expectRows(getProgram().call("layer_norm", {x, weights}), 1,
             [&](const Row &row) { return scale(center(row)); });
  expectRows(getProgram().call("unit_rows", {x}), 0, [](const Row &row) -> Row {
    return row / std::sqrt((row * row).sum());
  });
  expectRows(getProgram().call("variance", {x}), 1, [](const Row &row) {
    return Row{meanOf(center(row) * center(row))};
  });
}

TEST_P(Sweeps, CrossEntropy) {
  std::vector<int64_t> labels;
  Row losses(rows);
  for (int64_t i = 0; i < rows; ++i) {
    labels.push_back(i * 7919 % columns);
    losses[i] = -logSoftmax(getRow(i))[labels.back()];
  }
  EXPECT_NEAR(getProgram().scalar<float>("cross_entropy", {x, labels}),
              meanOf(losses), 4e-6 * meanOf(losses));

  labels.back() = columns;
  EXPECT_THAT(getProgram().fault("cross_entropy", {x, labels}).message,
              testing::HasSubstr("out of range"));
}

/// Replaces each element by its distance from its row's peak, and gives those.
std::vector<int32_t> level(std::vector<int32_t> &x, int64_t columns) {
  std::vector<int32_t> peaks;
  for (auto row = x.begin(); row != x.end(); row += columns) {
    peaks.push_back(*std::max_element(row, row + columns));
    for (int32_t &element : std::span(row, columns))
      element = peaks.back() - element;
  }
  return peaks;
}

TEST_P(Sweeps, ResultsOfEachSizeMayOverwriteTheArguments) {
  std::vector<int32_t> cube = smallNumbers<int32_t>(2 * rows * columns),
                       offsets = smallNumbers<int32_t>(2 * rows, 2),
                       gaps = cube, peaks = level(gaps, columns);
  for (int64_t i = 0; i < std::ssize(gaps); ++i)
    gaps[i] += offsets[i / columns];
  for (const Placement &placement : {Placement{}, {.inPlace = {0, 1}}}) {
    Results results = getProgram().call(
        "gaps", {Array(cube, {2, rows, columns}), Array(offsets, {2, rows})},
        placement);
    EXPECT_EQ(results[0].as<int32_t>(), gaps);
    EXPECT_EQ(results[1].as<int32_t>(), peaks);
    EXPECT_EQ(results[2].scalar<int32_t>(),
              std::reduce(peaks.begin(), peaks.end()));
  }
}

TEST_P(Sweeps, InALoop) {
  constexpr int64_t turns = 3;
  std::vector<int32_t> plane = smallNumbers<int32_t>(rows * columns);
  Results results = getProgram().call(
      "level", {Array(plane, {rows, columns}), immediate(turns)});
  int32_t total = 0;
  for (int64_t turn = 0; turn < turns; ++turn) {
    level(plane, columns);
    total += std::reduce(plane.begin(), plane.end());
  }
  EXPECT_EQ(results[0].as<int32_t>(), plane);
  EXPECT_EQ(results[1].scalar<int32_t>(), total);
}

/// Composing x -> a x + b is associative, but its order matters.
TEST(ClusterSweeps, BlocksMeetInOrderWithStatesOfAnyWidth) {
  Program program = Program::checked(R"(
!wide = tensor<?x?xi64>
!narrow = tensor<?x?xi8>
func.func @compose(%a: !wide, %b: !narrow) -> (!wide, tensor<?xi8>) {
  %factors, %shifts = wf.reduce %a, %b axes [1] : !wide, !narrow identities [1 : i64, 0 : i8] {
  ^bb0(%a0: i64, %b0: i8, %a1: i64, %b1: i8):
    %factor = arith.muli %a0, %a1 : i64
    %low = arith.trunci %a1 : i64 to i8
    %scaled = arith.muli %b0, %low : i8
    %shift = arith.addi %scaled, %b1 : i8
    wf.yield %factor, %shift : i64, i8
  }
  %each = linalg.broadcast ins(%factors : tensor<?xi64>) outs(%a : !wide) dimensions = [1]
  %mixed = arith.xori %a, %each : !wide
  return %mixed, %shifts : !wide, tensor<?xi8>
})",
                                     "threads=64 vector=2 unroll=2");
  constexpr int64_t rows = 3;
  // A block holds 256.
  for (int64_t columns : {256, 257, 700, 1282, 2048, 2049}) {
    std::vector<int64_t> a, mixed;
    std::vector<int8_t> b, shifts;
    for (int64_t row = 0; row < rows; ++row) {
      uint64_t factor = 1, shift = 0;
      for (int64_t column = 0; column < columns; ++column) {
        a.push_back(2 * (std::ssize(a) * 7919 % 1009) + 1);
        b.push_back(static_cast<int8_t>(b.size() * 31 % 101));
        factor *= a.back();
        shift = shift * a.back() + b.back();
      }
      shifts.push_back(static_cast<int8_t>(shift));
      for (int64_t element : std::span(a).last(columns))
        mixed.push_back(element ^ static_cast<int64_t>(factor));
    }
    Results results = program.call(
        "compose", {Array(a, {rows, columns}), Array(b, {rows, columns})});
    EXPECT_EQ(results[0].as<int64_t>(), mixed) << columns;
    EXPECT_EQ(results[1].as<int8_t>(), shifts) << columns;
  }
}

TEST(EmptySweeps, RowsWithoutElementsGiveTheIdentity) {
  Results results = getProgram().call(
      "gaps", {Array(WF_I32, {1, 2, 0}), Array(WF_I32, {1, 2})});
  EXPECT_THAT(results[1].as<int32_t>(),
              testing::Each(std::numeric_limits<int32_t>::min()));
  EXPECT_EQ(results[2].scalar<int32_t>(), 0);
}

TEST(LongBatch, MayHaveMoreStatesThanAWarpHasLanes) {
  Program program(R"(
func.func @f(%x: tensor<?xf64>) -> tensor<?xf64> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf64>
  %sum = wf.reduce add %x : tensor<?xf64>
  %sums = tensor.splat %sum[%n] : tensor<?xf64>
  %rest = arith.subf %sums, %x : tensor<?xf64>
  return %rest : tensor<?xf64>
})",
                  "vector=16 unroll=4 threads=64");
  // With a length that no vector divides, each element is a state.
  for (int64_t n : {15, 4001}) {
    EXPECT_EQ(program.call("f", {std::vector<double>(n, 1)})[0].as<double>(),
              std::vector<double>(n, static_cast<double>(n - 1)));
    // The CPU's tasks must give the same bits.
    program.call("f", {randomVector<double>(n)});
  }
}

} // namespace
} // namespace warpfold::test
