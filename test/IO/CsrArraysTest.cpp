// Converting a host matrix to the arrays of the `csr` layout.

#include "io/CsrArrays.h"

#include "Support.h"

namespace warpfold::io {
namespace {

using enum ElementType;

TEST(CsrArrays, AreSortedAndKeepEmptyRowsAndDuplicates) {
  std::vector<Triplet> triplets{{2, 1, 7}, {0, 3, 6}, {2, 1, -8}, {0, 0, 5}};
  CsrArrays csr = toCsr({4, 4, triplets}, I8, I64);
  EXPECT_THAT(elementsOf<int64_t>(csr.offsets), ElementsAre(0, 2, 2, 4, 4));
  EXPECT_THAT(elementsOf<int64_t>(csr.columns), ElementsAre(0, 3, 1, 1));
  EXPECT_THAT(elementsOf<int8_t>(csr.values), ElementsAre(5, 6, 7, -8));
}

TEST(CsrArrays, HaveOneOffsetWithoutRows) {
  CsrArrays csr = toCsr({0, 3, {}}, F32, I32);
  EXPECT_THAT(elementsOf<int32_t>(csr.offsets), ElementsAre(0));
  EXPECT_THAT(csr.values.bytes, IsEmpty());
}

TEST(CsrArrays, RefuseWhatTheIndexTypeCannotHold) {
  EXPECT_EQ(refusalOf([] { toCsr({1, 2147483649, {}}, F64, I32); }),
            "2147483649 columns are too many for i32 indices");
  EXPECT_EQ(refusalOf([] { toCsr(withOneDenseRow(65), F64, I8); }),
            "129 entries are too many for i8 offsets");
}

} // namespace
} // namespace warpfold::io
