// What other front ends write: tables, joins, windows, and argmax as a loop.

#include "Program.h"

#include <cmath>

namespace warpfold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Floats = std::vector<float>;
using Longs = std::vector<int64_t>;

TEST(Idioms, TablesHoldEachKindOfElement) {
  Program program = Program::checked(R"(
func.func @f(%k: tensor<?xindex>, %a: f32) -> (tensor<?xf32>, tensor<3xi1>, tensor<2xf16>, tensor<2xcomplex<f32>>, tensor<3xf32>) {
  %c1 = arith.constant 1 : index
  %table = arith.constant dense<[[1.0, 2.0], [3.0, 5.0], [8.0, 13.0]]> : tensor<3x2xf32>
  %found = wf.map %k : tensor<?xindex> -> tensor<?xf32> {
  ^bb0(%row: index):
    %element = tensor.extract %table[%row, %c1] : tensor<3x2xf32>
    wf.yield %element : f32
  }
  %bits = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %halves = arith.constant dense<[1.0, -2.0]> : tensor<2xf16>
  %pairs = arith.constant dense<[(1.0, 2.0), (3.0, 2.0)]> : tensor<2xcomplex<f32>>
  %b = arith.negf %a : f32
  %listed = tensor.from_elements %a, %b, %a : tensor<3xf32>
  return %found, %bits, %halves, %pairs, %listed : tensor<?xf32>, tensor<3xi1>, tensor<2xf16>, tensor<2xcomplex<f32>>, tensor<3xf32>
})");
  Results results = program.call("f", {Longs{2, 0, 1}, immediate(4.0F)});
  EXPECT_THAT(results[0].as<float>(), ElementsAre(13, 2, 5));
  EXPECT_THAT(results[1].as<uint8_t>(), ElementsAre(1, 0, 1));
  EXPECT_THAT(results[2].as<uint16_t>(), ElementsAre(0x3c00, 0xc000));
  EXPECT_EQ(results[3].bytes, Array(Floats{1, 2, 3, 2}).bytes);
  EXPECT_THAT(results[4].as<float>(), ElementsAre(4, -4, 4));
  EXPECT_THAT(program.fault("f", {Longs{3}, immediate(4.0F)}).message,
              HasSubstr("index 3 is out of range"));
}

TEST(Idioms, AWindowOverEachPrefixIsCumulative) {
  std::string source = R"(
func.func @f(%x: tensor<3x2xi64>) -> tensor<3x2xi64> {
  %ones = arith.constant dense<1> : tensor<3x2xi64>
  %filling = arith.constant $FILLING : i64
  %padded = tensor.pad %x $MARGINS {
  ^bb0(%i: index, %j: index):
    tensor.yield %filling : i64
  } : tensor<3x2xi64> to tensor<5x2xi64>
  %window = tensor.empty() : tensor<3xf32>
  %products = linalg.generic {iterator_types = ["parallel", "parallel", "reduction"],
      indexing_maps = [affine_map<(i, j, k) -> (i + k, j)>, affine_map<(i, j, k) -> (k)>, affine_map<(i, j, k) -> (i, j)>]}
      ins(%padded, %window : tensor<5x2xi64>, tensor<3xf32>) outs(%ones : tensor<3x2xi64>) {
  ^bb0(%term: i64, %unused: f32, %product: i64):
    %next = arith.muli %product, %term : i64
    linalg.yield %next : i64
  } -> tensor<3x2xi64>
  return %products : tensor<3x2xi64>
})";
  auto run = [&](const char *margins, const char *filling) {
    return Program::checked(replaceAll(replaceAll(source, "$MARGINS", margins),
                                       "$FILLING", filling))
        .call("f", {Array(Longs{2, 3, 5, 7, 11, 13}, {3, 2})})[0]
        .as<int64_t>();
  };
  EXPECT_THAT(run("low[2, 0] high[0, 0]", "1"),
              ElementsAre(2, 3, 10, 21, 110, 273));
  EXPECT_THAT(run("low[0, 0] high[2, 0]", "1"),
              ElementsAre(110, 273, 55, 91, 11, 13));
  // These two only look so.
  EXPECT_THAT(run("low[1, 0] high[1, 0]", "1"),
              ElementsAre(10, 21, 110, 273, 55, 91));
  EXPECT_THAT(run("low[2, 0] high[0, 0]", "-1"),
              ElementsAre(2, 3, -10, -21, 110, 273));
}

TEST(Idioms, PadsJoinsAndConvolves) {
  Program program = Program::checked(R"(
func.func @f(%x: tensor<?xf32>, %y: tensor<?xf32>, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %nine = arith.constant 9.0 : f32
  %joined = tensor.concat dim(0) %x, %y, %x : (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %padded = tensor.pad %joined low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %nine : f32
  } : tensor<?xf32> to tensor<?xf32>
  %taps = arith.constant dense<[1.0, 10.0]> : tensor<2xf32>
  %zeros = tensor.empty(%n) : tensor<?xf32>
  %sums = linalg.conv_1d ins(%padded, %taps : tensor<?xf32>, tensor<2xf32>) outs(%zeros : tensor<?xf32>) -> tensor<?xf32>
  return %padded, %sums : tensor<?xf32>, tensor<?xf32>
})");
  auto count = immediate<int64_t>;
  Results results = program.call("f", {Floats{1, 2}, Floats{3}, count(7)});
  EXPECT_THAT(results[0].as<float>(), ElementsAre(9, 1, 2, 3, 1, 2, 9, 9));
  EXPECT_THAT(results[1].as<float>(), ElementsAre(19, 21, 32, 13, 21, 92, 99));
  EXPECT_THAT(program.call("f", {Floats(), Floats(), count(0)})[0].as<float>(),
              ElementsAre(9, 9, 9));
  EXPECT_THAT(program.refusal("f", {Floats(), Floats(), count(3)},
                              {Floats(3), Floats(3)}),
              HasSubstr("an index in range, but has 3"));
}

/// `step` makes `%value` and `%taken` of `%term` and `%best`, as `take` does.
void expectLoopsChoice(
    const std::string &step,
    const std::function<bool(float term, float &best)> &take) {
  Program program(R"(
func.func @f(%m: tensor<?x?xf32>) -> (tensor<?xf32>, tensor<?xi64>) {
  %c0 = arith.constant 0 : index
  %least = arith.constant 0xFF800000 : f32
  %rows = tensor.dim %m, %c0 : tensor<?x?xf32>
  %room = tensor.empty(%rows) : tensor<?xf32>
  %start = linalg.fill ins(%least : f32) outs(%room : tensor<?xf32>) -> tensor<?xf32>
  %zeros = tensor.empty(%rows) : tensor<?xi64>
  %peaks, %places = linalg.generic {iterator_types = ["parallel", "reduction"],
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>]}
      ins(%m : tensor<?x?xf32>) outs(%start, %zeros : tensor<?xf32>, tensor<?xi64>) {
  ^bb0(%term: f32, %best: f32, %old: i64):
    %j = linalg.index 1 : index
    %own = arith.index_cast %j : index to i64)" +
                  step + R"(
    %place = arith.select %taken, %own, %old : i64
    linalg.yield %value, %place : f32, i64
  } -> (tensor<?xf32>, tensor<?xi64>)
  return %peaks, %places : tensor<?xf32>, tensor<?xi64>
})");
  for (auto [rows, columns] : {std::pair{3, 0}, {200, 5}, {3, 5000}}) {
    Floats m = smallNumbers<float>(int64_t{rows} * columns);
    for (size_t i = 3; i < m.size(); i += 2 * columns + 1) {
      m[i] = nan;
      m[i - 3] = -inf;
    }
    Results results = program.call("f", {Array(m, {rows, columns})});
    for (int row = 0; row < rows; ++row) {
      float best = -inf;
      int64_t place = 0;
      for (int column = 0; column < columns; ++column)
        if (take(m[row * columns + column], best))
          place = column;
      EXPECT_THAT(results[0].as<float>()[row],
                  testing::NanSensitiveFloatEq(best));
      EXPECT_EQ(results[1].as<int64_t>()[row], place);
    }
  }
}

TEST(Idioms, ArgmaxMayStopAtANaN) {
  expectLoopsChoice(R"(
    %value = arith.maximumf %term, %best : f32
    %taken = arith.cmpf ogt, %term, %best : f32)",
                    [](float term, float &best) {
                      bool isTaken = term > best;
                      if (isTaken || std::isnan(term))
                        best = term;
                      return isTaken;
                    });
}

TEST(Idioms, ArgmaxMaySkipNaNsAndTakeTheLastTie) {
  expectLoopsChoice(R"(
    %taken = arith.cmpf oge, %term, %best : f32
    %value = arith.select %taken, %term, %best : f32)",
                    [](float term, float &best) {
                      bool isTaken = term >= best;
                      best = isTaken ? term : best;
                      return isTaken;
                    });
}

TEST(Idioms, ArgmaxMayStartAgainAtANaN) {
  expectLoopsChoice(R"(
    %taken = arith.cmpf ugt, %term, %best : f32
    %value = arith.select %taken, %term, %best : f32)",
                    [](float term, float &best) {
                      bool isTaken = !(term <= best);
                      best = isTaken ? term : best;
                      return isTaken;
                    });
}

} // namespace
} // namespace warpfold::test
