// Reading and writing .npy files.

#include "io/Npy.h"

#include "Support.h"

namespace warpfold::io {
namespace {

using enum ElementType;
using namespace std::string_literals;

File fileOf(const std::string &header, const std::string &data,
            char version = 1) {
  std::string size(version == 1 ? 2 : 4, '\0');
  size.front() = static_cast<char>(header.size());
  return {"a.npy", "\x93NUMPY"s + version + '\0' + size + header + data};
}

std::string headerOf(const std::string &descr, const std::string &shape,
                     const std::string &fortranOrder = "False") {
  return "{'descr': '" + descr + "', 'fortran_order': " + fortranOrder +
         ", 'shape': " + shape + ", }  \n";
}

Array parse(const std::string &descr, const std::string &shape,
            const std::string &data) {
  return parseNpy(fileOf(headerOf(descr, shape), data));
}

std::string refusal(const File &file) {
  return refusalOf([&] { parseNpy(file); });
}

TEST(Npy, ReadsEveryVersion) {
  for (char version : {1, 2, 3}) {
    Array array =
        parseNpy(fileOf(headerOf("<i2", "(2,)"), "\1\0\0\1"s, version));
    EXPECT_THAT(array.shape, ElementsAre(2));
    EXPECT_THAT(elementsOf<int16_t>(array), ElementsAre(1, 256));
  }
}

TEST(Npy, ReadsBigEndian) {
  EXPECT_THAT(
      elementsOf<float>(parse(">f4", "(2,)", "\x3f\x80\0\0\xc0\0\0\0"s)),
      ElementsAre(1, -2));
}

TEST(Npy, ReadsFortranOrder) {
  Array array =
      parseNpy(fileOf(headerOf("|i1", "(2, 3, 2)", "True"), "agciekbhdjfl"));
  EXPECT_THAT(elementsOf<char>(array),
              testing::ElementsAreArray("abcdefghijkl"s));
  EXPECT_EQ(parseNpy(fileOf(headerOf("<f8", "(3, 0)", "True"), "")),
            Array::zeros(F64, {3, 0}));
  EXPECT_THAT(
      elementsOf<char>(parseNpy(fileOf(headerOf("|i1", "()", "True"), "a"))),
      ElementsAre('a'));
}

TEST(Npy, ReadsLongRowsInFortranOrder) {
  std::string data;
  std::vector<int8_t> expected(200);
  for (int column = 0; column < 100; ++column) {
    data += {char(column), char(-column)};
    expected[column] = column;
    expected[100 + column] = -column;
  }
  File file = fileOf(headerOf("|i1", "(2, 100)", "True"), data);
  EXPECT_EQ(elementsOf<int8_t>(parseNpy(file)), expected);
}

TEST(Npy, ReadsScalarsAndEmptyArrays) {
  Array scalar = parse("|i1", "()", "\7");
  EXPECT_THAT(scalar.shape, IsEmpty());
  EXPECT_THAT(elementsOf<int8_t>(scalar), ElementsAre(7));
  EXPECT_EQ(parse("<f8", "(3, 0)", ""), Array::zeros(F64, {3, 0}));
}

TEST(Npy, ReadsOtherWritersHeaders) {
  std::string header =
      R"({"shape":(1L,2L),"fortran_order":False,"descr":"i1"})";
  EXPECT_THAT(parseNpy(fileOf(header, "ab")).shape, ElementsAre(1, 2));
}

TEST(Npy, MapsDtypesToElementTypes) {
  EXPECT_EQ(parse("<u4", "(0,)", "").type, I32);
  EXPECT_EQ(parse("<f2", "(0,)", "").type, F16);
  EXPECT_EQ(parse("<V2", "(0,)", "").type, BF16);
  EXPECT_EQ(parse("|V2", "(0,)", "").type, BF16);
  EXPECT_THAT(elementsOf<int8_t>(parse("|b1", "(3,)", "\0\1\xff"s)),
              ElementsAre(0, 1, 1));
}

TEST(Npy, WritesAnAlignedHeader) {
  std::string text = "{'descr': '<f4', 'fortran_order': False, 'shape': (3, )}";
  text.resize(117, ' ');
  EXPECT_EQ(npyHeader(Array::zeros(F32, {3})),
            "\x93NUMPY\1\0\x76\0"s + text + '\n');
}

TEST(Npy, ReadsWhatItWrites) {
  for (ElementType type : {I1, I8, I16, I32, I64, F16, BF16, F32, F64}) {
    for (const std::vector<int64_t> &shape :
         {std::vector<int64_t>{}, {5}, {2, 3, 4}}) {
      Array array = Array::zeros(type, shape);
      array.set(array.size() - 1, 1);
      File file{"a", npyHeader(array)};
      file.contents.append(reinterpret_cast<const char *>(array.bytes.data()),
                           array.bytes.size());
      EXPECT_TRUE(isNpy(file));
      EXPECT_EQ(parseNpy(file), array);
    }
  }
}

TEST(Npy, RefusesOtherFiles) {
  EXPECT_THAT(refusal({"a.npy", "1,2,3"}), HasSubstr("a.npy: this is CSV"));
  EXPECT_EQ(refusal(fileOf("{}", "", 4)),
            "a.npy: .npy version 4 is not 1, 2 or 3");
}

TEST(Npy, RefusesOtherDtypes) {
  EXPECT_EQ(
      refusal(fileOf(headerOf("<c32", "(0,)"), "")),
      "a.npy: the dtype '<c32' is too wide; save array.astype('complex128')");
  EXPECT_THAT(refusal(fileOf(headerOf("|O", "(0,)"), "")),
              HasSubstr("pickled objects"));
  EXPECT_THAT(refusal(fileOf(headerOf("<f16", "(0,)"), "")),
              HasSubstr("the dtype '<f16' is not"));
  EXPECT_THAT(refusal(fileOf("{'descr': [('x', '<f4')]}", "")),
              HasSubstr("structured"));
}

TEST(Npy, RefusesUnsignedValuesThatWouldTurnNegative) {
  EXPECT_THAT(elementsOf<int16_t>(parse(">u2", "(1,)", "\x7f\xff")),
              ElementsAre(32767));
  EXPECT_EQ(refusal(fileOf(headerOf("<u2", "(2,)"), "\xff\x7f\0\x80"s)),
            "a.npy: the unsigned element 1 does not fit i16; to pass its bits, "
            "save array.view('i2')");
}

TEST(Npy, RefusesWrongHeaders) {
  EXPECT_THAT(refusal(fileOf(headerOf("<f4", "(-1,)"), "")),
              HasSubstr("expected an extent in the header, found '-1"));
  EXPECT_THAT(refusal(fileOf("{'descr': '<f4'}", "")), HasSubstr("lacks"));
  EXPECT_THAT(refusal(fileOf("{'size': 1}", "")),
              HasSubstr("unknown key 'size'"));
}

TEST(Npy, RefusesWrongSizes) {
  EXPECT_EQ(refusal(fileOf(headerOf("<f4", "(2,)"), "abcd")),
            "a.npy: the shape needs 8 bytes of data, found 4");
  EXPECT_EQ(refusal(fileOf(headerOf("|i1", "(2,)"), "abcd")),
            "a.npy: the shape needs 2 bytes of data, found 4");
  EXPECT_THAT(refusal(fileOf(headerOf("|i1", "(4294967296, 4294967296)"), "")),
              HasSubstr("bytes of data, found 0"));
}

TEST(Npy, RefusesAFileCutAnywhere) {
  std::string whole = fileOf(headerOf("<f4", "(1,)"), "abcd").contents;
  for (size_t size = 0; size < whole.size(); ++size)
    EXPECT_THAT(refusal({"a.npy", whole.substr(0, size)}),
                HasSubstr("a.npy: "));
}

} // namespace
} // namespace warpfold::io
