// Converting a host matrix to the arrays of the `ell` layout.

#include "io/EllMatrix.h"

#include "Support.h"

namespace warpfold::io {
namespace {

using enum ElementType;

TEST(EllMatrix, IsColumnMajorSortedAndPadded) {
  std::vector<Triplet> triplets{{2, 1, 7}, {0, 3, 6}, {0, 0, 5}};
  EllMatrix ell = toEll({3, 4, triplets}, F32, I32);
  EXPECT_EQ(ell.width, 2);
  EXPECT_THAT(elementsOf<int32_t>(ell.columns),
              ElementsAre(0, -1, 1, 3, -1, -1));
  EXPECT_THAT(elementsOf<float>(ell.values), ElementsAre(5, 0, 7, 6, 0, 0));
}

TEST(EllMatrix, KeepsDuplicatesApart) {
  std::vector<Triplet> triplets{{0, 1, 1.5}, {0, 0, 9}, {0, 1, 2.5}};
  EllMatrix ell = toEll({1, 2, triplets}, F64, I64);
  EXPECT_THAT(elementsOf<int64_t>(ell.columns), ElementsAre(0, 1, 1));
  EXPECT_THAT(elementsOf<double>(ell.values), ElementsAre(9, 1.5, 2.5));
}

TEST(EllMatrix, HasNoSlotsWithoutEntries) {
  EXPECT_EQ(toEll({4, 6, {}}, F64, I32).width, 0);
  EXPECT_THAT(toEll({0, 0, {}}, F64, I32).values.bytes, IsEmpty());
}

TEST(EllMatrix, PadsASmallSkewedMatrix) {
  EXPECT_EQ(toEll(withOneDenseRow(1000), F32, I32).width, 1000);
}

TEST(EllMatrix, RefusesALargeSkewedMatrix) {
  EXPECT_EQ(refusalOf([] { toEll(withOneDenseRow(65537), F64, I32); }),
            "the ell layout would pad all 65537 rows to the longest, of 65537, "
            "and take 4295098369 slots for 131073 entries; csr is the better "
            "layout for this matrix");
}

TEST(EllMatrix, RefusesColumnsPastTheIndexType) {
  EXPECT_EQ(toEll({1, 2147483648, {}}, F64, I32).width, 0);
  EXPECT_EQ(refusalOf([] { toEll({1, 2147483649, {}}, F64, I32); }),
            "2147483649 columns are too many for i32 indices");
}

} // namespace
} // namespace warpfold::io
