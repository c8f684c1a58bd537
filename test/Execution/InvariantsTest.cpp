// What each turn of a loop would repeat runs once before it, and nobody can
// tell.

#include "Program.h"

namespace warpfold::test {
namespace {

using testing::ElementsAre, testing::HasSubstr;
using Integers = std::vector<int64_t>;

/// Each turn runs `body`, which makes %next of %x, %b and %k.
Program loopOver(const std::string &body) {
  return Program::checked(replaceAll(R"(
!v = tensor<?xi64>
func.func @f(%x0: !v, %b: !v, %k: index, %turns: index) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %x0, %c0 : !v
  %last = scf.for %turn = %c0 to %turns step %c1 iter_args(%x = %x0) -> !v {
    $BODY
    scf.yield %next : !v
  }
  return %last : !v
})",
                                     "$BODY", body));
}

std::vector<Argument> getArguments(int64_t k, int64_t turns) {
  return {Integers{1, 2, 3}, Integers{10, 20, 30}, wf_i64(k), wf_i64(turns)};
}

Integers run(const Program &program, int64_t k, int64_t turns) {
  return program.call("f", getArguments(k, turns))[0].as<int64_t>();
}

TEST(Invariants, AnInnerLoopStartsAnewInEachTurn) {
  Program program = loopOver(R"(
    %start = arith.muli %x0, %b : !v
    %sum = wf.reduce add %b : !v
    %inner:2 = scf.for %step = %c0 to %c2 step %c1 iter_args(%y = %start, %s = %sum) -> (!v, i64) {
      %sums = tensor.splat %s[%n] : !v
      %more = arith.addi %y, %sums : !v
      %twice = arith.addi %s, %s : i64
      scf.yield %more, %twice : !v, i64
    }
    %next = arith.addi %x, %inner#0 : !v)");
  EXPECT_THAT(run(program, 0, 0), ElementsAre(1, 2, 3));
  EXPECT_THAT(run(program, 0, 3), ElementsAre(571, 662, 813));
}

TEST(Invariants, OneMayBeCarried) {
  Program program = loopOver("%next = arith.muli %x0, %b : !v");
  EXPECT_THAT(run(program, 0, 0), ElementsAre(1, 2, 3));
  EXPECT_THAT(run(program, 0, 2), ElementsAre(10, 40, 90));
}

TEST(Invariants, ABadGatherIsNoFaultWithoutATurn) {
  Program program = loopOver(R"(
    %element = tensor.extract %b[%k] : !v
    %elements = tensor.splat %element[%n] : !v
    %next = arith.addi %x, %elements : !v)");
  EXPECT_THAT(run(program, 1, 2), ElementsAre(41, 42, 43));
  EXPECT_THAT(run(program, 3, 0), ElementsAre(1, 2, 3));
  EXPECT_THAT(program.fault("f", getArguments(3, 1)).message,
              HasSubstr("index 3 is out of range for 3 elements"));
}

TEST(Invariants, AnEndlessLoopIsNoHangWithoutATurn) {
  Program program = loopOver(R"(
    %c3 = arith.constant 3 : index
    %end:2 = scf.while (%at = %k, %steps = %c0) : (index, index) -> (index, index) {
      %again = arith.cmpi ne, %at, %c0 : index
      scf.condition(%again) %at, %steps : index, index
    } do {
    ^bb0(%at: index, %steps: index):
      %doubled = arith.muli %at, %c2 : index
      %residue = arith.remui %doubled, %c3 : index
      %more = arith.addi %steps, %c1 : index
      scf.yield %residue, %more : index, index
    }
    %count = arith.index_cast %end#1 : index to i64
    %counts = tensor.splat %count[%n] : !v
    %next = arith.addi %x, %counts : !v)");
  EXPECT_THAT(run(program, 3, 2), ElementsAre(3, 4, 5));
  EXPECT_THAT(run(program, 1, 0), ElementsAre(1, 2, 3));
}

} // namespace
} // namespace warpfold::test
