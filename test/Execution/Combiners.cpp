#include "Combiners.h"

#include "Program.h"

#include <bit>

namespace warpfold::test {

static Bits toBits(float number) { return std::bit_cast<uint32_t>(number); }
static Bits toBits(double number) { return std::bit_cast<Bits>(number); }
static double toDouble(Bits bits) { return std::bit_cast<double>(bits); }
static float toFloat(Bits bits) {
  return std::bit_cast<float>(static_cast<uint32_t>(bits));
}

std::string Combiner::fillIn(std::string text) const {
  std::string region, semiring;
  if (!body.empty()) {
    std::string literal =
        (testing::Message() << "0x" << std::hex << identity << " : $T")
            .GetString();
    auto enclose = [](const std::string &ops) {
      return " {\n^bb0(%a: $T, %b: $T):\n" + ops + "\n}";
    };
    std::string times = type == WF_F32 ? "mulf" : "xori";
    region = "identities [" + literal + "]" + enclose(body);
    semiring =
        "identity " + literal + " add" + enclose(body) + " mul" +
        enclose("%term = arith." + times + " %a, %b : $T\nwf.yield %term : $T");
  }
  text = replaceAll(text, "$NAME", body.empty() ? "add" : "");
  text = replaceAll(text, "$REGION", region);
  return forType(replaceAll(text, "$SEMIRING", semiring), type);
}

Terms Combiner::drawTerms(int64_t count) const {
  Terms terms;
  if (type == WF_F32)
    for (float number : unevenNumbers<float>(count))
      terms.push_back(toBits(number));
  else if (type == WF_F64)
    for (double number : unevenNumbers<double>(count))
      terms.push_back(toBits(number));
  else
    for (Bits bits : randomVector<Bits>(count))
      terms.push_back(toTerm(bits));
  return terms;
}

Sparse Combiner::drawValues(Sparse matrix) const {
  matrix = withRandomValues(std::move(matrix), type);
  // An even one leaves a map invertible.
  if (type != WF_F32 && type != WF_F64)
    for (Triplet &entry : matrix.entries)
      entry.value = 2 * std::abs(entry.value);
  return matrix;
}

Array Combiner::toArray(const Terms &terms, const Shape &shape) const {
  Array array(type, shape);
  for (int64_t i = 0; i < std::ssize(terms); ++i)
    array.setBits(i, terms[i]);
  return array;
}

Array Combiner::reduce(const Groups &groups, const Terms &terms) const {
  return toArray(foldEach(groups, terms, combine, identity),
                 {std::ssize(groups)});
}

Array Combiner::multiply(const Sparse &matrix, RowOrder order,
                         const Terms &x) const {
  Terms terms;
  for (auto [row, column, value] : matrix.entries)
    if (type == WF_F32)
      terms.push_back(toBits(static_cast<float>(value) * toFloat(x[column])));
    else if (type == WF_F64)
      terms.push_back(toBits(value * toDouble(x[column])));
    else
      terms.push_back(static_cast<Bits>(value) ^ x[column]);
  return reduce(groupByRow(matrix, order), terms);
}

Combiner sumOf(wf_type type) {
  if (type == WF_F32)
    return {"sum_f32", type, 0,
            [](Bits a, Bits b) { return toBits(toFloat(a) + toFloat(b)); }};
  return {"sum_f64", type, 0,
          [](Bits a, Bits b) { return toBits(toDouble(a) + toDouble(b)); }};
}

Combiner lopsidedDifference() {
  return {
      "difference", WF_F32, toBits(1.0F),
      [](Bits a, Bits b) { return toBits(0.75F * toFloat(a) - toFloat(b)); },
      R"(
  %weight = arith.constant 0.75 : f32
  %weighted = arith.mulf %weight, %a : f32
  %difference = arith.subf %weighted, %b : f32
  wf.yield %difference : f32)"};
}

Combiner sumFromFive() {
  return {"from_five", WF_I32, 5, [](Bits a, Bits b) { return a + b; }, R"(
  %sum = arith.addi %a, %b : i32
  wf.yield %sum : i32)"};
}

/// A 2 x 2 matrix of 16-bit integers has its first row in the low half.
Combiner matrixProduct() {
  auto combine = [](Bits a, Bits b) {
    using Matrix = std::array<uint16_t, 4>;
    auto left = std::bit_cast<Matrix>(a), right = std::bit_cast<Matrix>(b);
    Matrix product{};
    for (int i : {0, 1})
      for (int j : {0, 1})
        for (int k : {0, 1})
          product[2 * i + j] += Bits{left[2 * i + k]} * right[2 * k + j];
    return std::bit_cast<Bits>(product);
  };
  // An odd determinant, or long products would be 0.
  auto toTerm = [](Bits bits) {
    return (bits | 0x0001'0000'0000'0001) & ~(Bits{1} << (bits & 2 ? 16 : 32));
  };
  // A column of a, spread over both halves, is scaled by an element of b.
  return {"matrices", WF_I64, 0x0001'0000'0000'0001, combine, R"(
  %c16 = arith.constant 16 : i64
  %c32 = arith.constant 32 : i64
  %c48 = arith.constant 48 : i64
  %element = arith.constant 0xFFFF : i64
  %column = arith.constant 0xFFFF0000FFFF : i64
  %a0 = arith.andi %a, %column : i64
  %a16 = arith.shrui %a, %c16 : i64
  %a1 = arith.andi %a16, %column : i64
  %b16 = arith.shrui %b, %c16 : i64
  %b32 = arith.shrui %b, %c32 : i64
  %b00 = arith.andi %b, %element : i64
  %b01 = arith.andi %b16, %element : i64
  %b10 = arith.andi %b32, %element : i64
  %b11 = arith.shrui %b, %c48 : i64
  %p00 = arith.muli %a0, %b00 : i64
  %p10 = arith.muli %a1, %b10 : i64
  %p01 = arith.muli %a0, %b01 : i64
  %p11 = arith.muli %a1, %b11 : i64
  %m00 = arith.andi %p00, %column : i64
  %m01 = arith.andi %p01, %column : i64
  %m10 = arith.andi %p10, %column : i64
  %m11 = arith.andi %p11, %column : i64
  %s0 = arith.addi %m00, %m10 : i64
  %s1 = arith.addi %m01, %m11 : i64
  %first = arith.andi %s0, %column : i64
  %second = arith.andi %s1, %column : i64
  %shifted = arith.shli %second, %c16 : i64
  %product = arith.ori %first, %shifted : i64
  wf.yield %product : i64)", toTerm};
}

/// The map t -> slope t + offset on 32 bits has its slope in the low half.
Combiner affineComposition() {
  auto combine = [](Bits a, Bits b) {
    Bits slope = static_cast<uint32_t>(a * b);
    Bits offset = (a >> 32) * b + (b >> 32);
    return offset << 32 | slope;
  };
  return {"affine", WF_I64, 1,
          combine,  R"(
  %c32 = arith.constant 32 : i64
  %low = arith.constant 0xFFFFFFFF : i64
  %product = arith.muli %a, %b : i64
  %slope = arith.andi %product, %low : i64
  %inner = arith.shrui %a, %c32 : i64
  %outer = arith.shrui %b, %c32 : i64
  %scaled = arith.muli %inner, %b : i64
  %offset = arith.addi %scaled, %outer : i64
  %high = arith.shli %offset, %c32 : i64
  %map = arith.ori %high, %slope : i64
  wf.yield %map : i64)",    [](Bits bits) { return bits | 1; }};
}

Combiner firstNonzero() {
  return {"first", WF_I16,
          0,       [](Bits a, Bits b) { return a == 0 ? b : a; },
          R"(
  %zero = arith.constant 0 : i16
  %none = arith.cmpi eq, %a, %zero : i16
  %first = arith.select %none, %b, %a : i16
  wf.yield %first : i16)",     [](Bits bits) { return bits % 5 == 0 ? bits >> 48 : 0; }};
}

Combiner lastTerm() {
  return {"last", WF_I32, 7, [](Bits, Bits b) { return b; },
          "wf.yield %b : i32"};
}

} // namespace warpfold::test
