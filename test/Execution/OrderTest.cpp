// Each kind of fold against the reference fold, bit for bit, for combiners that
// notice the order and under strategies that must not change it.

#include "Combiners.h"
#include "Program.h"
#include "Structures.h"

namespace warpfold::test {
namespace {

struct Case {
  Combiner combiner;
  std::string strategy = {};
  /// Whether it takes all shapes, and not only one of each kind.
  bool isThorough = false;
};

std::ostream &operator<<(std::ostream &stream, const Case &test) {
  std::string name = test.combiner.name;
  if (!test.strategy.empty())
    name += "_" + replaceAll(replaceAll(test.strategy, "=", "_"), " ", "_");
  return stream << name;
}

std::vector<Case> getCases() {
  std::vector<Case> cases{
      {sumOf(WF_F32), "", true}, {lopsidedDifference(), "", true},
      {sumOf(WF_F64)},           {sumFromFive()},
      {matrixProduct()},         {affineComposition()},
      {firstNonzero()},          {lastTerm()}};
  for (const char *strategy :
       {"vector=1 unroll=1 threads=32 max_blocks=1",
        "vector=2 unroll=3 threads=64 block=tree max_blocks=3",
        "vector=8 unroll=1 threads=128 block=tree_shuffle max_blocks=7",
        "vector=1 unroll=2 threads=1024 max_blocks=2"})
    cases.insert(cases.end(),
                 {{sumOf(WF_F32), strategy}, {lopsidedDifference(), strategy}});
  cases.insert(
      cases.end(),
      {{sumOf(WF_F64), "vector=1 unroll=5 threads=256 block=tree"},
       {affineComposition(),
        "vector=1 unroll=1 threads=512 block=tree_shuffle max_blocks=40"},
       {lopsidedDifference(),
        "vector=16 unroll=1 threads=32 max_blocks=65536"}});
  return cases;
}

std::string tensorOfRank(size_t rank) {
  std::string type = "$T";
  for (size_t axis = 0; axis < rank; ++axis)
    type.insert(0, "?x");
  return rank == 0 ? type : "tensor<" + type + ">";
}

std::string reduceAlong(size_t rank, const Shape &axes) {
  std::string list;
  for (int64_t axis : axes)
    list += (list.empty() ? "" : ", ") + std::to_string(axis);
  std::string source = R"(
func.func @fold(%x: $IN) -> $OUT {
  %folded = wf.reduce $NAME %x axes [$AXES] : $IN $REGION
  return %folded : $OUT
})";
  source = replaceAll(source, "$IN", tensorOfRank(rank));
  source = replaceAll(source, "$OUT", tensorOfRank(rank - axes.size()));
  return replaceAll(source, "$AXES", list);
}

/// Each power of two up to `greatest`, and its neighbours.
Shape aroundPowersOfTwo(int64_t greatest) {
  Shape sizes{0, 1, 2};
  for (int64_t power = 4; power <= greatest; power *= 2)
    sizes.insert(sizes.end(), {power - 1, power, power + 1});
  return sizes;
}

class Order : public testing::TestWithParam<Case> {
protected:
  Program compile(const std::string &source) const {
    return Program(combiner.fillIn(source), GetParam().strategy);
  }

  /// The thorough cases also move the data to other alignments and pitches.
  Array call(const Program &program,
             const std::vector<Argument> &arguments) const {
    return isThorough ? program.callEverywhere("fold", arguments)[0]
                      : program.call("fold", arguments)[0];
  }

  void checkAxes(const Shape &axes, const std::vector<Shape> &shapes) const {
    Program program = compile(reduceAlong(shapes[0].size(), axes));
    for (const Shape &shape : shapes) {
      Terms x = combiner.drawTerms(countOf(shape));
      EXPECT_TRUE(hasBits(call(program, {combiner.toArray(x, shape)}),
                          combiner.reduce(groupAlong(shape, axes), x)))
          << "axes " << testing::PrintToString(axes) << " of "
          << testing::PrintToString(shape);
    }
  }

  /// Pairs of a number of groups and a number of members.
  std::vector<Shape> getBatches() const {
    std::vector<Shape> batches{{0, 5},    {5, 0},     {70, 1},    {1031, 3},
                               {260, 12}, {67, 100},  {33, 1000}, {8, 4100},
                               {1, 9001}, {3, 20011}, {600, 37}};
    if (isThorough)
      for (int64_t members : aroundPowersOfTwo(1 << 15))
        batches.push_back({2 + 9000 / (members + 20), members});
    return batches;
  }

  void checkMatrices(const std::string &layout) const;

  const Combiner &combiner = GetParam().combiner;
  const bool isThorough = GetParam().isThorough;
};

INSTANTIATE_TEST_SUITE_P(Each, Order, testing::ValuesIn(getCases()),
                         testing::PrintToStringParamName());

TEST_P(Order, OfAVector) {
  std::vector<Shape> shapes{{6}, {100}, {3000}, {21845}, {100003}};
  for (int64_t length : aroundPowersOfTwo(isThorough ? 1 << 18 : 1 << 13))
    shapes.push_back({length});
  checkAxes({0}, shapes);
}

TEST_P(Order, OfAWholeMatrix) { checkAxes({0, 1}, getBatches()); }

TEST_P(Order, OfRows) { checkAxes({1}, getBatches()); }

TEST_P(Order, OfColumns) {
  std::vector<Shape> shapes = getBatches();
  for (Shape &shape : shapes)
    std::ranges::reverse(shape);
  checkAxes({0}, shapes);
}

TEST_P(Order, OfTheAxesOfABox) {
  std::vector<Shape> choices{{1}, {0, 2}};
  if (isThorough)
    choices.insert(choices.end(), {{0}, {2}, {0, 1}, {1, 2}, {0, 1, 2}});
  for (const Shape &axes : choices)
    checkAxes(axes, {{2, 0, 3},
                     {1, 1, 1},
                     {3, 5, 7},
                     {4, 8, 16},
                     {70, 3, 33},
                     {5, 129, 12},
                     {2, 2500, 4},
                     {1100, 2, 6},
                     {2, 3, 4500}});
}

struct Segmentation {
  std::string name;
  Shape lengths;
  /// Elements before the first segment, and after the last.
  int64_t margin = 0;
};

Shape drawLengths(int64_t count, const std::function<double(double)> &shape) {
  Shape lengths;
  for (double uniform : randomVector<double>(count))
    lengths.push_back(static_cast<int64_t>(shape(std::abs(uniform))));
  return lengths;
}

std::vector<Segmentation> getSegmentations(bool isThorough) {
  Shape ramp(41), amongEmpty(3000);
  std::iota(ramp.begin(), ramp.end(), 0);
  amongEmpty[1777] = isThorough ? 300007 : 40009;
  std::vector<Segmentation> all{
      {"none", {}, 10},
      {"all empty", Shape(700), 1},
      {"0 to 40", ramp},
      {"short", drawLengths(1500, [](double u) { return 41 * u; }), 5},
      {"around powers of two", aroundPowersOfTwo(4096), 3},
      {"thousands", {3000, 5001, 0, 2, 7777, 2049, 6144}, 1501},
      {"filling 128 runs",
       {1024, 1, 1016, 8, 1017, 8, 0, 2048, 0, 2032, 16, 2033, 1, 129, 257}},
      {"one among empty", amongEmpty},
      {"heavy tail",
       drawLengths(900, [](double u) { return 3 / (u + 2e-4); })}};
  if (isThorough)
    for (int64_t length :
         {1, 2, 3, 31, 32, 33, 127, 128, 129, 255, 256, 257, 511, 512, 513})
      all.push_back({"all " + std::to_string(length),
                     Shape(6000 / length, length), length % 3});
  return all;
}

Shape getOffsets(const Segmentation &segments) {
  Shape offsets{segments.margin};
  for (int64_t length : segments.lengths)
    offsets.push_back(offsets.back() + length);
  return offsets;
}

TEST_P(Order, OfSegments) {
  Program program = compile(R"(
func.func @fold(%x: tensor<?x$T>, %offsets: tensor<?xi64>) -> tensor<?x$T> {
  %folded = wf.segment_reduce $NAME %x by %offsets : tensor<?x$T> by tensor<?xi64> $REGION
  return %folded : tensor<?x$T>
})");
  for (const Segmentation &segments : getSegmentations(isThorough)) {
    Shape offsets = getOffsets(segments);
    Terms x = combiner.drawTerms(offsets.back() + segments.margin);
    EXPECT_TRUE(
        hasBits(call(program, {combiner.toArray(x, {std::ssize(x)}), offsets}),
                combiner.reduce(groupBetween(offsets), x)))
        << segments.name;
  }
}

constexpr const char *product = R"(
func.func @fold(%A: $M, %x: tensor<?x$T>) -> tensor<?x$T> {
  %y = wf.spmv %A, %x : $M, tensor<?x$T> $SEMIRING
  return %y : tensor<?x$T>
})";

std::vector<Structure> getStructures(bool isThorough) {
  Shape ramp(201);
  std::iota(ramp.begin(), ramp.end(), 0);
  std::vector<Structure> structures{
      {"27 points", stencil({9, 8, 7})},
      {"rows of 0 to 200", withLengths(300, ramp)},
      {"power law", powerLaw(700)},
      {"long rows", withLengths(900, {5000, 0, 3, 4097, 13000})}};
  if (!isThorough)
    return structures;
  structures.insert(
      structures.end(),
      {{"many rows of 27 points", stencil({23, 19, 20})},
       {"many uneven rows", scattered(9000, 9000, 20)},
       {"around powers of two", withLengths(70000, aroundPowersOfTwo(8192))},
       {"a row of 40000", withLengths(50000, {9, 40000, 200})}});
  structures.insert(structures.end(), allStructures().begin(),
                    allStructures().end());
  return structures;
}

void Order::checkMatrices(const std::string &layout) const {
  MatrixType type{layout, combiner.type};
  Program program = compile(type.fillIn(product));
  for (const auto &[name, structure] : getStructures(isThorough)) {
    Sparse matrix = combiner.drawValues(structure);
    Terms x = combiner.drawTerms(matrix.columns);
    std::vector<LaidOut> forms = allForms(matrix, type);
    // The later forms have no order of their own.
    forms.erase(forms.begin() + std::min<size_t>(forms.size(), 2), forms.end());
    for (const LaidOut &form : forms)
      EXPECT_TRUE(hasBits(
          program.call("fold", {form.argument,
                                combiner.toArray(x, {matrix.columns})})[0],
          combiner.multiply(matrix, getRowOrder(form.argument), x)))
          << name << ", " << form.name;
  }
}

TEST_P(Order, OfCsrRows) { checkMatrices("csr"); }
TEST_P(Order, OfEllRows) { checkMatrices("ell"); }
TEST_P(Order, OfSellRows) { checkMatrices("sell"); }
TEST_P(Order, OfPackedRows) { checkMatrices("packed"); }

void expectOrderAsStored(const Sparse &structure, const std::string &layout,
                         const std::string &strategy = "") {
  Combiner combiner = lopsidedDifference();
  MatrixType type{layout, combiner.type};
  Sparse matrix = combiner.drawValues(structure);
  Terms x = combiner.drawTerms(matrix.columns);
  Argument form = layOut(matrix, type);
  Results results =
      Program(combiner.fillIn(type.fillIn(product)), strategy)
          .call("fold", {form, combiner.toArray(x, {matrix.columns})});
  EXPECT_TRUE(
      hasBits(results[0], combiner.multiply(matrix, getRowOrder(form), x)));
}

TEST(OrderOfHotColumns, IsThatOfTheRowsAsStored) {
  expectOrderAsStored(graphWithHubs(), "packed");
}

/// Only a large stencil has gaps. The rows at the ends of its lines lack a
/// third of the steps, so their lanes sit a round out.
TEST(OrderOfPatternsWithGaps, IsThatOfTheRowsAsStored) {
  Sparse grid = stencil({48, 42, 42});
  expectOrderAsStored(grid, "packed");
  expectOrderAsStored(grid, "packed", "unroll=2");
}

/// So many rows get a kernel of their own, whose last batch has several
/// lengths.
TEST(OrderOfManyRows, IsThatOfTheirSlots) {
  constexpr int64_t rows = 1 << 17, sliceHeight = 32, longest = 18;
  Shape lengths(rows);
  for (int64_t slice = 0; slice <= longest; ++slice)
    lengths[slice * sliceHeight] = slice;
  expectOrderAsStored(withLengths(100, lengths), "sell");
}

/// The slopes and the offsets of affineComposition() as two tensors.
TEST(OrderOfTuples, KeepsLeftBeforeRight) {
  Program program(replaceAll(R"(
!v = tensor<?xi32>
!m = tensor<?x?xi32>
func.func @whole(%s: !m, %t: !m) -> (i32, i32) {
  %maps:2 = wf.reduce %s, %t : !m, !m $COMPOSE
  return %maps#0, %maps#1 : i32, i32
}
func.func @rows(%s: !m, %t: !m) -> (!v, !v) {
  %maps:2 = wf.reduce %s, %t axes [1] : !m, !m $COMPOSE
  return %maps#0, %maps#1 : !v, !v
}
func.func @columns(%s: !m, %t: !m) -> (!v, !v) {
  %maps:2 = wf.reduce %s, %t axes [0] : !m, !m $COMPOSE
  return %maps#0, %maps#1 : !v, !v
}
func.func @segments(%s: !v, %t: !v, %offsets: tensor<?xi64>) -> (!v, !v) {
  %maps:2 = wf.segment_reduce %s, %t by %offsets : !v, !v by tensor<?xi64> $COMPOSE
  return %maps#0, %maps#1 : !v, !v
})",
                             "$COMPOSE", R"(identities [1 : i32, 0 : i32] {
  ^bb0(%s0: i32, %t0: i32, %s1: i32, %t1: i32):
    %slope = arith.muli %s0, %s1 : i32
    %scaled = arith.muli %t0, %s1 : i32
    %offset = arith.addi %scaled, %t1 : i32
    wf.yield %slope, %offset : i32, i32
  })"));
  Combiner affine = affineComposition();
  auto half = [](const Terms &maps, int shift, const Shape &shape) {
    Array halves(WF_I32, shape);
    for (int64_t i = 0; i < std::ssize(maps); ++i)
      halves.setBits(i, maps[i] >> shift);
    return halves;
  };
  auto check = [&](const std::string &entry, const Shape &shape,
                   const Groups &groups, std::vector<Argument> arguments = {}) {
    SCOPED_TRACE(entry + testing::PrintToString(shape));
    Terms maps = affine.drawTerms(countOf(shape));
    arguments.insert(arguments.begin(),
                     {half(maps, 0, shape), half(maps, 32, shape)});
    Results results = program.call(entry, arguments);
    Terms composed = affine.reduce(groups, maps).as<Bits>();
    EXPECT_TRUE(hasBits(results[0], half(composed, 0, results[0].shape)));
    EXPECT_TRUE(hasBits(results[1], half(composed, 32, results[1].shape)));
  };
  for (const Shape &shape : {Shape{3, 5}, {130, 67}, {3, 20011}, {9001, 8}}) {
    check("whole", shape, groupAlong(shape, {0, 1}));
    check("rows", shape, groupAlong(shape, {1}));
    check("columns", shape, groupAlong(shape, {0}));
  }
  for (const Segmentation &segments : getSegmentations(false)) {
    Shape offsets = getOffsets(segments);
    check("segments", {offsets.back()}, groupBetween(offsets), {offsets});
  }
}

/// Or the tests above could pass in any order.
TEST(ReferenceFold, IsTheTreeOfTheManual) {
  auto spell = [](const Group &group) {
    return fold(
        group, [](int64_t at) { return std::to_string(at); },
        [](const std::string &a, const std::string &b) {
          return "(" + a + " " + b + ")";
        },
        std::string("e"));
  };
  EXPECT_EQ(spell({}), "e");
  EXPECT_EQ(spell({padding, padding}), "e");
  EXPECT_EQ(spell({0}), "(e 0)");
  EXPECT_EQ(spell({0, 1, 2, 3, 4}), "(e (((0 1) (2 3)) 4))");
  EXPECT_EQ(spell({0, 1, 2, 3, 4, 5, 6}), "(e (((0 1) (2 3)) ((4 5) 6)))");
  EXPECT_EQ(spell({padding, 0, 1, 2, padding}), "(e (0 (1 2)))");
}

} // namespace
} // namespace warpfold::test
