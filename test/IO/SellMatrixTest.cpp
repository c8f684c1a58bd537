// Converting a host matrix to the arrays of the `sell` layout.

#include "io/SellMatrix.h"

#include "Support.h"

namespace warpfold::io {
namespace {

using enum ElementType;

TEST(SellMatrix, PadsEachSliceToItsLongestRowAndTheLastToFullHeight) {
  std::vector<Triplet> triplets{{4, 2, 8}, {1, 1, 7}, {0, 3, 6}, {0, 0, 5}};
  SellMatrix sell = toSell({5, 4, triplets}, F32, I32, /*height=*/2);
  EXPECT_THAT(elementsOf<int32_t>(sell.offsets), ElementsAre(0, 4, 4, 6));
  EXPECT_THAT(elementsOf<int32_t>(sell.columns),
              ElementsAre(0, 1, 3, -1, 2, -1));
  EXPECT_THAT(elementsOf<float>(sell.values), ElementsAre(5, 7, 6, 0, 8, 0));
}

TEST(SellMatrix, HasNoSlotsWithoutEntries) {
  EXPECT_THAT(elementsOf<int64_t>(toSell({33, 6, {}}, F64, I64).offsets),
              ElementsAre(0, 0, 0));
  EXPECT_THAT(elementsOf<int64_t>(toSell({0, 0, {}}, F64, I64).offsets),
              ElementsAre(0));
}

TEST(SellMatrix, PadsOnlyTheSliceOfADenseRow) {
  EXPECT_EQ(toSell(withOneDenseRow(65537), I8, I32).values.size(),
            32 * 65537 + 65536);
}

TEST(SellMatrix, RefusesToBlowUp) {
  EXPECT_EQ(refusalOf([] { toSell(withOneDenseRow(65537), F64, I32, 1024); }),
            "the sell layout would pad each slice of 1024 rows to its longest, "
            "and take 67175424 slots for 131073 entries; csr is the better "
            "layout for this matrix");
}

TEST(SellMatrix, RefusesSlotsPastTheIndexType) {
  EXPECT_EQ(refusalOf([] { toSell(withOneDenseRow(4), F64, I8); }),
            "128 slots are too many for i8 offsets");
}

} // namespace
} // namespace warpfold::io
