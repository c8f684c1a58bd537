// Loops and branches whose conditions are on the device, against plain loops.

#include "Layouts.h"
#include "Program.h"
#include "Structures.h"

#include <span>

namespace warpfold::test {
namespace {

using testing::ElementsAre, testing::HasSubstr;
/// Unsigned, so that it wraps as the device's do.
using Words = std::vector<uint64_t>;

Program &getProgram() {
  return Program::fromFile("test/Execution/control-flow.mlir");
}

uint64_t sumOf(const Words &words) {
  return std::reduce(words.begin(), words.end());
}

/// One block, and several.
constexpr std::array<int64_t, 3> lengths{0, 37, 9001};
/// On both sides of the turns that a device takes before it asks.
constexpr std::array<int64_t, 9> turnCounts{0, 1, 2, 3, 7, 8, 9, 16, 25};

TEST(ControlFlow, ACountedLoopTakesExactlyItsSteps) {
  constexpr int32_t most = INT32_MAX, least = INT32_MIN;
  for (auto [begin, end, step] :
       std::vector<std::array<int32_t, 3>>{{0, 0, 1},
                                           {5, 2, 1},
                                           {0, 1, 1},
                                           {-7, 30, 3},
                                           {-7, 29, 3},
                                           {0, 9, 0},
                                           {most - 10, most, 4},
                                           {least, most, 1 << 30}}) {
    Words x = randomVector<uint64_t>(5000), expected = x;
    for (int64_t i = begin; i < end && step > 0; i += step)
      for (uint64_t &element : expected)
        element = 3 * element + i;
    for (const Placement &placement :
         {Placement(), Placement{.offset = 1, .inPlace = {0}}})
      EXPECT_EQ(
          getProgram()
              .call("counted",
                    {x, immediate(begin), immediate(end), immediate(step)},
                    placement)[0]
              .as<uint64_t>(),
          expected)
          << begin << " to " << end << " step " << step;
  }
}

TEST(ControlFlow, BoundsMayLieOnTheDevice) {
  auto onDevice = [](int32_t number) { return Array(std::vector{number}, {}); };
  EXPECT_THAT(
      getProgram()
          .call("counted", {Words{1}, onDevice(1), onDevice(3), onDevice(1)})[0]
          .as<uint64_t>(),
      ElementsAre(14));
}

TEST(ControlFlow, NoSpareTurnGathersAtTheCounter) {
  Program program = Program::checked(R"(
!v = tensor<?xi64>
func.func @shift(%coefficients: !v, %x: !v) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %count = tensor.dim %coefficients, %c0 : !v
  %last = scf.for %i = %c0 to %count step %c1 iter_args(%y = %x) -> !v {
    %coefficient = tensor.extract %coefficients[%i] : !v
    %sum = wf.reduce add %y : !v
    %shift = arith.muli %sum, %coefficient : i64
    %next = wf.map %y : !v -> !v {
    ^bb0(%element: i64):
      %shifted = arith.addi %element, %shift : i64
      wf.yield %shifted : i64
    }
    scf.yield %next : !v
  }
  return %last : !v
})");
  for (int64_t turns : turnCounts) {
    Words coefficients = randomVector<uint64_t>(turns),
          x = randomVector<uint64_t>(9001, 2), y = x;
    for (uint64_t coefficient : coefficients) {
      uint64_t shift = sumOf(y) * coefficient;
      for (uint64_t &element : y)
        element += shift;
    }
    EXPECT_EQ(program.call("shift", {coefficients, x})[0].as<uint64_t>(), y);
  }
}

TEST(ControlFlow, ValuesMayTradePlaces) {
  for (int64_t length : lengths)
    for (int64_t turns : turnCounts) {
      Words a = randomVector<uint64_t>(length),
            b = randomVector<uint64_t>(length, 2);
      Results results =
          getProgram().call("fibonacci", {a, b, immediate(turns)});
      uint64_t s = 0, t = 1;
      for (int64_t turn = 0; turn < turns; ++turn) {
        std::ranges::transform(a, b, a.begin(), std::plus());
        std::swap(a, b);
        s = std::exchange(t, s + t);
      }
      EXPECT_EQ(results[0].as<uint64_t>(), a);
      EXPECT_EQ(results[1].as<uint64_t>(), b);
      EXPECT_EQ(results[2].scalar<uint64_t>(), s);
      EXPECT_EQ(results[3].scalar<uint64_t>(), t);
    }
}

TEST(ControlFlow, AStencilReadsNothingThatItsTurnHasWritten) {
  for (int64_t length : lengths)
    for (int64_t turns : turnCounts) {
      Words x = randomVector<uint64_t>(length);
      Results results =
          getProgram().call("rotate", {x, immediate(turns)}, {.inPlace = {0}});
      uint64_t sum = 0;
      for (int64_t turn = 0; turn < turns && length > 0; ++turn) {
        std::ranges::rotate(x, x.begin() + 1);
        for (uint64_t &element : x)
          element += sum;
        sum = sumOf(x);
      }
      EXPECT_EQ(results[0].as<uint64_t>(), x) << turns;
      EXPECT_EQ(results[1].scalar<uint64_t>(), sum) << turns;
    }
}

TEST(ControlFlow, TheTestOfALoopMayReduce) {
  for (int64_t turns : turnCounts) {
    Words x(9001, 1), expected = x;
    x[8000] = uint64_t{5} << turns;
    expected[8000] = 5;
    Results results =
        getProgram().call("halve_until", {x, immediate(int64_t{5})});
    EXPECT_EQ(results[0].as<uint64_t>(), expected);
    EXPECT_EQ(results[1].scalar<int64_t>(), 5);
    EXPECT_EQ(results[2].scalar<int64_t>(), turns);
  }
}

TEST(ControlFlow, LoopsAndBranchesNest) {
  // The sum of 0 to n - 1 is odd for these, so both sides are taken.
  for (int64_t length : {38, 9002}) {
    constexpr int64_t turns = 13;
    Words x = randomVector<uint64_t>(length);
    Results results = getProgram().call("nested", {x, immediate(turns)});
    int doublings = 0;
    for (uint64_t turn = 0; turn < turns; ++turn) {
      uint64_t sum = sumOf(x);
      doublings += static_cast<int>(sum % 2);
      for (uint64_t i = 0; i < x.size(); ++i)
        x[i] += sum % 2 ? x[i] : turn * (i + sum);
    }
    ASSERT_THAT(doublings, testing::AllOf(testing::Gt(0), testing::Lt(turns)));
    EXPECT_EQ(results[0].as<uint64_t>(), x);
  }
}

TEST(ControlFlow, OnlyTheTakenSideRuns) {
  auto call = [](int64_t at, uint8_t inside) {
    return getProgram().call("guarded",
                             {Words{2, 3}, immediate(at), immediate(inside)});
  };
  Results taken = call(1, 1), skipped = call(int64_t{1} << 40, 0);
  EXPECT_THAT(taken[0].as<int64_t>(), ElementsAre(4, 9));
  EXPECT_EQ(taken[1].scalar<int64_t>(), 3);
  EXPECT_THAT(skipped[0].as<int64_t>(), ElementsAre(2, 3));
  EXPECT_EQ(skipped[1].scalar<int64_t>(), -1);
}

TEST(ControlFlow, FoldsAlongAxesFinishInEachTurn) {
  constexpr int64_t turns = 5;
  for (auto [rows, columns] :
       {std::pair<int64_t, int64_t>{3, 5}, {2, 20000}, {3000, 7}}) {
    Words m = randomVector<uint64_t>(rows * columns);
    Results results = getProgram().call(
        "rows", {Array(m, {rows, columns}), immediate(turns)}, {.padding = 3});
    uint64_t peaks = 0;
    for (int64_t turn = 0; turn < turns; ++turn) {
      int64_t peak = INT64_MIN;
      for (int64_t i = 0; i < rows; ++i) {
        std::span row = std::span(m).subspan(i * columns, columns);
        uint64_t sum = std::reduce(row.begin(), row.end());
        peak = std::max(peak, static_cast<int64_t>(sum));
        for (uint64_t &element : row)
          element = (element ^ sum) + peaks;
      }
      peaks += peak;
    }
    EXPECT_EQ(results[0].as<uint64_t>(), m);
    EXPECT_EQ(results[1].scalar<uint64_t>(), peaks);
  }
}

TEST(ControlFlow, ACarriedTensorKeepsItsShape) {
  EXPECT_THAT(
      getProgram().refusal("changes_shape",
                           {Words{1, 2}, Words{1, 2, 3}, immediate(int64_t{1})},
                           {Words{0, 0}}),
      HasSubstr("needs each turn to keep the shape of what it carries, but x0 "
                "has 2 elements and y has 3"));
}

TEST(ControlFlow, HalvesAreRoundedOnce) {
  Program program(R"(
func.func @add_up(%x0: tensor<?xf16>, %y: tensor<?xf16>) -> tensor<?xf16> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %last = scf.for %i = %c0 to %c8 step %c1 iter_args(%x = %x0) -> tensor<?xf16> {
    %next = arith.addf %x, %y : tensor<?xf16>
    scf.yield %next : tensor<?xf16>
  }
  return %last : tensor<?xf16>
})");
  // 2048 + 0.5 is 2048 in f16.
  constexpr uint16_t f2048 = 0x6800, fHalf = 0x3800, f2052 = 0x6802;
  EXPECT_THAT(
      program.call("add_up", {std::vector{f2048}, std::vector{fHalf}})[0]
          .as<uint16_t>(),
      ElementsAre(f2052));
}

using SparseLoops = LayoutTest;
INSTANTIATE_FOR_EACH_LAYOUT(SparseLoops);

/// The rows that several warps share are completed by a second launch, which
/// adds to the fold.
TEST_P(SparseLoops, AProductAddsToItsOwnResultAndFoldsIt) {
  MatrixType type{GetParam(), WF_I64};
  Program program(type.fillIn(R"(
func.func @accumulate(%A: $M, %x: tensor<?xi64>, %y0: tensor<?xi64>) -> (tensor<?xi64>, i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i64
  %last:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%y = %y0, %beta = %one) -> (tensor<?xi64>, i64) {
    %next = wf.spmv %A, %x plus %y times %beta : $M, tensor<?xi64>, tensor<?xi64>
    %sum = wf.reduce add %next : tensor<?xi64>
    scf.yield %next, %sum : tensor<?xi64>, i64
  }
  return %last#0, %last#1 : tensor<?xi64>, i64
})"));
  for (const auto &[name, structure] : someStructures()) {
    Sparse matrix = withRandomValues(structure, WF_I64);
    Words x = randomVector<uint64_t>(matrix.columns),
          y0 = randomVector<uint64_t>(matrix.rows, 2), y = y0;
    uint64_t beta = 1;
    for (int turn = 0; turn < 3; ++turn) {
      for (uint64_t &element : y)
        element *= beta;
      for (auto [row, column, value] : matrix.entries)
        y[row] += static_cast<int64_t>(value) * x[column];
      beta = sumOf(y);
    }
    for (const auto &[form, argument] : allForms(matrix, type)) {
      Results results = program.call("accumulate", {argument, x, y0});
      EXPECT_EQ(results[0].as<uint64_t>(), y) << name << ", " << form;
      EXPECT_EQ(results[1].scalar<uint64_t>(), beta) << name << ", " << form;
    }
  }
}

} // namespace
} // namespace warpfold::test
