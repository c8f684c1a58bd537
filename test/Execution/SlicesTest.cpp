// Slices whose offsets or sizes only the device knows.

#include "Program.h"

namespace warpfold::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Floats = std::vector<float>;
using Longs = std::vector<int64_t>;

/// `body` makes `%result` of `%part`, the first rows and columns of a matrix.
/// It must give the same bits whether the device or the host has their counts.
void expectBitsOfHostSlice(const std::string &body, const Shape &whole,
                           const std::vector<Shape> &parts,
                           const std::string &strategy = "") {
  std::string rest = R"(
  %part = tensor.extract_slice %m[0, 0] [%rows, %columns] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>)" +
                     body + "\n  return %result : f32\n}";
  Program program = Program::checked(R"(
func.func @host(%m: tensor<?x?xf32>, %rows: index, %columns: index) -> f32 {)" +
                                         rest + R"(
func.func @device(%m: tensor<?x?xf32>, %sizes: tensor<2xindex>) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.extract %sizes[%c0] : tensor<2xindex>
  %columns = tensor.extract %sizes[%c1] : tensor<2xindex>)" +
                                         rest,
                                     strategy);
  Array m(randomVector<float>(countOf(whole)), whole);
  for (const Shape &part : parts)
    EXPECT_EQ(
        program.call("device", {m, part})[0].getBits(0),
        program.call("host", {m, immediate(part[0]), immediate(part[1])})[0]
            .getBits(0))
        << part[0] << " x " << part[1];
}

TEST(Slices, FoldAlongEitherAxisAsTheHostsDo) {
  for (std::string axis : {"0", "1"})
    expectBitsOfHostSlice(R"(
  %sums = wf.reduce add %part axes [)" +
                              axis + R"(] : tensor<?x?xf32>
  %result = wf.reduce add %sums : tensor<?xf32>)",
                          {9, 9000},
                          {{0, 0}, {0, 7}, {3, 0}, {5, 4097}, {9, 9000}});
}

TEST(Slices, HaveFewerBlocksThanTheirBoundHasRows) {
  expectBitsOfHostSlice(R"(
  %sums = wf.reduce add %part axes [1] : tensor<?x?xf32>
  %result = wf.reduce add %sums : tensor<?xf32>)",
                        {7, 2100}, {{1, 2100}, {6, 700}, {7, 2100}},
                        "threads=32 max_blocks=4");
}

TEST(Slices, SpreadFewRowsOverTheLanesOfMany) {
  expectBitsOfHostSlice(R"(
  %sums = wf.reduce add %part axes [0] : tensor<?x?xf32>
  %result = wf.reduce add %sums : tensor<?xf32>)",
                        {3000, 130}, {{1, 130}, {67, 129}, {1300, 130}});
}

TEST(Slices, CountNoTermBeyondTheirSize) {
  // Its identity changes any state that it meets.
  expectBitsOfHostSlice(R"(
  %result = wf.reduce %part : tensor<?x?xf32> identities [1.0 : f32] {
  ^bb0(%a: f32, %b: f32):
    %difference = arith.subf %a, %b : f32
    wf.yield %difference : f32
  })",
                        {30, 3000}, {{0, 5}, {1, 3}, {7, 1001}, {30, 3000}});
}

TEST(Slices, TakeSeveralSweeps) {
  expectBitsOfHostSlice(R"(
  %peaks = wf.reduce max %part axes [1] : tensor<?x?xf32>
  %room = tensor.empty(%rows, %columns) : tensor<?x?xf32>
  %spread = linalg.broadcast ins(%peaks : tensor<?xf32>) outs(%room : tensor<?x?xf32>) dimensions = [1]
  %below = arith.subf %part, %spread : tensor<?x?xf32>
  %sums = wf.reduce add %below axes [1] : tensor<?x?xf32>
  %result = wf.reduce add %sums : tensor<?xf32>)",
                        {4, 9000}, {{0, 9}, {1, 1}, {3, 5000}, {4, 9000}});
}

TEST(Slices, HandTheirPartialsOn) {
  expectBitsOfHostSlice(R"(
  %peak = wf.reduce max %part : tensor<?x?xf32>
  %peaks = tensor.splat %peak[%rows, %columns] : tensor<?x?xf32>
  %below = arith.subf %part, %peaks : tensor<?x?xf32>
  %result = wf.reduce add %below : tensor<?x?xf32>)",
                        {20, 3000}, {{0, 0}, {1, 9}, {19, 2999}});
}

TEST(Slices, UpdateACarriedTensor) {
  Program program = Program::checked(R"(
func.func @f(%V0: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %V0, %c0 : tensor<?x2xf32>
  %last = scf.for %j = %c1 to %m step %c1 iter_args(%V = %V0) -> tensor<?x2xf32> {
    %first = tensor.extract_slice %V[0, 0] [%j, 2] [1, 1] : tensor<?x2xf32> to tensor<?x2xf32>
    %sum = wf.reduce add %first axes [0] : tensor<?x2xf32>
    %next = tensor.insert_slice %sum into %V[%j, 0] [1, 2] [1, 1] : tensor<2xf32> into tensor<?x2xf32>
    scf.yield %next : tensor<?x2xf32>
  }
  return %last : tensor<?x2xf32>
})");
  Array basis(Floats{1, 3, 9, 9, 9, 9, 9, 9}, {4, 2});
  EXPECT_THAT(program.callEverywhere("f", {basis})[0].as<float>(),
              ElementsAre(1, 3, 1, 3, 2, 6, 4, 12));
}

TEST(Slices, TakeTheSizeOfWhatTheyMeetOnTheHost) {
  Program program = Program::checked(R"(
func.func @f(%x: tensor<?xf32>, %y: tensor<?xf32>, %sizes: tensor<?xindex>) -> (tensor<2xf32>, tensor<2xf32>, tensor<?xf32>) {
  %size = wf.reduce add %sizes : tensor<?xindex>
  %head = tensor.extract_slice %x[0] [%size] [1] : tensor<?xf32> to tensor<?xf32>
  %room = tensor.empty() : tensor<2xf32>
  %copy = linalg.copy ins(%head : tensor<?xf32>) outs(%room : tensor<2xf32>) -> tensor<2xf32>
  %negated = wf.map %head : tensor<?xf32> -> tensor<2xf32> {
  ^bb0(%xi: f32):
    %yi = arith.negf %xi : f32
    wf.yield %yi : f32
  }
  %sum = arith.addf %head, %y : tensor<?xf32>
  return %copy, %negated, %sum : tensor<2xf32>, tensor<2xf32>, tensor<?xf32>
})");
  Floats x{1, 2, 3, 4}, y{10, 20};
  Results results = program.call("f", {x, y, Longs{2}});
  EXPECT_THAT(results[0].as<float>(), ElementsAre(1, 2));
  EXPECT_THAT(results[1].as<float>(), ElementsAre(-1, -2));
  EXPECT_THAT(results[2].as<float>(), ElementsAre(11, 22));
  for (int64_t size : {0, 1, 4})
    EXPECT_THAT(program.fault("f", {x, y, Longs{size}}).message,
                HasSubstr("are not equal"));
}

TEST(Slices, FillALongRowAtAnyAlignment) {
  Program program = Program::checked(R"(
func.func @f(%V: tensor<?x?xf32>, %v: tensor<?xf32>, %at: tensor<1xindex>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %j = tensor.extract %at[%c0] : tensor<1xindex>
  %n = tensor.dim %v, %c0 : tensor<?xf32>
  %next = tensor.insert_slice %v into %V[%j, 0] [1, %n] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  return %next : tensor<?x?xf32>
})");
  constexpr int64_t n = 4100;
  Floats v = randomVector<float>(n), expected(3 * n);
  std::ranges::copy(v, expected.begin() + n);
  Array basis(Floats(3 * n), {3, n});
  EXPECT_EQ(program.callEverywhere("f", {basis, v, Longs{1}})[0].as<float>(),
            expected);
  EXPECT_EQ(program.fault("f", {basis, v, Longs{3}}).results[0].as<float>(),
            Floats(3 * n));
}

TEST(Slices, WriteNothingWhereTheyDoNotFit) {
  Program program = Program::checked(R"(
func.func @f(%x: tensor<?xf32>, %v: tensor<2xf32>, %at: tensor<2xindex>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %seven = arith.constant 7.0 : f32
  %i = tensor.extract %at[%c0] : tensor<2xindex>
  %j = tensor.extract %at[%c1] : tensor<2xindex>
  %y = tensor.insert_slice %v into %x[%i] [2] [1] : tensor<2xf32> into tensor<?xf32>
  %z = tensor.insert %seven into %y[%j] : tensor<?xf32>
  return %z : tensor<?xf32>
})");
  auto run = [&](int64_t i, int64_t j) {
    return program.fault("f", {Floats(4), Floats{1, 2}, Longs{i, j}});
  };
  EXPECT_EQ(run(2, 0).message, "");
  EXPECT_THAT(run(2, 0).results[0].as<float>(), ElementsAre(7, 0, 1, 2));
  for (int64_t bad : Longs{-1, 4, INT64_MAX, INT64_MIN}) {
    EXPECT_THAT(run(bad, 0).message, HasSubstr("test:8:8: index"));
    EXPECT_THAT(run(bad, 0).results[0].as<float>(), ElementsAre(7, 0, 0, 0));
    EXPECT_THAT(run(0, bad).message, HasSubstr("test:9:8: index"));
    EXPECT_THAT(run(0, bad).results[0].as<float>(), ElementsAre(1, 2, 0, 0));
  }
  EXPECT_THAT(run(3, 0).message,
              HasSubstr("index 4 is out of range for 4 elements"));
}

} // namespace
} // namespace warpfold::test
