// Folds whose terms come from other folds, against the reference fold: a dot
// product behind each kind of them, and rows that use their own sums.

#include "Combiners.h"
#include "Program.h"
#include "Structures.h"

#include <cmath>

namespace warpfold::test {
namespace {

using Floats = std::vector<float>;

Floats sumEach(const Groups &groups, const Floats &terms) {
  return foldEach(groups, terms, std::plus(), 0.0F);
}

Floats tabulate(size_t count, const std::function<float(size_t)> &element) {
  Floats elements;
  for (size_t i = 0; i < count; ++i)
    elements.push_back(element(i));
  return elements;
}

float dot(const Floats &x, const Floats &y) {
  Floats products = tabulate(x.size(), [&](size_t i) { return x[i] * y[i]; });
  return sumEach(groupBetween({0, std::ssize(x)}), products)[0];
}

Array scalarOf(float number) { return {Floats{number}, {}}; }

/// @produce makes q from $OPERANDS, and from a vector p or a scalar s, both of
/// which change with each turn of the loop.
constexpr const char *dots = R"(
!v = tensor<?xf32>
func.func private @produce($OPERANDS, %p: !v, %s: f32) -> !v {
  $PRODUCE
  return %q : !v
}
func.func @dot($OPERANDS, %p: !v, %s: f32) -> (!v, f32) {
  %q = func.call @produce($NAMES, %p, %s) : ($TYPES, !v, f32) -> !v
  %products = arith.mulf %p, %q : !v
  %dot = wf.reduce add %products : !v
  return %q, %dot : !v, f32
}
func.func @step($OPERANDS, %p: !v, %s: f32) -> (!v, f32) {
  %q, %dot = func.call @dot($NAMES, %p, %s) : ($TYPES, !v, f32) -> (!v, f32)
  %next = wf.map %q : !v -> !v {
  ^bb0(%qi: f32):
    %scaled = arith.divf %qi, %dot : f32
    wf.yield %scaled : f32
  }
  %squares = arith.mulf %next, %next : !v
  %square = wf.reduce add %squares : !v
  return %next, %square : !v, f32
}
func.func @loop($OPERANDS, %p0: !v, %s0: f32, %turns: i32) -> (!v, f32) {
  %c0 = arith.constant 0 : i32
  %c1 = arith.constant 1 : i32
  %last:2 = scf.for %turn = %c0 to %turns step %c1 iter_args(%p = %p0, %s = %s0) -> (!v, f32) : i32 {
    %next:2 = func.call @step($NAMES, %p, %s) : ($TYPES, !v, f32) -> (!v, f32)
    scf.yield %next#0, %next#1 : !v, f32
  }
  return %last#0, %last#1 : !v, f32
})";

/// With operands that are called %a, %b and so on.
Program compileDots(const std::vector<std::string> &types,
                    const std::string &produce, const std::string &strategy) {
  std::string operands, names, typeList;
  for (size_t i = 0; i < types.size(); ++i) {
    std::string comma = i == 0 ? "" : ", ", name{'%', char('a' + i)};
    operands.append(comma).append(name).append(": ").append(types[i]);
    names += comma + name;
    typeList += comma + types[i];
  }
  std::string source = replaceAll(dots, "$PRODUCE", produce);
  source = replaceAll(source, "$OPERANDS", operands);
  source = replaceAll(source, "$NAMES", names);
  return Program(replaceAll(source, "$TYPES", typeList), strategy);
}

struct State {
  Floats p;
  float s;
};

/// Each of `groups` sums some of what `getTerms` gives.
void checkDots(const Program &program, std::vector<Argument> arguments,
               const Groups &groups,
               const std::function<Floats(const State &)> &getTerms) {
  auto expect = [&](const char *entry, const State &state) {
    Results results = program.call(entry, arguments);
    EXPECT_TRUE(hasBits(results[0], state.p)) << entry;
    EXPECT_TRUE(hasBits(results[1], scalarOf(state.s))) << entry;
  };
  auto step = [&](const State &state) {
    Floats q = sumEach(groups, getTerms(state));
    float scale = dot(state.p, q);
    Floats next = tabulate(q.size(), [&](size_t i) { return q[i] / scale; });
    return State{next, dot(next, next)};
  };

  State start{unevenNumbers<float>(std::ssize(groups), /*seed=*/2), 0.3F};
  arguments.insert(arguments.end(), {start.p, wf_f32(start.s)});
  Floats q = sumEach(groups, getTerms(start));
  expect("dot", {q, dot(start.p, q)});
  State next = step(start);
  expect("step", next);
  arguments.emplace_back(immediate(int32_t{2}));
  expect("loop", step(next));
}

/// For terms that are a tensor's elements times s.
void checkDots(const Program &program, const Shape &shape, const Groups &groups,
               std::vector<Argument> arguments = {}) {
  Floats x = unevenNumbers<float>(countOf(shape));
  arguments.insert(arguments.begin(), Array(x, shape));
  checkDots(program, arguments, groups, [&](const State &state) {
    return tabulate(x.size(), [&](size_t i) { return x[i] * state.s; });
  });
}

std::string scale(const std::string &type) {
  return "%terms = wf.map %a : " + type + " -> " + type + R"( {
  ^bb0(%element: f32):
    %term = arith.mulf %element, %s : f32
    wf.yield %term : f32
  }
  )";
}

/// The parameter is a strategy.
using FusedOrder = testing::TestWithParam<std::string>;

INSTANTIATE_TEST_SUITE_P(
    Each, FusedOrder,
    testing::Values("", "vector=2 unroll=3 threads=64 block=tree max_blocks=5"),
    [](const auto &test) { return test.param.empty() ? "default" : "small"; });

void checkAxis(int64_t axis, const std::string &strategy) {
  std::string type = "tensor<?x?xf32>";
  Program program =
      compileDots({type},
                  scale(type) + "%q = wf.reduce add %terms axes [" +
                      std::to_string(axis) + "] : " + type,
                  strategy);
  for (const Shape &shape : {Shape{1, 1},
                             {37, 5},
                             {300, 100},
                             {9001, 3},
                             {3, 9001},
                             {70, 1028},
                             {2052, 33}}) {
    SCOPED_TRACE(testing::PrintToString(shape));
    checkDots(program, shape, groupAlong(shape, {axis}));
  }
}

TEST_P(FusedOrder, OfADotBehindRowSums) { checkAxis(1, GetParam()); }
TEST_P(FusedOrder, OfADotBehindColumnSums) { checkAxis(0, GetParam()); }

/// A prologue has a way for the partials that a warp holds, for those of a
/// block and for more. Past 2^18 members, a thread takes several batches.
TEST(OrderOfPartials, IsTheSameForAnyCount) {
  auto check = [](const std::string &strategy, const Shape &lengths) {
    Program program =
        compileDots({"!v"}, replaceAll(scale("!v"), "%terms", "%q"), strategy);
    for (int64_t length : lengths) {
      SCOPED_TRACE(length);
      checkDots(program, {length}, groupAlong({length, 1}, {1}));
    }
  };
  check("", {1, 513, 65536, 65537, 262144, 262145});
  check("vector=1 unroll=1 threads=64 max_blocks=4096",
        {8192, 8193, 16384, 16385, 32769, 70001});
}

/// Regular and irregular, with few rows and with many.
const std::vector<Structure> &getSquares() {
  static const std::vector<Structure> squares{
      {"a small stencil", stencil({45, 31})},
      {"a large stencil", stencil({131, 67})},
      {"blocks", stencil({9, 7}, 5)},
      {"few uneven rows", scattered(333, 333, 70)},
      {"many uneven rows", scattered(9001, 9001, 9)},
      {"a small power law", powerLaw(700)},
      {"a large power law", powerLaw(8500)},
      {"one long row among few", lopsided(2500)},
      {"one long row among many", lopsided(8300)}};
  return squares;
}

TEST_P(FusedOrder, OfADotBehindSegmentSums) {
  Program program = compileDots(
      {"!v", "tensor<?xi64>"},
      scale("!v") +
          "%q = wf.segment_reduce add %terms by %b : !v by tensor<?xi64>",
      GetParam());
  for (const auto &[name, structure] : getSquares()) {
    SCOPED_TRACE(name);
    Shape offsets{3};
    for (const Group &row : groupByRow(structure, RowOrder::AsListed))
      offsets.push_back(offsets.back() + std::ssize(row));
    checkDots(program, {offsets.back()}, groupBetween(offsets), {offsets});
  }
}

void checkProducts(const std::string &layout, const std::string &strategy) {
  MatrixType type{layout, WF_F32};
  Program program =
      compileDots({type.fillIn("$M")},
                  type.fillIn("%q = wf.spmv %a, %p : $M, !v"), strategy);
  for (const auto &[name, structure] : getSquares()) {
    SCOPED_TRACE(name);
    Sparse matrix = withRandomValues(structure, WF_F32);
    std::vector<LaidOut> forms = allForms(matrix, type);
    if (forms.empty())
      continue;
    checkDots(program, {forms[0].argument},
              groupByRow(matrix, getRowOrder(forms[0].argument)),
              [&](const State &state) {
                return tabulate(matrix.entries.size(), [&](size_t i) {
                  auto [row, column, value] = matrix.entries[i];
                  return static_cast<float>(value) * state.p[column];
                });
              });
  }
}

TEST_P(FusedOrder, OfADotBehindCsr) { checkProducts("csr", GetParam()); }
TEST_P(FusedOrder, OfADotBehindEll) { checkProducts("ell", GetParam()); }
TEST_P(FusedOrder, OfADotBehindSell) { checkProducts("sell", GetParam()); }
TEST_P(FusedOrder, OfADotBehindPacked) { checkProducts("packed", GetParam()); }

/// Few rows and many of each width.
std::vector<Shape> getRowShapes() {
  std::vector<Shape> shapes;
  for (int64_t width :
       {1,   2,    3,    8,    31,   32,   33,    100,   128,   129,
        512, 1000, 1024, 2049, 4096, 8191, 16388, 32768, 40000, 65540})
    shapes.insert(shapes.end(),
                  {{1, width}, {3 + 30000 / (width + 20), width}});
  shapes.push_back({140, 4100});
  return shapes;
}

TEST_P(FusedOrder, OfSoftmax) {
  Program program(R"(
!v = tensor<?xf32>
!m = tensor<?x?xf32>
func.func @exp(%x: !v) -> !v {
  %y = math.exp %x : !v
  return %y : !v
}
func.func @softmax(%x: !m) -> !m {
  %peaks = wf.reduce max %x axes [1] : !m
  %weights = wf.map %x : !m -> !m {
  ^bb0(%element: f32, %i: index, %j: index):
    %peak = tensor.extract %peaks[%i] : !v
    %shifted = arith.subf %element, %peak : f32
    %weight = math.exp %shifted : f32
    wf.yield %weight : f32
  }
  %sums = wf.reduce add %weights axes [1] : !m
  %y = wf.map %weights : !m -> !m {
  ^bb0(%weight: f32, %i: index, %j: index):
    %sum = tensor.extract %sums[%i] : !v
    %share = arith.divf %weight, %sum : f32
    wf.yield %share : f32
  }
  return %y : !m
})",
                  GetParam());
  for (const Shape &shape : getRowShapes()) {
    size_t width = shape[1];
    Groups rows = groupAlong(shape, {1});
    Floats x = unevenNumbers<float>(countOf(shape));
    Floats peaks = foldEach(rows, x, std::ranges::max, -inf);
    Floats shifted =
        tabulate(x.size(), [&](size_t i) { return x[i] - peaks[i / width]; });
    // The C library's exp has other bits.
    Floats weights = program.call("exp", {shifted})[0].as<float>();
    Floats sums = sumEach(rows, weights);
    Floats y = tabulate(x.size(),
                        [&](size_t i) { return weights[i] / sums[i / width]; });
    EXPECT_TRUE(hasBits(program.call("softmax", {Array(x, shape)})[0], y))
        << testing::PrintToString(shape);
  }
}

TEST_P(FusedOrder, OfLayerNorm) {
  Program program(R"(
!v = tensor<?xf32>
!m = tensor<?x?xf32>
#each = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>
#column = affine_map<(i, j) -> (j)>
func.func @layer_norm(%x: !m, %gains: !v, %width: f32) -> (!m, !v) {
  %sums = wf.reduce add %x axes [1] : !m
  %centred = linalg.generic {indexing_maps = [#each, #row, #each], iterator_types = ["parallel", "parallel"]}
      ins(%x, %sums : !m, !v) outs(%x : !m) {
  ^bb0(%element: f32, %sum: f32, %unused: f32):
    %mean = arith.divf %sum, %width : f32
    %deviation = arith.subf %element, %mean : f32
    linalg.yield %deviation : f32
  } -> !m
  %squares = arith.mulf %centred, %centred : !m
  %spreads = wf.reduce add %squares axes [1] : !m
  %y = linalg.generic {indexing_maps = [#each, #row, #column, #each], iterator_types = ["parallel", "parallel"]}
      ins(%centred, %spreads, %gains : !m, !v, !v) outs(%x : !m) {
  ^bb0(%deviation: f32, %spread: f32, %gain: f32, %unused: f32):
    %epsilon = arith.constant 1.0e-5 : f32
    %variance = arith.divf %spread, %width : f32
    %padded = arith.addf %variance, %epsilon : f32
    %root = math.sqrt %padded : f32
    %unit = arith.divf %deviation, %root : f32
    %scaled = arith.mulf %unit, %gain : f32
    linalg.yield %scaled : f32
  } -> !m
  return %y, %sums : !m, !v
})",
                  GetParam());
  for (const Shape &shape : getRowShapes()) {
    SCOPED_TRACE(testing::PrintToString(shape));
    size_t width = shape[1];
    auto count = static_cast<float>(width);
    Groups rows = groupAlong(shape, {1});
    Floats x = unevenNumbers<float>(countOf(shape));
    Floats gains = unevenNumbers<float>(shape[1], /*seed=*/2);
    Floats sums = sumEach(rows, x);
    Floats centred = tabulate(
        x.size(), [&](size_t i) { return x[i] - sums[i / width] / count; });
    Floats spreads = sumEach(rows, tabulate(x.size(), [&](size_t i) {
                               return centred[i] * centred[i];
                             }));
    Floats y = tabulate(x.size(), [&](size_t i) {
      return centred[i] / std::sqrt(spreads[i / width] / count + 1e-5F) *
             gains[i % width];
    });
    // Every other shape is misaligned and pitched.
    Results results =
        program.call("layer_norm", {Array(x, shape), gains, wf_f32(count)},
                     {shape[0] % 2, shape[0] % 2 * 3});
    EXPECT_TRUE(hasBits(results[0], y));
    EXPECT_TRUE(hasBits(results[1], sums));
  }
}

} // namespace
} // namespace warpfold::test
