// Complex values in each format.

#include "Support.h"

#include "io/CsrArrays.h"
#include "io/EllMatrix.h"
#include "io/MatrixMarket.h"
#include "io/Npy.h"
#include "io/SellMatrix.h"

namespace warpfold::io {
namespace {

using enum ElementType;
using C = std::complex<double>;

File fileOf(const std::string &text) {
  return {"a.mtx", "%%MatrixMarket matrix " + text};
}

std::vector<C> dense(const std::string &text) {
  return elementsOf<C>(parseDenseMatrixMarket(fileOf(text), ComplexF64, 2));
}

std::string refusal(const std::string &text, ElementType type = ComplexF64) {
  return refusalOf([&] { parseSparseMatrixMarket(fileOf(text), type); });
}

TEST(ComplexMatrixMarket, EachSymmetryMirrorsInItsOwnWay) {
  auto mirror = [](const std::string &symmetry) {
    return dense("coordinate complex " + symmetry + "\n2 2 1\n2 1 3 4\n")[1];
  };
  EXPECT_EQ(mirror("general"), C(0));
  EXPECT_EQ(mirror("symmetric"), C(3, 4));
  EXPECT_EQ(mirror("Hermitian"), C(3, -4));
  EXPECT_EQ(mirror("skew-symmetric"), C(-3, -4));
}

TEST(ComplexMatrixMarket, AHermitianDiagonalStaysAsItIsListed) {
  EXPECT_THAT(dense("array complex hermitian\r\n2 2\r\n1 1D-17\r\n2 3\r\n4 0"),
              ElementsAre(C(1, 1e-17), C(2, -3), C(2, 3), C(4)));
}

TEST(ComplexMatrixMarket, RealValuesServeAComplexArgument) {
  EXPECT_THAT(dense("coordinate real hermitian\n2 2 1\n2 1 5\n"),
              ElementsAre(C(0), C(5), C(5), C(0)));
}

TEST(ComplexMatrixMarket, DuplicatesAddUpInEachLayout) {
  CsrMatrix matrix = parseSparseMatrixMarket(
      fileOf("coordinate complex general\n1 3 3\n1 3 1 9\n1 1 7 0\n1 3 2 -1\n"),
      ComplexF32);
  using Z = std::complex<float>;
  auto isTheRow = ElementsAre(Z(7), Z(3, 8));
  EXPECT_THAT(elementsOf<Z>(toCsr(matrix, ComplexF32, I32).values), isTheRow);
  EXPECT_THAT(elementsOf<Z>(toEll(matrix, ComplexF32, I32).values), isTheRow);
  EXPECT_THAT(elementsOf<Z>(toSell(matrix, ComplexF32, I32, 1).values),
              isTheRow);
}

TEST(ComplexMatrixMarket, Refusals) {
  EXPECT_EQ(refusal("coordinate complex general\n1 1 1\n1 1 2\n"),
            "a.mtx:3: the banner says complex, but the value has no imaginary "
            "part");
  EXPECT_THAT(
      refusal("coordinate complex general\n1 1 1\n1 1 0 1e39\n", ComplexF32),
      HasSubstr("a.mtx:3: '1e39' does not fit f32"));
  EXPECT_THAT(refusal("coordinate complex skew-symmetric\n1 1 1\n1 1 0 2\n"),
              HasSubstr("has 0 on its diagonal"));
  EXPECT_THAT(
      refusal("coordinate complex hermitian\n2 2 2\n2 1 1 1\n1 2 1 -1\n"),
      HasSubstr("list one triangle"));
}

TEST(ComplexNpy, EitherByteOrderKeepsThePartsInPlace) {
  Array array = Array::zeros(ComplexF64, {1});
  array.set(0, {1.5, -2});
  std::string header = npyHeader(array),
              data(reinterpret_cast<const char *>(array.bytes.data()), 16);
  EXPECT_THAT(header, HasSubstr("'<c16'"));
  EXPECT_EQ(parseNpy({"a.npy", header + data}), array);

  header[header.find('<')] = '>';
  std::reverse(data.begin(), data.begin() + 8);
  std::reverse(data.begin() + 8, data.end());
  EXPECT_EQ(parseNpy({"a.npy", header + data}), array);
}

} // namespace
} // namespace warpfold::io
