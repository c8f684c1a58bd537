// wf.segment_reduce for every mix of lengths.

#include "Program.h"

namespace warpfold::test {
namespace {

constexpr const char *source = R"(
func.func @sums(%x: tensor<?xf32>, %offsets: tensor<?xi32>) -> tensor<?xf32> {
  %sums = wf.segment_reduce add %x by %offsets : tensor<?xf32> by tensor<?xi32>
  return %sums : tensor<?xf32>
}

// A map before, a sibling, a tuple, an epilogue, and a reduction of the results.
func.func @fused(%x: tensor<?xf32>, %offsets: tensor<?xi64>, %y: tensor<?xf32>)
    -> (tensor<?xf32> {wf.may_alias = [2]}, tensor<?xf32>, tensor<?xi8>, f32) {
  %negated = arith.negf %x : tensor<?xf32>
  %small = arith.fptosi %x : tensor<?xf32> to tensor<?xi8>
  %max = wf.segment_reduce max %x by %offsets : tensor<?xf32> by tensor<?xi64>
  %sums, %bits = wf.segment_reduce %negated, %small by %offsets
      : tensor<?xf32>, tensor<?xi8> by tensor<?xi64> identities [0.0 : f32, 0 : i8] {
  ^bb0(%a: f32, %c: i8, %b: f32, %d: i8):
    %sum = arith.addf %a, %b : f32
    %parity = arith.xori %c, %d : i8
    wf.yield %sum, %parity : f32, i8
  }
  %z = arith.subf %y, %sums : tensor<?xf32>
  %total = wf.reduce add %z : tensor<?xf32>
  return %z, %max, %bits, %total : tensor<?xf32>, tensor<?xf32>, tensor<?xi8>, f32
})";

struct Mix {
  const char *name;
  int64_t segments;
  /// From a segment's number and a uniform number in (0, 1].
  int64_t (*length)(int64_t, double);
  /// Elements before the first segment, and after the last.
  int64_t margin = 0;
};

const std::vector<Mix> mixes{
    {"None", 0, nullptr},
    {"NoneOfSomeElements", 0, nullptr, 3000},
    {"One", 1, [](int64_t, double) -> int64_t { return 7; }},
    {"AllEmpty", 5000, [](int64_t, double) -> int64_t { return 0; }},
    {"Singles", 4099, [](int64_t, double) -> int64_t { return 1; }},
    {"Short", 9000, [](int64_t, double u) { return int64_t(16 * u); }, 5},
    {"Medium", 700, [](int64_t, double u) { return int64_t(256 * u); }, 1501},
    {"Tiles", 40, [](int64_t, double) -> int64_t { return 512; }},
    {"TilesOfThePath", 40, [](int64_t, double) -> int64_t { return 511; }},
    {"HeavyTail", 3000,
     [](int64_t, double u) { return int64_t(4 / (u + 1e-4)); }},
    {"FewLong", 3, [](int64_t, double) -> int64_t { return 50001; }},
    {"OneAmongEmpty", 20000,
     [](int64_t i, double) -> int64_t { return i == 9999 ? 90000 : 0; }},
};

class Segments : public testing::TestWithParam<Mix> {
protected:
  void SetUp() override {
    const Mix &mix = GetParam();
    offsets = {mix.margin};
    for (double u : randomVector<double>(mix.segments))
      offsets.push_back(offsets.back() +
                        mix.length(std::ssize(offsets) - 1, 1 - std::abs(u)));
    x = smallNumbers<float>(offsets.back() + mix.margin);
  }

  template <typename T, typename Combine>
  std::vector<T> reduce(T identity, Combine combine) const {
    std::vector<T> results;
    for (size_t i = 1; i < offsets.size(); ++i)
      results.push_back(std::accumulate(x.begin() + offsets[i - 1],
                                        x.begin() + offsets[i], identity,
                                        combine));
    return results;
  }

  std::vector<int64_t> offsets;
  std::vector<float> x;
};

INSTANTIATE_TEST_SUITE_P(Each, Segments, testing::ValuesIn(mixes),
                         [](const auto &info) { return info.param.name; });

const std::vector<Program> &getPrograms() {
  // Never destroyed, since the driver may be gone by then.
  static const auto &programs = *new std::vector<Program>{
      Program(source), Program(source, "threads=64 max_blocks=3"),
      Program(source, "vector=1 unroll=3 threads=32 max_blocks=100")};
  return programs;
}

TEST_P(Segments, SumsAgreeWithAPlainLoop) {
  std::vector<int32_t> narrow(offsets.begin(), offsets.end());
  for (const Program &program : getPrograms()) {
    EXPECT_EQ(program.call("sums", {x, narrow})[0].as<float>(),
              reduce(0.0F, std::plus()));
    program.callEverywhere("sums",
                           {randomVector<float>(std::ssize(x)), narrow});
  }
  std::vector<double> wide(x.begin(), x.end());
  EXPECT_EQ(Program::fromFile("kernels/reduce.mlir")
                .call("segment_sum_f64", {wide, offsets})[0]
                .as<double>(),
            reduce(0.0, std::plus()));
}

TEST_P(Segments, FuseWithTheirNeighbours) {
  std::vector<float> y = smallNumbers<float>(GetParam().segments, 2),
                     z = reduce(0.0F, std::plus());
  std::ranges::transform(y, z, z.begin(), std::plus());
  for (const Program &program : getPrograms()) {
    Results results = program.call("fused", {x, offsets, y}, {.inPlace = {2}});
    EXPECT_EQ(results[0].as<float>(), z);
    EXPECT_EQ(results[1].as<float>(),
              reduce(-inf, [](float a, float b) { return std::max(a, b); }));
    EXPECT_EQ(results[2].as<int8_t>(), reduce(int8_t{0}, [](int8_t a, float b) {
                return static_cast<int8_t>(a ^ static_cast<int8_t>(b));
              }));
    EXPECT_EQ(results[3].scalar<float>(), std::reduce(z.begin(), z.end()));
  }
}

TEST(Refusal, SegmentsNeedAnOffset) {
  std::vector<float> none;
  EXPECT_THAT(
      getPrograms()[0].refusal("sums", {none, std::vector<int32_t>()}, {none}),
      testing::HasSubstr("at least 1 element, but offsets has 0 elements"));
}

} // namespace
} // namespace warpfold::test
