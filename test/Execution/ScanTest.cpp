// wf.scan against a plain loop, bit for bit, for combiners that notice the
// order and under strategies that must not change it.

#include "Combiners.h"
#include "Program.h"

#include <bit>

namespace warpfold::test {
namespace {

/// Keeps a subtree for each bit of the count, the greatest first.
Terms scanLine(const Combiner &combiner, const Terms &terms) {
  Terms subtrees, prefixes{combiner.identity};
  for (Bits term : terms) {
    for (int i = 0; i < std::countr_zero(prefixes.size()); ++i) {
      term = combiner.combine(subtrees.back(), term);
      subtrees.pop_back();
    }
    Bits prefix = term;
    for (size_t left = subtrees.size(); left-- > 0;)
      prefix = combiner.combine(subtrees[left], prefix);
    subtrees.push_back(term);
    prefixes.push_back(combiner.combine(combiner.identity, prefix));
  }
  return prefixes;
}

Array scan(const Combiner &combiner, const Terms &x, const Shape &shape,
           int64_t axis, bool isExclusive = false) {
  Terms results(x.size());
  for (const Group &line : groupAlong(shape, {axis})) {
    Terms terms;
    for (int64_t at : line)
      terms.push_back(x[at]);
    Terms prefixes = scanLine(combiner, terms);
    for (size_t i = 0; i < line.size(); ++i)
      results[line[i]] = prefixes[i + !isExclusive];
  }
  return combiner.toArray(results, shape);
}

Combiner integerSum() {
  return {"sum_i32", WF_I32, 0, [](Bits a, Bits b) { return a + b; }};
}

TEST(Scan, ThePlainLoopFoldsEachPrefix) {
  Combiner combiner = lopsidedDifference();
  Terms x = combiner.drawTerms(300);
  Groups prefixes(1);
  Group prefix;
  for (int64_t at = 0; at < std::ssize(x); ++at) {
    prefix.push_back(at);
    prefixes.push_back(prefix);
  }
  EXPECT_EQ(scanLine(combiner, x),
            foldEach(prefixes, x, combiner.combine, combiner.identity));
}

struct Case {
  Combiner combiner;
  bool isExclusive;
  std::string strategy = {};
};

std::ostream &operator<<(std::ostream &stream, const Case &test) {
  return stream << test.combiner.name << (test.isExclusive ? "_exclusive" : "")
                << (test.strategy.empty() ? "" : "_")
                << replaceAll(replaceAll(test.strategy, "=", "_"), " ", "_");
}

class ScanOrder : public testing::TestWithParam<Case> {
protected:
  void check(int64_t axis, const std::vector<Shape> &shapes) const {
    const auto &[combiner, isExclusive, strategy] = GetParam();
    std::string source = R"(
func.func @scan(%x: tensor<$SHAPE$T>) -> tensor<$SHAPE$T> {
  %prefixes = wf.scan $NAME %x axis $AXIS : tensor<$SHAPE$T> $REGION
  return %prefixes : tensor<$SHAPE$T>
})";
    source = replaceAll(source, "$SHAPE",
                        std::string("?x?x?x").substr(0, 2 * shapes[0].size()));
    source =
        replaceAll(source, "$AXIS",
                   std::to_string(axis) + (isExclusive ? " exclusive" : ""));
    Program program = Program::checked(combiner.fillIn(source), strategy);
    for (const Shape &shape : shapes) {
      Terms x = combiner.drawTerms(countOf(shape));
      EXPECT_TRUE(hasBits(program.call("scan", {combiner.toArray(x, shape)})[0],
                          scan(combiner, x, shape, axis, isExclusive)))
          << testing::PrintToString(shape);
    }
    // The last shape could move as vectors, were it not for where it lies.
    const Shape &shape = shapes.back();
    Terms x = combiner.drawTerms(countOf(shape));
    EXPECT_TRUE(
        hasBits(program.callEverywhere("scan", {combiner.toArray(x, shape)})[0],
                scan(combiner, x, shape, axis, isExclusive)));
  }
};

INSTANTIATE_TEST_SUITE_P(
    Each, ScanOrder,
    testing::Values(
        Case{sumOf(WF_F32), false}, Case{integerSum(), true},
        Case{lopsidedDifference(), true, "vector=2 unroll=2 threads=64"},
        Case{integerSum(), false, "vector=2 unroll=2 threads=64"},
        Case{affineComposition(), false, "vector=1 unroll=3 threads=128"}),
    testing::PrintToStringParamName());

TEST_P(ScanOrder, OfAVector) {
  check(0, {{0}, {1}, {7}, {129}, {8192}, {8193}, {30001}, {120003}, {1000}});
}

TEST_P(ScanOrder, OfRows) {
  check(1, {{0, 5},
            {5, 0},
            {70, 1},
            {2100, 3},
            {67, 100},
            {35, 129},
            {9, 512},
            {5, 2049},
            {97, 520},
            {2, 41000},
            {260, 12}});
}

TEST_P(ScanOrder, OfColumns) {
  check(0, {{0, 5},
            {5, 0},
            {1, 70},
            {3, 2101},
            {300, 37},
            {2500, 18},
            {25000, 3},
            {260, 12}});
}

TEST(Scan, OfManyRowsOfManyTiles) {
  Combiner combiner = lopsidedDifference();
  Program program = Program::checked(combiner.fillIn(R"(
func.func @scan(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %prefixes = wf.scan %x axis 1 : tensor<?x?xf32> $REGION
  return %prefixes : tensor<?x?xf32>
})"),
                                     "vector=1 unroll=1 threads=32");
  // Each keeps its block. The one long row has parts of three digits.
  for (const Shape &shape : std::vector<Shape>{{1024, 200}, {1, 70001}}) {
    Terms x = combiner.drawTerms(countOf(shape));
    EXPECT_TRUE(hasBits(program.call("scan", {combiner.toArray(x, shape)})[0],
                        scan(combiner, x, shape, 1)));
  }
}

TEST(Scan, OfEachAxisOfThree) {
  Combiner combiner = lopsidedDifference();
  Program program = Program::checked(combiner.fillIn(R"(
!cube = tensor<?x?x?xf32>
func.func @scans(%x: !cube) -> (!cube, !cube, !cube) {
  %0 = wf.scan %x axis 0 : !cube $REGION
  %1 = wf.scan %x axis 1 : !cube $REGION
  %2 = wf.scan %x axis 2 : !cube $REGION
  return %0, %1, %2 : !cube, !cube, !cube
})"),
                                     "vector=2 unroll=2 threads=32");
  for (const Shape &shape : std::vector<Shape>{
           {3, 0, 2}, {300, 2, 3}, {2, 300, 18}, {2, 3, 700}, {9, 7, 6}}) {
    Terms x = combiner.drawTerms(countOf(shape));
    Results results = program.call("scans", {combiner.toArray(x, shape)});
    for (int64_t axis : {0, 1, 2})
      EXPECT_TRUE(hasBits(results[axis], scan(combiner, x, shape, axis)))
          << "axis " << axis << " of " << testing::PrintToString(shape);
  }
}

TEST(Scan, FusesAndWorksInPlace) {
  Program program = Program::checked(R"(
!v = tensor<?xf32>
func.func @f(%x: !v, %k: tensor<?xi32>) -> (!v {wf.may_alias = [0]}, tensor<?xi32>, f32) {
  %squares = arith.mulf %x, %x : !v
  %sums = wf.scan add %squares : !v
  %rest = arith.subf %sums, %x : !v
  %counts = wf.scan add %k : tensor<?xi32>
  %bits = arith.bitcast %rest : !v to tensor<?xi32>
  %mixed = arith.xori %bits, %counts : tensor<?xi32>
  %total = wf.reduce add %squares : !v
  return %rest, %mixed, %total : !v, tensor<?xi32>, f32
})",
                                     "unroll=1 threads=64");
  for (int64_t length : {5, 70001}) {
    auto x = unevenNumbers<float>(length);
    auto k = smallNumbers<int32_t>(length);
    Terms squares;
    for (float element : x)
      squares.push_back(std::bit_cast<uint32_t>(element * element));
    auto sums = scan(sumOf(WF_F32), squares, {length}, 0).as<float>();
    std::vector<float> rest;
    std::vector<int32_t> mixed;
    for (int32_t i = 0, count = 0; i < length; ++i) {
      rest.push_back(sums[i] - x[i]);
      mixed.push_back(std::bit_cast<int32_t>(rest[i]) ^ (count += k[i]));
    }
    Results results = program.call("f", {x, k}, {.inPlace = {0}});
    EXPECT_TRUE(hasBits(results[0], rest));
    EXPECT_TRUE(hasBits(results[1], mixed));
    EXPECT_EQ(results[2].scalar<float>(), sums.back());
    EXPECT_TRUE(std::ranges::is_sorted(sums));
  }
}

TEST(Scan, EndsWhereTheDeviceSays) {
  Combiner combiner = lopsidedDifference();
  Program program = Program::checked(combiner.fillIn(R"(
!m = tensor<?x?xf32>
func.func @f(%x: !m, %sizes: tensor<2xindex>) -> (!m, !m) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.extract %sizes[%c0] : tensor<2xindex>
  %n = tensor.extract %sizes[%c1] : tensor<2xindex>
  %corner = tensor.extract_slice %x[0, 0] [%m, %n] [1, 1] : !m to !m
  %columns = wf.scan %corner axis 0 : !m $REGION
  %rows = wf.scan %corner axis 1 : !m $REGION
  %0 = tensor.insert_slice %columns into %x[0, 0] [%m, %n] [1, 1] : !m into !m
  %1 = tensor.insert_slice %rows into %x[0, 0] [%m, %n] [1, 1] : !m into !m
  return %0, %1 : !m, !m
})"),
                                     "vector=2 unroll=2 threads=32");
  for (const auto &[shape, corner] :
       std::vector<std::pair<Shape, Shape>>{{{5, 7}, {0, 3}},
                                            {{5, 7}, {4, 7}},
                                            {{2, 70000}, {1, 33001}},
                                            {{4000, 20}, {1100, 17}}}) {
    Terms x = combiner.drawTerms(countOf(shape)), terms;
    auto place = [&](int64_t at) {
      return at / corner[1] * shape[1] + at % corner[1];
    };
    for (int64_t at = 0; at < countOf(corner); ++at)
      terms.push_back(x[place(at)]);
    Results results = program.call("f", {combiner.toArray(x, shape), corner});
    for (int64_t axis : {0, 1}) {
      auto prefixes = scan(combiner, terms, corner, axis).as<uint32_t>();
      Terms expected = x;
      for (int64_t at = 0; at < countOf(corner); ++at)
        expected[place(at)] = prefixes[at];
      EXPECT_TRUE(hasBits(results[axis], combiner.toArray(expected, shape)))
          << "axis " << axis << " of " << testing::PrintToString(corner);
    }
  }
}

TEST(Scan, ReportsABadGatherAmongItsTerms) {
  Program program = Program::checked(R"(
func.func @f(%table: tensor<?xi32>, %at: tensor<?xi32>) -> tensor<?xi32> {
  %terms = wf.map %at : tensor<?xi32> -> tensor<?xi32> {
  ^bb0(%k: i32):
    %i = arith.index_cast %k : i32 to index
    %term = tensor.extract %table[%i] : tensor<?xi32>
    wf.yield %term : i32
  }
  %sums = wf.scan add %terms : tensor<?xi32>
  return %sums : tensor<?xi32>
})");
  std::vector<int32_t> table{3, 5}, at(9001, 1);
  EXPECT_EQ(program.call("f", {table, at})[0].as<int32_t>().back(), 45005);
  at[8000] = 2;
  EXPECT_THAT(program.fault("f", {table, at}).message,
              testing::HasSubstr("index 2 is out of range for 2 elements"));
}

TEST(Scan, MayCancelItself) {
  Program program(R"(
func.func @f(%x: tensor<?xi64>) -> tensor<?xi64> {
  %sums = wf.scan add %x : tensor<?xi64>
  %none = arith.subi %sums, %sums : tensor<?xi64>
  %same = arith.addi %x, %none : tensor<?xi64>
  return %same : tensor<?xi64>
})");
  std::vector<int64_t> x{3, 1, 4};
  EXPECT_EQ(program.call("f", {x})[0].as<int64_t>(), x);
}

} // namespace
} // namespace warpfold::test
