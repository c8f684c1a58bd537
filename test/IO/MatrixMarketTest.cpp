// Reading Matrix Market files. In the fixtures, `|` ends a line and `MM` stands
// for the start of a matrix's banner.

#include "io/MatrixMarket.h"

#include "Support.h"

#include <cmath>

namespace warpfold::io {
namespace {

using enum ElementType;
using namespace std::string_literals;

File fileOf(std::string text) {
  std::ranges::replace(text, '|', '\n');
  if (text.starts_with("MM"))
    text.replace(0, 2, "%%MatrixMarket matrix");
  return {"a.mtx", text};
}

/// The file's matrix times [1, 2, 3, ...].
std::vector<double> product(const std::string &text) {
  CsrMatrix matrix = parseSparseMatrixMarket(fileOf(text), F64);
  std::vector<double> y(matrix.rows());
  for (int64_t row = 0; row < matrix.rows(); ++row)
    for (auto [column, value] : matrix.row(row))
      y[row] += value * double(column + 1);
  return y;
}

std::vector<double> dense(const std::string &text, size_t rank) {
  return elementsOf<double>(parseDenseMatrixMarket(fileOf(text), F64, rank));
}

std::string refusal(const std::string &text, ElementType type = F64) {
  return refusalOf([&] { parseSparseMatrixMarket(fileOf(text), type); });
}

TEST(MatrixMarket, NoEntries) {
  EXPECT_THAT(product("MM coordinate real general|4 6 0"),
              ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(product("MM coordinate real general|0 0 0"), IsEmpty());
  EXPECT_THAT(product("MM array real skew-symmetric|0 0"), IsEmpty());
}

TEST(MatrixMarket, EmptyRows) {
  EXPECT_THAT(product("MM coordinate real general|5 3 2|2 1 4|4 3 -2"),
              ElementsAre(0, 4, 0, -6, 0));
}

TEST(MatrixMarket, UnsortedEntries) {
  EXPECT_THAT(product("MM coordinate integer general|3 3 5|"
                      "3 1 4|1 3 2|2 2 -1|1 1 3|3 2 5"),
              ElementsAre(9, -2, 14));
}

TEST(MatrixMarket, Duplicates) {
  std::string text =
      "MM coordinate real general|2 2 4|1 1 1.5|1 1 2.5|2 1 1|2 2 3";
  EXPECT_THAT(product(text), ElementsAre(4, 7));
  EXPECT_THAT(dense(text, 2), ElementsAre(4, 0, 1, 3));
}

TEST(MatrixMarket, DuplicatesBecomeOneEntry) {
  std::string text = "MM coordinate integer symmetric|3 3 6|"
                     "2 1 100|3 3 2|2 1 100|1 1 7|3 3 -2|2 1 -90";
  CsrMatrix matrix = parseSparseMatrixMarket(fileOf(text), I8);
  EXPECT_THAT(matrix.row(0), ElementsAre(FieldsAre(0, 7), FieldsAre(1, 110)));
  EXPECT_THAT(matrix.row(1), ElementsAre(FieldsAre(0, 110)));
  EXPECT_THAT(matrix.row(2), ElementsAre(FieldsAre(2, 0)));
  EXPECT_THAT(elementsOf<int8_t>(parseDenseMatrixMarket(fileOf(text), I8, 2)),
              ElementsAre(7, 110, 0, 110, 0, 0, 0, 0, 0));
}

TEST(MatrixMarket, AnEdgeListedTwiceIsTrue) {
  File file = fileOf("MM coordinate pattern general|1 2 2|1 2|1 2");
  EXPECT_THAT(parseSparseMatrixMarket(file, I1).row(0),
              ElementsAre(FieldsAre(1, 1)));
  EXPECT_THAT(elementsOf<int8_t>(parseDenseMatrixMarket(file, I1, 1)),
              ElementsAre(0, 1));
}

TEST(MatrixMarket, RefusesASumOutsideTheType) {
  std::string header = "MM coordinate real general|1 2 3|";
  EXPECT_EQ(refusal(header + "1 2 6e4|1 1 1|1 2 6e4", F16),
            "a.mtx: the entries at row 1, column 2 add up to 120000, which "
            "does not fit f16");
  EXPECT_THAT(
      refusal(header + "1 1 9007199254740991|1 1 2|1 1 -9007199254740991", I64),
      HasSubstr("does not fit i64"));
}

TEST(MatrixMarket, FloatIsReal) {
  EXPECT_THAT(product("MM coordinate float general|1 2 1|1 2 1.5"),
              ElementsAre(3));
}

TEST(MatrixMarket, APatternIgnoresValues) {
  EXPECT_THAT(product("MM coordinate pattern general|2 2 2|1 2 7.5|2 1"),
              ElementsAre(2, 1));
  EXPECT_EQ(refusal("MM coordinate pattern general|2 2 1|1 2 red"),
            "a.mtx:3: expected a value, found 'red'");
}

TEST(MatrixMarket, SymmetricDiagonalCountsOnce) {
  for (const char *text :
       {"MM coordinate real symmetric|3 3 4|1 1 2|2 1 -1|2 2 3|3 3 5",
        "MM coordinate real symmetric|3 3 4|1 1 2|1 2 -1|2 2 3|3 3 5",
        "MM coordinate real hermitian|3 3 4|1 1 2|2 1 -1|2 2 3|3 3 5",
        "MM array real symmetric|3 3|2|-1|0|3|0|5"})
    EXPECT_THAT(product(text), ElementsAre(0, 5, 15)) << text;
}

TEST(MatrixMarket, SkewIsNegated) {
  for (const char *text :
       {"MM coordinate real skew-symmetric|3 3 2|2 1 4|3 2 -1.5",
        "MM coordinate real skew-symmetric|3 3 3|1 2 -4|2 2 0|2 3 1.5",
        "MM array real skew-symmetric|3 3|4|0|-1.5"})
    EXPECT_THAT(product(text), ElementsAre(-8, 8.5, -3)) << text;
}

TEST(MatrixMarket, OrdinaryFiles) {
  for (const std::string &text : {
           "MM coordinate pattern symmetric|3 3 2|2 1|3 1|"s,
           "%MatrixMarket matrix coordinate pattern symmetric|3 3 2|2 1|3 1"s,
           "  %%MatrixMarket matrix coordinate pattern symmetric|"
           "  % note|  3 3 2|  2 1 |  3 1 "s,
           "%%matrixmarket MATRIX Coordinate PATTERN symmetric|3 3 2|2 1|3 1"s,
           "|%%MatrixMarket matrix coordinate pattern symmetric||"
           "3 3 2| |2 1||3 1||"s,
           "MM coordinate pattern symmetric\r\n3 3 2\r\n2 1\r\n3 1\r\n"s,
           "MM coordinate pattern symmetric\r3 3 2\r2 1\r3 1\r"s,
           "MM\tcoordinate\tpattern\tsymmetric|3\t3\t2|2\t1|3\t1"s,
           "\xEF\xBB\xBF%%MatrixMarket matrix coordinate pattern symmetric|"
           "3 3 2|2 1|3 1"s,
           "MM coordinate pattern symmetric|% \xFF\0\xE9|3 3 2|"
           "2 1 % note|% note|3 1|% note"s,
       })
    EXPECT_THAT(product(text), ElementsAre(5, 1, 1)) << text;
}

TEST(MatrixMarket, Numbers) {
  EXPECT_THAT(dense("MM array real general|8 1|"
                    "+1.|-.5|1.5D+02|25d-1|1E2|5e-324|1e-999|-Inf",
                    1),
              ElementsAre(1, -0.5, 150, 2.5, 100, 5e-324, 0, -HUGE_VAL));
  std::vector<double> special = dense("MM array real general|2 1|-0|NaN", 1);
  EXPECT_TRUE(std::signbit(special[0]));
  EXPECT_TRUE(std::isnan(special[1]));
}

TEST(MatrixMarket, Counts) {
  EXPECT_THAT(product("MM coordinate pattern general|+1 0000000000000000000003 "
                      "1|01 000000000000000003"),
              ElementsAre(3));
  EXPECT_EQ(
      refusal("MM coordinate pattern general|1 1 1|1 18446744073709551617"),
      "a.mtx:3: expected a column, found '18446744073709551617'");
}

TEST(MatrixMarket, DenseTrianglesAreMirrored) {
  EXPECT_THAT(dense("MM array real symmetric|2 2|1|2|3", 2),
              ElementsAre(1, 2, 2, 3));
  EXPECT_THAT(dense("MM array real skew-symmetric|2 2|4", 2),
              ElementsAre(0, -4, 4, 0));
}

TEST(MatrixMarket, ReportsProgress) {
  std::string text = "MM array real general|100000 1|";
  for (int line = 0; line < 100000; ++line)
    text += "1|";
  testing::MockFunction<void(size_t, size_t)> progress;
  testing::InSequence inOrder;
  EXPECT_CALL(progress, Call(0, 200000));
  EXPECT_CALL(progress, Call(testing::Gt(0), 200000))
      .Times(testing::AtLeast(1));
  parseSparseMatrixMarket(fileOf(text), F64, progress.AsStdFunction());
}

TEST(MatrixMarket, ArraysAreColumnMajor) {
  Array array = parseDenseMatrixMarket(
      fileOf("MM array integer general|2 3|1|2|3|4|5|6"), I16, 2);
  EXPECT_THAT(array.shape, ElementsAre(2, 3));
  EXPECT_THAT(elementsOf<int16_t>(array), ElementsAre(1, 3, 5, 2, 4, 6));
}

TEST(MatrixMarket, Vectors) {
  for (const char *text : {"%%MatrixMarket vector array real general|3|7|0|9",
                           "%%MatrixMarket vector coordinate real|3 2|3 9|1 7",
                           "MM array real general|3 1|7|0|9",
                           "MM coordinate real general|1 3 2|1 1 7|1 3 9"})
    EXPECT_THAT(dense(text, 1), ElementsAre(7, 0, 9)) << text;
}

TEST(MatrixMarket, RefusesWrongBanners) {
  EXPECT_EQ(refusal("%%MatrixMarkt matrix"),
            "a.mtx:1: expected the banner %%MatrixMarket, found 'MatrixMarkt'");
  EXPECT_EQ(refusal("MM sparse real general"),
            "a.mtx:1: expected coordinate or array, found 'sparse'");
  EXPECT_EQ(refusal("MM coordinate real|1 1 0"),
            "a.mtx:1: expected general, symmetric, skew-symmetric or "
            "hermitian, found the "
            "end of the line");
  EXPECT_EQ(refusal("MM coordinate complex general|1 1 0"),
            "a.mtx:1: expected values of f64, found complex ones; give the "
            "argument a complex type, or write A.real with scipy.io.mmwrite");
  EXPECT_THAT(refusal("MM array pattern general|1 1"),
              HasSubstr("cannot be a pattern"));
  EXPECT_THAT(refusal("MM coordinate pattern skew-symmetric|1 1 0"),
              HasSubstr("cannot be skew-symmetric"));
}

TEST(MatrixMarket, RefusesWrongCounts) {
  EXPECT_EQ(refusal("MM coordinate real general|3 3 4|1 1 1|2 2 1"),
            "a.mtx:2: expected 4 entries, found 2");
  EXPECT_EQ(
      refusal("MM coordinate real general|3 3 1|1 1 1|2 2 1"),
      "a.mtx:4: expected 1 entries, as line 2 says, but the file goes on");
  EXPECT_EQ(refusal("MM coordinate real symmetric|3 3 9223372036854775807|"),
            "a.mtx:2: expected 9223372036854775807 entries, found 0");
  EXPECT_EQ(refusal("MM coordinate real general|3 -3 0"),
            "a.mtx:2: expected the number of columns, found '-3'");
}

TEST(MatrixMarket, ReadsExtentsUpToTheLimit) {
  EXPECT_THAT(
      product("MM coordinate pattern general|1 4294967295 1|1 4294967295"),
      ElementsAre(4294967295.0));
  EXPECT_EQ(refusal("MM coordinate pattern general|1 4294967296 0"),
            "a.mtx:2: a matrix of 1 x 4294967296 is too large to read; extents "
            "must be under 2^32");
}

TEST(MatrixMarket, RefusesAbsurdExtents) {
  EXPECT_THAT(refusal("MM coordinate real general|9223372036854775807 1 0"),
              HasSubstr("does not fit in memory"));
  EXPECT_THAT(refusal("MM array real general|4294967296 4294967296"),
              HasSubstr("does not fit in memory"));
  EXPECT_EQ(
      refusalOf(
          [] { dense("MM coordinate real general|100000000 100000000 0", 2); }),
      "a.mtx:2: a matrix of 100000000 x 100000000 does not fit in memory");
}

TEST(MatrixMarket, RefusesWrongEntries) {
  std::string header = "MM coordinate real general\r\n% note\r\n2 3 1\r\n";
  EXPECT_EQ(refusal(header + "0 1 1"),
            "a.mtx:4: expected a row from 1 to 2, found 0");
  EXPECT_EQ(refusal(header + "1 4 1"),
            "a.mtx:4: expected a column from 1 to 3, found 4");
  EXPECT_EQ(refusal(header + "1 1.5 1"),
            "a.mtx:4: expected a column, found '1.5'");
  EXPECT_EQ(refusal(header + "1 1|1"),
            "a.mtx:4: expected a value, found the end of the line");
  EXPECT_EQ(refusal(header + "1 1 1 2"),
            "a.mtx:4: expected the end of the line, found '2'");
  EXPECT_EQ(refusal(header + "1 1 1,5"),
            "a.mtx:4: expected a value, found '1,5'; write a decimal point, "
            "and no comma");
  EXPECT_EQ(refusal(header + "1 1 5%"),
            "a.mtx:4: expected a value, found '5%'");
}

TEST(MatrixMarket, RefusesValuesOutsideTheType) {
  std::string header = "MM array real general|1 1|";
  EXPECT_EQ(refusal(header + "1E310"), "a.mtx:3: '1E310' does not fit f64");
  EXPECT_EQ(refusal(header + "1e39", F32), "a.mtx:3: '1e39' does not fit f32");
  EXPECT_EQ(refusal(header + "2.5", I32), "a.mtx:3: '2.5' does not fit i32");
  EXPECT_THAT(refusal(header + "9007199254740993", I64),
              HasSubstr("too large to be read exactly"));
  EXPECT_EQ(refusal("MM array integer general|1 1|2.5"),
            "a.mtx:3: the banner says integer, but the value is 2.5");
  EXPECT_EQ(refusal("MM array integer skew-symmetric|2 2|-128", I8),
            "a.mtx:3: the mirrored value 128 does not fit i8");
}

TEST(MatrixMarket, RefusesBrokenSymmetry) {
  EXPECT_EQ(refusal("MM coordinate real symmetric|2 3 0"),
            "a.mtx:2: a matrix of 2 x 3 is not square, so it must be general");
  EXPECT_EQ(refusal("MM coordinate real symmetric|2 2 2|2 1 5|1 2 5"),
            "a.mtx:4: line 3 lies below the diagonal and line 4 above it; list "
            "one triangle, or call the matrix general");
  EXPECT_EQ(refusal("MM coordinate real skew-symmetric|2 2 1|2 2 5"),
            "a.mtx:3: a skew-symmetric matrix has 0 on its diagonal, not 5");
}

TEST(MatrixMarket, RefusesWhatIsNotTheTensor) {
  EXPECT_EQ(refusalOf([] { dense("MM coordinate real general|2 3 0", 1); }),
            "a.mtx:2: a matrix of 2 x 3 is not a tensor of rank 1");
  File file = fileOf("MM coordinate integer general|1 1 2|1 1 100|1 1 100");
  EXPECT_EQ(refusalOf([&] { parseDenseMatrixMarket(file, I8, 1); }),
            "a.mtx: the entries at row 1, column 1 add up to 200, which does "
            "not fit i8");
}

} // namespace
} // namespace warpfold::io
