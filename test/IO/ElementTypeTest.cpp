// The range and the rounding of each element type.

#include "Support.h"

#include <cmath>

namespace warpfold::io {
namespace {

using enum ElementType;

template <typename Bits>
Bits encoded(ElementType type, double value) {
  Array array = Array::zeros(type, {});
  array.set(0, value);
  return elementsOf<Bits>(array).front();
}

TEST(ElementType, IntegersMustBeWholeAndInRange) {
  EXPECT_EQ(encoded<int8_t>(I8, -128), -128);
  EXPECT_EQ(encoded<int32_t>(I32, 2147483647), 2147483647);
  EXPECT_EQ(encoded<int64_t>(I64, 1 - 0x1p53), -9007199254740991);
  EXPECT_FALSE(canHold(I1, 2));
  EXPECT_FALSE(canHold(I8, 128));
  EXPECT_FALSE(canHold(I16, -32769));
  EXPECT_FALSE(canHold(I32, 0.5));
  EXPECT_FALSE(canHold(I32, NAN));
  EXPECT_FALSE(canHold(I64, 0x1p53));
}

TEST(ElementType, FloatsMayRoundButNotOverflow) {
  EXPECT_EQ(encoded<uint16_t>(F16, 65519.9), 0x7bff);
  EXPECT_EQ(encoded<uint16_t>(BF16, 0x1.fefp127), 0x7f7f);
  EXPECT_EQ(encoded<float>(F32, 3.4028235e38), 0x1.fffffep127F);
  EXPECT_FALSE(canHold(BF16, 0x1.ffp127));
  EXPECT_FALSE(canHold(F32, -1e39));
  EXPECT_EQ(refusalOf([] { encoded<uint16_t>(F16, 65520); }),
            "the value 65520 does not fit f16");
}

TEST(ElementType, NarrowFloatsRoundOnceToNearestEven) {
  EXPECT_EQ(encoded<uint16_t>(F16, 1 + 0x1p-11), 0x3c00);
  EXPECT_EQ(encoded<uint16_t>(F16, 1 + 0x3p-11), 0x3c02);
  EXPECT_EQ(encoded<uint16_t>(F16, 1 + 0x1p-11 + 0x1p-40), 0x3c01);
  EXPECT_EQ(encoded<uint16_t>(F16, 2 - 0x1p-12), 0x4000);
  EXPECT_EQ(encoded<uint16_t>(BF16, 1 + 0x1p-8 + 0x1p-40), 0x3f81);
}

TEST(ElementType, NarrowFloatsKeepSpecialValues) {
  EXPECT_EQ(encoded<uint16_t>(F16, -0.0), 0x8000);
  EXPECT_EQ(encoded<uint16_t>(F16, 0x1p-24), 0x0001);
  EXPECT_EQ(encoded<uint16_t>(F16, -HUGE_VAL), 0xfc00);
  EXPECT_EQ(encoded<uint16_t>(BF16, 0x1p-133), 0x0001);
  EXPECT_EQ(encoded<uint16_t>(BF16, HUGE_VAL), 0x7f80);
  EXPECT_EQ(encoded<uint16_t>(BF16, NAN), 0x7fff);
}

} // namespace
} // namespace warpfold::io
