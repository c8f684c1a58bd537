// A loop that starts after a fault ends, whatever the fault has left it with.

#include "Program.h"

namespace warpfold::test {
namespace {

using testing::HasSubstr;
using Floats = std::vector<float>;
using Words = std::vector<int32_t>;

/// Ops that make the scalar %s, which is 4 for the `sound` arguments.
struct Cause {
  const char *name, *parameters, *ops;
  std::vector<Argument> sound, bad;
  const char *message;
};

/// Zeros, and `last` far enough behind the first for another block.
Words endingIn(int32_t last) {
  Words elements(20'000);
  elements.back() = last;
  return elements;
}

Csr oneRow(int32_t column) {
  return {1, 2, Words{0, 2}, Words{0, column}, Floats{1, 3}};
}

Ell oneEllRow(int32_t column) {
  return {1, 2, 2, Words{0, column}, Floats{1, 3}};
}

constexpr const char *gather = R"(
  %y = wf.map %at : tensor<?xi32> -> !v {
  ^bb0(%word: i32):
    %k = arith.index_cast %word : i32 to index
    %element = tensor.extract %x[%k] : !v
    wf.yield %element : f32
  }
  %s = wf.reduce add %y : !v)";

const Cause causes[] = {{"GatherInOneBlock",
                         "%x: !v, %at: tensor<?xi32>",
                         gather,
                         {Floats{0, 4}, Words{0, 0, 0, 0, 0, 0, 0, 0, 1}},
                         {Floats{0, 4}, Words{0, 0, 0, 0, 0, 0, 0, 0, 2}},
                         "index 2"},
                        {"GatherInManyBlocks",
                         "%x: !v, %at: tensor<?xi32>",
                         gather,
                         {Floats{0, 4}, endingIn(1)},
                         {Floats{0, 4}, endingIn(2)},
                         "index 2"},
                        {"Offset",
                         "%x: !v, %offsets: tensor<?xi32>",
                         R"(
  %y = wf.segment_reduce add %x by %offsets : !v by tensor<?xi32>
  %s = wf.reduce add %y : !v)",
                         {Floats{1, 3}, Words{0, 1, 2}},
                         {Floats{1, 3}, Words{0, 1, 3}},
                         "offset 3"},
                        {"CsrColumn",
                         "%A: !wf.matrix<csr, f32, i32>, %x: !v",
                         R"(
  %y = wf.spmv %A, %x : !wf.matrix<csr, f32, i32>, !v
  %s = wf.reduce add %y : !v)",
                         {oneRow(1), Floats{1, 1}},
                         {oneRow(2), Floats{1, 1}},
                         "column 2"},
                        {"EllColumn",
                         "%A: !wf.matrix<ell, f32, i32>, %x: !v",
                         R"(
  %y = wf.spmv %A, %x : !wf.matrix<ell, f32, i32>, !v
  %s = wf.reduce add %y : !v)",
                         {oneEllRow(1), Floats{1, 1}},
                         {oneEllRow(2), Floats{1, 1}},
                         "column 2"},
                        // The loop uses nothing of these two, so it is only
                        // their place that counts.
                        {"Assertion",
                         "%x: !v, %s: f32",
                         R"(
  %top = wf.reduce max %x : !v
  %fits = arith.cmpf olt, %top, %s : f32
  cf.assert %fits, "too small")",
                         {Floats{1}, wf_f32(4)},
                         {Floats{1}, wf_f32(nan)},
                         "too small"},
                        {"BranchPrecondition",
                         "%x: !v, %n: i32, %s: f32",
                         R"(
  %top = wf.reduce max %x : !v
  %taken = arith.cmpf ogt, %top, %zero : f32
  scf.if %taken {
    %none = arith.constant 0 : i32
    %fits = arith.cmpi sgt, %n, %none : i32
    cf.assert %fits, "too few"
  })",
                         {Floats{1}, wf_i32(1), wf_f32(4)},
                         {Floats{1}, wf_i32(0), wf_f32(nan)},
                         "too few"}};

/// Ops that make the scalar %r: 4 if %s is, and else nothing, ever.
struct Loop {
  const char *name, *ops;
};

const Loop loops[] = {{"Scalars", "%r = $COUNT"},
                      {"Counter", R"(
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c4 = arith.constant 4 : i64
  %most = arith.constant 0x7fffffffffffffff : i64
  %isBad = arith.cmpf uno, %s, %s : f32
  %end = arith.select %isBad, %most, %c4 : i64
  %r = scf.for %i = %c0 to %end step %c1 iter_args(%t = %zero) -> f32 : i64 {
    %next = arith.addf %t, %one : f32
    scf.yield %next : f32
  })"},
                      {"Elements", R"(
  %counts = wf.map %x : !v -> !v {
  ^bb0(%unused: f32):
    %count = $COUNT
    wf.yield %count : f32
  }
  %r = wf.reduce max %counts : !v)"},
                      {"Tensors", R"(
  %start = arith.subf %x, %x : !v
  %last, %r = scf.while (%u = %start) : (!v) -> (!v, f32) {
    %t = wf.reduce max %u : !v
    %more = arith.cmpf une, %t, %s : f32
    scf.condition(%more) %u, %t : !v, f32
  } do {
  ^bb0(%u: !v, %t: f32):
    %next = wf.map %u : !v -> !v {
    ^bb0(%old: f32):
      %new = arith.addf %old, %one : f32
      wf.yield %new : f32
    }
    scf.yield %next : !v
  })"}};

/// Fusion would like to move what precedes the loop into the last map.
constexpr const char *frame = R"(
!v = tensor<?xf32>
func.func @f($PARAMETERS) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %one = arith.constant 1.0 : f32
  $CAUSE
  $LOOP
  %scaled = wf.map %x : !v -> !v {
  ^bb0(%old: f32):
    %new = arith.mulf %old, %r : f32
    wf.yield %new : f32
  }
  %total = wf.reduce add %scaled : !v
  return %r, %total : f32, f32
})";

constexpr const char *countUp = R"(scf.while (%t = %zero) : (f32) -> f32 {
    %more = arith.cmpf une, %t, %s : f32
    scf.condition(%more) %t : f32
  } do {
  ^bb0(%t: f32):
    %next = arith.addf %t, %one : f32
    scf.yield %next : f32
  })";

using LaterLoop = testing::TestWithParam<std::tuple<Cause, Loop>>;

TEST_P(LaterLoop, EndsInTheFaultyCallAlone) {
  const auto &[cause, loop] = GetParam();
  std::string source = frame;
  for (auto [name, text] : {std::pair("$PARAMETERS", cause.parameters),
                            {"$CAUSE", cause.ops},
                            {"$LOOP", loop.ops},
                            {"$COUNT", countUp}})
    source = replaceAll(source, name, text);
  Program program(source);
  EXPECT_THAT(program.fault("f", cause.bad).message, HasSubstr(cause.message));
  EXPECT_EQ(program.scalar<float>("f", cause.sound), 4);
}

INSTANTIATE_TEST_SUITE_P(Faults, LaterLoop,
                         testing::Combine(testing::ValuesIn(causes),
                                          testing::ValuesIn(loops)),
                         [](const auto &info) {
                           return std::string(
                                      std::get<Cause>(info.param).name) +
                                  "Then" + std::get<Loop>(info.param).name;
                         });

} // namespace
} // namespace warpfold::test
