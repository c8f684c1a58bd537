// Several vectors that share a matrix or offsets: each gets the bits of the one
// order, as it would alone.

#include "Layouts.h"
#include "Program.h"
#include "Structures.h"

#include <map>

namespace warpfold::test {
namespace {

using testing::Contains, testing::EndsWith, testing::HasSubstr, testing::IsNan;
using Longs = std::vector<int64_t>;

constexpr const char *update = R"(
func.func @f(%A: $M, %X: tensor<?x?xf64>, %beta: f64, %Y: tensor<?x?xf64>)
    -> (tensor<?x?xf64> {wf.may_alias = [3]}) {
  %Z = wf.spmv %A, %X plus %Y times %beta : $M, tensor<?x?xf64>, tensor<?x?xf64>
  return %Z : tensor<?x?xf64>
})";

/// For each of `groups` a row of `width` folds.
template <typename T>
Array foldColumns(const Groups &groups, int64_t width, auto getTerm,
                  auto combine, T identity) {
  std::vector<T> results;
  for (const Group &group : groups)
    for (int64_t k = 0; k < width; ++k)
      results.push_back(fold(
          group, [&](int64_t at) { return getTerm(at, k); }, combine,
          identity));
  return {results, {std::ssize(groups), width}};
}

Array randomRows(int64_t rows, int64_t width, unsigned seed = 2) {
  return {randomVector<double>(rows * width, seed), {rows, width}};
}

/// A X + Y.
void checkUpdate(const Program &program, const Sparse &structure,
                 const MatrixType &type, int64_t width,
                 const Placement &placement) {
  Sparse matrix = withRandomValues(structure, type.value);
  Array x = randomRows(matrix.columns, width),
        y = randomRows(matrix.rows, width, 3);
  Numbers elements = x.as<double>(), added = y.as<double>();
  std::vector<LaidOut> forms = allForms(matrix, type);
  if (forms.empty())
    return;
  const Argument &form = forms[width % forms.size()].argument;
  auto getTerm = [&](int64_t at, int64_t k) {
    const Triplet &entry = matrix.entries[at];
    return entry.value * elements[entry.column * width + k];
  };
  Numbers expected = foldColumns(groupByRow(matrix, getRowOrder(form)), width,
                                 getTerm, std::plus(), -0.0)
                         .as<double>();
  std::ranges::transform(expected, added, expected.begin(), std::plus());
  EXPECT_TRUE(hasBits(program.call("f", {form, x, wf_f64(1), y}, placement)[0],
                      expected));
}

class Vectors : public LayoutTest {
protected:
  MatrixType type{GetParam(), WF_F64};

  const Program &getUpdate() const {
    static auto &programs = *new std::map<std::string, Program>;
    if (!programs.contains(type.layout))
      programs.emplace(type.layout, Program::checked(type.fillIn(update)));
    return programs.at(type.layout);
  }
};
INSTANTIATE_FOR_EACH_LAYOUT(Vectors);

TEST_P(Vectors, KeepTheOrderInEveryStructure) {
  int64_t turn = 0;
  for (const auto &[name, structure] : allStructures()) {
    SCOPED_TRACE(name);
    // The emulator would take seconds for their rows or their padding.
    if (structure.rows > 3000 || (type.layout == "ell" && name == "power law"))
      continue;
    checkUpdate(getUpdate(), structure, type, 2 + turn++ % 3, {.inPlace = {3}});
  }
}

TEST_P(Vectors, TakeAnyWidthAndPitch) {
  Sparse matrix = withLengths(9, {3, 0, 70, 8, 300, 1, 17});
  for (int64_t width : {0, 1, 6, 16, 33, 66, 130}) {
    SCOPED_TRACE(width);
    checkUpdate(getUpdate(), matrix, type, width, {});
    checkUpdate(getUpdate(), matrix, type, width, {width % 4 / 2, 1});
  }
  checkUpdate(getUpdate(), withLengths(9, {5000, 2}), type, 18, {});
}

/// A matrix of many tiles has more lanes across the vectors.
TEST_P(Vectors, TakeShortRowsWhereTheyAreMany) {
  Longs lengths;
  for (int64_t row = 0; row < (type.layout == "packed" ? 66000 : 2100); ++row)
    lengths.push_back(row % 1024 == 5 ? 90 : row % 3);
  checkUpdate(getUpdate(), withLengths(100, lengths), type, 18, {});
}

TEST_P(Vectors, MayHaveNoRowsWhereTheMatrixHasNoColumns) {
  checkUpdate(getUpdate(), {3, 0, {}}, type, 4, {});
}

TEST_P(Vectors, NeedEqualWidths) {
  EXPECT_THAT(getUpdate().refusal("f",
                                  {layOut({2, 2, {}}, type), randomRows(2, 3),
                                   wf_f64(1), randomRows(2, 4)},
                                  {randomRows(2, 3)}),
              EndsWith("but Y has 4 columns and X has 3 columns"));
}

/// Its `add` keeps the last term that is not 0, so it does not commute, and its
/// identity is not exact.
constexpr const char *lastTerm = R"(
func.func @f(%A: $M, %X: tensor<?x5xi32>) -> tensor<?x5xi32> {
  %Y = wf.spmv %A, %X : $M, tensor<?x5xi32> identity 0 : i32 add {
  ^bb0(%a: i32, %b: i32):
    %zero = arith.constant 0 : i32
    %none = arith.cmpi eq, %b, %zero : i32
    %last = arith.select %none, %a, %b : i32
    wf.yield %last : i32
  } mul {
  ^bb0(%entry: i16, %x: i32):
    %wide = arith.extsi %entry : i16 to i32
    %term = arith.addi %wide, %x : i32
    wf.yield %term : i32
  }
  return %Y : tensor<?x5xi32>
})";

TEST_P(Vectors, TakeASemiringOfTheUsers) {
  type = {GetParam(), WF_I16, WF_I64};
  Sparse matrix =
      withRandomValues(withLengths(40, {2, 0, 5000, 90, 9}), type.value);
  std::vector<int32_t> x = smallNumbers<int32_t>(matrix.columns * 5);
  auto getTerm = [&](int64_t at, int64_t k) {
    const Triplet &entry = matrix.entries[at];
    return static_cast<int32_t>(entry.value) + x[entry.column * 5 + k];
  };
  EXPECT_TRUE(hasBits(
      Program(type.fillIn(lastTerm), "unroll=2")
          .call("f", {layOut(matrix, type), Array(x, {matrix.columns, 5})})[0],
      foldColumns(
          groupByRow(matrix, RowOrder::AsListed), 5, getTerm,
          [](int32_t a, int32_t b) { return b == 0 ? a : b; }, 0)));
}

TEST_P(Vectors, ABadColumnSpoilsItsRowAlone) {
  if (type.layout == "packed")
    GTEST_SKIP() << "packing checks the columns";
  for (int64_t length : {3, 200, 3000}) {
    Sparse matrix = withRandomValues(withLengths(7, {2, length, 1}), WF_F64);
    matrix.entries[length].column = 7;
    Fault fault =
        getUpdate().fault("f", {layOut(matrix, type), randomRows(7, 4),
                                wf_f64(0), randomRows(3, 4)});
    EXPECT_EQ(fault.message,
              "f: test:4:8: column 7 is out of range for 7 columns");
    EXPECT_THAT(fault.results[0].as<double>(), Contains(IsNan()).Times(4));
  }
}

constexpr const char *segments = R"(
func.func @sums(%x: tensor<?x?xf32>, %offsets: tensor<?xi64>) -> tensor<?x?xf32> {
  %sums = wf.segment_reduce add %x by %offsets : tensor<?x?xf32> by tensor<?xi64>
  return %sums : tensor<?x?xf32>
}
func.func @gathered(%x: tensor<?x3xf32>, %rows: tensor<?xi64>, %offsets: tensor<?xi64>)
    -> (tensor<?x3xf32>, f32) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %rows, %c0 : tensor<?xi64>
  %taken = tensor.generate %n {
  ^bb0(%j: index, %k: index):
    %word = tensor.extract %rows[%j] : tensor<?xi64>
    %row = arith.index_cast %word : i64 to index
    %element = tensor.extract %x[%row, %k] : tensor<?x3xf32>
    tensor.yield %element : f32
  } : tensor<?x3xf32>
  %sums = wf.segment_reduce add %taken by %offsets : tensor<?x3xf32> by tensor<?xi64>
  %sizes = math.absf %sums : tensor<?x3xf32>
  %top = wf.reduce max %sizes : tensor<?x3xf32>
  return %sizes, %top : tensor<?x3xf32>, f32
})";

const Program &getSegments() {
  static const auto &program = *new Program(Program::checked(segments));
  return program;
}

/// Pieces end at, before and after the multiples of any span. The first and the
/// last rows are in no segment.
const Longs offsets{3,    3,    4,    12,   21,   149,  278,  512,
                    1536, 1537, 6000, 6040, 8192, 9001, 9001, 13500};

TEST(SegmentVectors, KeepTheOrder) {
  constexpr int64_t rows = 13600;
  for (int64_t width : {1, 7, 8, 72}) {
    std::vector<float> x = randomVector<float>(rows * width);
    EXPECT_TRUE(hasBits(
        getSegments().call("sums", {Array(x, {rows, width}), offsets})[0],
        foldColumns(
            groupBetween(offsets), width,
            [&](int64_t at, int64_t k) { return x[at * width + k]; },
            std::plus(), 0.F)))
        << width;
  }
}

TEST(SegmentVectors, ShareWarpsWhereTheyAreMany) {
  Longs many{0};
  for (int64_t i = 0; i < 9000; ++i)
    many.push_back(many.back() + (i % 1000 == 7 ? i / 10 : i % 4));
  constexpr int64_t width = 32;
  std::vector<float> x = randomVector<float>(many.back() * width);
  EXPECT_TRUE(hasBits(
      getSegments().call("sums", {Array(x, {many.back(), width}), many})[0],
      foldColumns(
          groupBetween(many), width,
          [&](int64_t at, int64_t k) { return x[at * width + k]; }, std::plus(),
          0.F)));
}

TEST(SegmentVectors, MayBeNoneOrEmpty) {
  auto sum = [](const Shape &shape, const Longs &bounds) {
    return getSegments().call("sums", {Array(WF_F32, shape), bounds})[0];
  };
  EXPECT_EQ(sum({9000, 3}, {0}).shape, (Shape{0, 3}));
  EXPECT_EQ(sum({9000, 0}, {0, 9000}).shape, (Shape{1, 0}));
  EXPECT_EQ(sum({0, 2}, {0, 0}).as<float>(), std::vector<float>(2));
}

TEST(SegmentVectors, GatherTheirRows) {
  std::vector<float> x = randomVector<float>(30);
  Longs rows(offsets.back() + 1);
  for (int64_t j = 0; j < std::ssize(rows); ++j)
    rows[j] = j * j % 10;
  // No segment has these two.
  rows[2] = rows.back() = 10;
  std::vector<float> sizes =
      foldColumns(
          groupBetween(offsets), 3,
          [&](int64_t at, int64_t k) { return x[rows[at] * 3 + k]; },
          std::plus(), 0.F)
          .as<float>();
  for (float &size : sizes)
    size = std::abs(size);
  Results results =
      getSegments().call("gathered", {Array(x, {10, 3}), rows, offsets});
  EXPECT_TRUE(hasBits(results[0], sizes));
  EXPECT_EQ(results[1].scalar<float>(), std::ranges::max(sizes));

  rows[5000] = -1;
  EXPECT_THAT(
      getSegments()
          .fault("gathered", {Array(x, {10, 3}), rows, offsets})
          .message,
      EndsWith("index -1 is out of range for 10 elements along axis 0"));
}

TEST(SegmentVectors, BadOffsetsLeadToNoStrayAccess) {
  Array x(WF_F32, {3000, 16});
  for (const Longs &bad : std::vector<Longs>{{0, 3001},
                                             {-1, 3000},
                                             {0, 3000, 0, 3000, 5, 2900},
                                             {2000, 1000, 3000},
                                             {INT64_MIN, INT64_MAX, 0, 3000},
                                             {0, 1500, INT64_MAX}})
    EXPECT_THAT(getSegments().fault("sums", {x, bad}).message,
                HasSubstr("offset"));
}

} // namespace
} // namespace warpfold::test
