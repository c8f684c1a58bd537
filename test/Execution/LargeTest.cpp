// Counts, strides and indices past 32 bits. These need a GPU with 18 GB.

#include "Program.h"

namespace warpfold::test {
namespace {

class Large : public testing::Test {
protected:
  void SetUp() override {
    if (!getGpu())
      GTEST_SKIP() << "needs WARPFOLD_TEST_DEVICE=gpu";
  }

  /// `length` floats, all 0 but for `others`.
  wf_value makeVector(int64_t length,
                      const std::vector<std::pair<int64_t, float>> &others) {
    static const Program fill(R"(
func.func @zeros(%n: index) -> tensor<?xf32> {
  %zero = arith.constant 0.0 : f32
  %zeros = tensor.splat %zero[%n] : tensor<?xf32>
  return %zeros : tensor<?xf32>
})");
    const Device &gpu = getGpu().value();
    memory.reset();
    memory.emplace(gpu, length * sizeof(float));
    wf_value vector = wf_vector(WF_F32, *memory, length);
    fill.getEntry("zeros").call({wf_i64(length)}, {vector});
    for (auto [index, value] : others)
      throwIfFailed(wf_upload(
          gpu.get(),
          {static_cast<float *>(memory->data()) + index, sizeof value}, &value,
          sizeof value));
    return vector;
  }

  /// The last result, a scalar.
  template <typename T>
  static T call(const std::string &file, const std::string &name,
                Values arguments, const std::string &strategy = "") {
    Entry entry = Program::fromFile(file, strategy).getEntry(name);
    EXPECT_LT(entry.scratchBytes(arguments), 1U << 20);
    std::vector<Buffer> buffers;
    std::vector<wf_value> results;
    for (const wf_operand &result : entry.results())
      results.push_back(wf_scalar(
          result.type,
          buffers.emplace_back(getGpu().value(), wf_type_size(result.type))));
    entry.call(arguments, results);
    return buffers.back().download<T>().at(0);
  }

  std::optional<Buffer> memory;
};

TEST_F(Large, CountsPast31Bits) {
  for (int64_t excess : {-1, 0, 3}) {
    int64_t n = (int64_t{1} << 31) + excess;
    wf_value x = makeVector(n, {{0, 1}, {n - 1, 2}});
    EXPECT_EQ(call<float>("kernels/reduce.mlir", "sum_f32", {x}), 3);
    EXPECT_EQ(call<float>("kernels/reduce.mlir", "sum_f32", {x}, "grid=atomic"),
              3);
  }
}

TEST_F(Large, StrideProductsPast32Bits) {
  int64_t n = 65537, incx = 65536, last = (n - 1) * incx;
  wf_value x = makeVector(last + 1, {{last, -5}});
  EXPECT_EQ(call<float>("kernels/blas.mlir", "asum_f32",
                        {wf_i64(n), x, wf_i64(incx)}),
            5);
}

TEST_F(Large, IndicesPast32Bits) {
  int64_t base = int64_t{1} << 32;
  wf_value x = makeVector(base + 9, {{3, 1}, {base + 4, 6}});
  EXPECT_EQ(call<int64_t>("kernels/reduce.mlir", "argmax_f32", {x}),
            4294967300);

  Buffer offsets(*getGpu(), std::vector<int64_t>{0, base + 4, base + 9}),
      sums(*getGpu(), 8);
  Program::fromFile("kernels/reduce.mlir")
      .getEntry("segment_sum_f32")
      .call({x, wf_vector(WF_I64, offsets, 3)}, {wf_vector(WF_F32, sums, 2)});
  EXPECT_THAT(sums.download<float>(), testing::ElementsAre(1, 6));
}

} // namespace
} // namespace warpfold::test
