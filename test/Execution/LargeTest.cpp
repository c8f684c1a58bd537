// Counts, strides and indices past 32 bits. These need a GPU with 24 GB, and a
// host with 64.

#include "Layouts.h"
#include "Program.h"

#include <thread>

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

/// A band of more than 2^31 entries, and its product with `x`.
struct HugeBand {
  static constexpr int64_t width = 1000,
                           rows = (int64_t{1} << 31) / width + 5000,
                           entries = rows * width;

  HugeBand() {
    int64_t count = std::max(std::thread::hardware_concurrency(), 1U);
    std::vector<std::jthread> threads;
    for (int64_t part = 0; part < count; ++part)
      threads.emplace_back([=, this] {
        for (int64_t row = rows * part / count; row < rows * (part + 1) / count;
             ++row)
          fill(row);
      });
  }

  /// The values have an odd period, so an offset that wraps finds other ones.
  void fill(int64_t row) {
    int32_t sum = 0;
    for (int64_t k = 0; k < width; ++k) {
      int64_t entry = row * width + k;
      columns[entry] = row + k;
      values[entry] = static_cast<int8_t>(entry % 7 - 3);
      sum += values[entry] * x[row + k];
    }
    y[row] = sum;
    offsets[row + 1] = (row + 1) * width;
  }

  wf_csr describe() const {
    return {0,
            WF_I8,
            WF_I64,
            rows,
            std::ssize(x),
            entries,
            wf_span_of(offsets.data(), (rows + 1) * sizeof(int64_t)),
            wf_span_of(columns.get(), entries * sizeof(int64_t)),
            wf_span_of(values.get(), entries)};
  }

  std::vector<int32_t> x = smallNumbers<int32_t>(rows + width),
                       y = std::vector<int32_t>(rows);
  std::vector<int64_t> offsets = std::vector<int64_t>(rows + 1);
  // Left untouched for the threads, since zeroing them would take seconds.
  std::unique_ptr<int64_t[]> columns =
      std::make_unique_for_overwrite<int64_t[]>(entries);
  std::unique_ptr<int8_t[]> values =
      std::make_unique_for_overwrite<int8_t[]>(entries);
};

TEST_F(Large, EntriesPast31Bits) {
  const Device &gpu = getGpu().value();
  HugeBand band;
  auto check = [&](const std::string &layout, const Matrix &matrix) {
    Program program(MatrixType{layout, WF_I8, WF_I64}.fillIn(R"(
func.func @apply(%A: $M, %x: tensor<?xi32>) -> tensor<?xi32> {
  %y = wf.spmv %A, %x : $M, tensor<?xi32>
  return %y : tensor<?xi32>
})"));
    Buffer x(gpu, band.x), y(gpu, std::vector<int32_t>(HugeBand::rows, -1));
    program.getEntry("apply").call(
        {matrix, wf_vector(WF_I32, x, std::ssize(band.x))},
        {wf_vector(WF_I32, y, HugeBand::rows)});
    EXPECT_TRUE(y.download<int32_t>() == band.y) << layout;
  };

  wf_csr csr = band.describe();
  check("packed", Matrix::pack(gpu, csr));
  std::vector<Buffer> buffers;
  for (wf_span *span : {&csr.row_offsets, &csr.column_indices, &csr.values}) {
    buffers.emplace_back(gpu, span->bytes).upload(span->data, span->bytes);
    *span = buffers.back();
  }
  check("csr", Matrix::wrapCsr(gpu, csr));
}

} // namespace
} // namespace warpfold::test
