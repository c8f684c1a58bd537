// Small work in one launch, at sizes on both sides of the host's choice.

#include "Program.h"

namespace warpfold::test {
namespace {

using testing::HasSubstr;
using Doubles = std::vector<double>;
using Longs = std::vector<int64_t>;

TEST(Resident, SubstitutesForward) {
  Program program = Program::checked(R"(
func.func @f(%L: tensor<?x?xf64>, %b: tensor<?xf64>) -> tensor<?xf64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %b, %c0 : tensor<?xf64>
  %solution = scf.for %i = %c0 to %n step %c1 iter_args(%x = %b) -> tensor<?xf64> {
    %row = tensor.extract_slice %L[%i, 0] [1, %i] [1, 1] : tensor<?x?xf64> to tensor<?xf64>
    %known = tensor.extract_slice %x[0] [%i] [1] : tensor<?xf64> to tensor<?xf64>
    %terms = arith.mulf %row, %known : tensor<?xf64>
    %sum = wf.reduce add %terms : tensor<?xf64>
    %bi = tensor.extract %x[%i] : tensor<?xf64>
    %xi = arith.subf %bi, %sum : f64
    %next = tensor.insert %xi into %x[%i] : tensor<?xf64>
    scf.yield %next : tensor<?xf64>
  }
  return %solution : tensor<?xf64>
})");
  // With ones below the diagonal, b holds the running sums of x.
  for (int64_t n : {0, 1, 8, 33}) {
    Doubles x(n), b(n);
    std::iota(x.begin(), x.end(), -3);
    std::partial_sum(x.begin(), x.end(), b.begin());
    EXPECT_EQ(program.call("f", {Array(Doubles(n * n, 1), {n, n}), b})[0]
                  .as<double>(),
              x);
  }
}

TEST(Resident, FoldsRowsColumnsAndBothInAnyShape) {
  Program program = Program::checked(R"(
!m = tensor<?x?xi64>
!v = tensor<?xi64>
func.func @f(%m0: !m, %turns: index) -> (!m, f64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f64
  %last:2 = scf.for %i = %c0 to %turns step %c1 iter_args(%m = %m0, %total = %zero) -> (!m, f64) {
    %peaks = wf.reduce max %m axes [1] : !m
    %lows = wf.reduce min %m axes [0] : !m
    %wide = linalg.broadcast ins(%peaks : !v) outs(%m : !m) dimensions = [1]
    %tall = linalg.broadcast ins(%lows : !v) outs(%m : !m) dimensions = [0]
    %gaps = arith.subi %wide, %m : !m
    %next = arith.addi %gaps, %tall : !m
    %floats = arith.sitofp %next : !m to tensor<?x?xf64>
    %sums = wf.reduce add %floats axes [0] : tensor<?x?xf64>
    %sum = wf.reduce add %sums : tensor<?xf64>
    %more = arith.addf %total, %sum : f64
    scf.yield %next, %more : !m, f64
  }
  return %last#0, %last#1 : !m, f64
})");
  for (const Shape &shape : std::vector<Shape>{
           {1, 1}, {3, 1365}, {4096, 1}, {64, 64}, {65, 64}, {700, 5}}) {
    int64_t rows = shape[0], columns = shape[1];
    Longs m(countOf(shape));
    for (int64_t k = 0; k < std::ssize(m); ++k)
      m[k] = k * 7919 % 1009;
    Results results =
        program.call("f", {Array(m, shape), immediate(int64_t{2})});
    double total = 0;
    for (int turn = 0; turn < 2; ++turn) {
      Longs peaks(rows, INT64_MIN), lows(columns, INT64_MAX);
      for (int64_t k = 0; k < std::ssize(m); ++k) {
        peaks[k / columns] = std::max(peaks[k / columns], m[k]);
        lows[k % columns] = std::min(lows[k % columns], m[k]);
      }
      for (int64_t k = 0; k < std::ssize(m); ++k) {
        m[k] = peaks[k / columns] - m[k] + lows[k % columns];
        total += static_cast<double>(m[k]);
      }
    }
    EXPECT_EQ(results[0].as<int64_t>(), m) << rows << " x " << columns;
    EXPECT_EQ(results[1].scalar<double>(), total);
  }
}

TEST(Resident, RunsBetweenTheLaunchesOfALargeLoop) {
  Program program = Program::checked(R"(
!v = tensor<?xi64>
func.func @f(%x0: !v, %s0: !v) -> (!v, !v) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %x0, %c0 : !v
  %m = tensor.dim %s0, %c0 : !v
  %last:2 = scf.for %i = %c0 to %c3 step %c1 iter_args(%x = %x0, %s = %s0) -> (!v, !v) {
    %sum = wf.reduce add %x : !v
    %t = scf.for %j = %c0 to %m step %c1 iter_args(%u = %s) -> !v {
      %peak = wf.reduce max %u : !v
      %isLow = arith.cmpi slt, %peak, %sum : i64
      %next = scf.if %isLow -> !v {
        %raised = tensor.insert %sum into %u[%j] : !v
        scf.yield %raised : !v
      } else {
        scf.yield %u : !v
      }
      scf.yield %next : !v
    }
    %first = tensor.extract %t[%c0] : !v
    %all = tensor.splat %first[%n] : !v
    %y = arith.addi %x, %all : !v
    scf.yield %y, %t : !v, !v
  }
  return %last#0, %last#1 : !v, !v
})");
  for (int64_t n : {5, 4096, 4097}) {
    int64_t each = 1, sum = 0;
    for (int turn = 0; turn < 3; ++turn)
      each += sum = n * each;
    Results results = program.call("f", {Longs(n, 1), Longs(3)});
    EXPECT_EQ(results[0].as<int64_t>(), Longs(n, each));
    EXPECT_EQ(results[1].as<int64_t>(), (Longs{sum, 0, 0}));
  }
}

TEST(Resident, EndsItsLoopsAfterAFault) {
  Program program = Program::checked(R"(
func.func @f(%next: tensor<?xindex>, %start: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %next, %c0 : tensor<?xindex>
  %ones = tensor.splat %c1[%n] : tensor<?xindex>
  // A bad read gives 0, which would never reach the goal.
  %step = tensor.extract %next[%start] : tensor<?xindex>
  %stride = tensor.extract %next[%step] : tensor<?xindex>
  %strides = tensor.splat %stride[%n] : tensor<?xindex>
  %last:2 = scf.while (%x = %ones) : (tensor<?xindex>) -> (tensor<?xindex>, index) {
    %peak = wf.reduce max %x : tensor<?xindex>
    %goal = arith.constant 9 : index
    %again = arith.cmpi slt, %peak, %goal : index
    scf.condition(%again) %x, %peak : tensor<?xindex>, index
  } do {
  ^bb0(%x: tensor<?xindex>, %peak: index):
    %y = arith.addi %x, %strides : tensor<?xindex>
    scf.yield %y : tensor<?xindex>
  }
  return %last#1, %stride : index, index
})");
  for (int64_t n : {4, 5000}) {
    Longs next(n, 2);
    next[1] = -1;
    EXPECT_THAT(program.fault("f", {next, immediate(int64_t{1})}).message,
                HasSubstr("index -1 is out of range"));
    // No trace of it is left for the next call.
    EXPECT_EQ(program.scalar<int64_t>("f", {next, immediate(int64_t{0})}), 9);
  }
}

} // namespace
} // namespace warpfold::test
