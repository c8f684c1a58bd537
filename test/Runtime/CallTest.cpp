// What a call hands to its kernels, and what it refuses.

#include "Support.h"

#include <bit>

namespace warpfold::test {
namespace {

constexpr const char *entries = R"(
{"name": "scale",
 "arguments": [
   {"kind": "tensor", "name": "x", "type": "f32", "extents": [null, 2]},
   {"kind": "scalar", "name": "alpha", "type": "f32", "by_value": false},
   {"kind": "scalar", "name": "rows", "type": "i32", "by_value": true}],
 "results": [
   {"kind": "tensor", "type": "f32", "extents": ["n", 2], "may_alias": [0]},
   {"kind": "scalar", "type": "f32"}],
 "setup": [
   {"op": "let", "name": "n", "value": ["extent", 0, 0]},
   {"op": "require", "condition": ["eq", "n", ["value", 2]],
    "message": "'x' has {} rows, not {}", "values": ["n", ["value", 2]]}],
 "scratch": 32,
 "body": [
   {"op": "if", "condition": "n", "else": [], "then": [
     {"op": "launch", "kernel": "scale", "grid": "n", "block": 2, "shared": 0,
      "dependent": false, "parameters": [
        {"address": 0}, {"integer": ["stride", 0, 0]},
        {"address": 3}, {"integer": ["stride", 3, 0]},
        {"value": 1}, {"address": 1}, {"scratch": 16}]},
     {"op": "require", "condition": ["lt", "n", 3], "message": "too tall",
      "values": []},
     {"op": "launch", "kernel": "copy", "grid": 1, "block": 1, "shared": 0,
      "dependent": true, "parameters": [{"scratch": 16}, {"address": 4}]}]}]},
{"name": "multiply",
 "arguments": [
   {"kind": "matrix", "name": "A", "layout": "ell", "type": "f32",
    "index_type": "i32"},
   {"kind": "tensor", "name": "x", "type": "f32", "extents": [null]}],
 "results": [{"kind": "tensor", "type": "f32", "extents": [["extent", 0, 0]],
              "may_alias": []}],
 "setup": [], "scratch": 0,
 "body": [
   {"op": "launch", "kernel": "multiply", "grid": ["extent", 0, 0], "block": 1,
    "shared": 0, "dependent": false, "parameters": [
      {"integer": ["field", 0, "width"]}, {"address": 0, "field": "columns"},
      {"address": 0, "field": "values"}, {"address": 1}, {"address": 2}]}]})";

/// y = alpha x, leaving alpha in the scratch.
void scale(const uint64_t *slots, wf_cpu_thread *thread) {
  float alpha = slots[5] ? *pointer<float>(slots[5])
                         : std::bit_cast<float>(uint32_t(slots[4]));
  uint64_t row = thread->block_id, column = thread->thread_id;
  pointer<float>(slots[2])[row * slots[3] + column] =
      alpha * pointer<float>(slots[0])[row * slots[1] + column];
  *pointer<float>(slots[6]) = alpha;
}

void copy(const uint64_t *slots, wf_cpu_thread *) {
  *pointer<float>(slots[1]) = *pointer<float>(slots[0]);
}

void multiply(const uint64_t *slots, wf_cpu_thread *thread) {
  float sum = 0;
  for (uint64_t k = 0; k < slots[0]; ++k) {
    uint64_t at = k * thread->grid_size + thread->block_id;
    if (int32_t column = pointer<int32_t>(slots[1])[at]; column >= 0)
      sum += pointer<float>(slots[2])[at] * pointer<float>(slots[3])[column];
  }
  pointer<float>(slots[4])[thread->block_id] = sum;
}

using Floats = std::vector<float>;

/// A valid call of `scale`, for each test to vary.
struct Call : testing::Test {
  void call() { entry.call(arguments, results, nullptr, scratch); }

  /// The message, once it is clear that nothing was written.
  std::string refusal() {
    std::string message = failure([&] { call(); });
    EXPECT_EQ(x, Floats({1, 2, 3, 4, 5, 6}));
    EXPECT_EQ(y, Floats(6, -1));
    EXPECT_EQ(echo, -1);
    return message;
  }

  Module module =
      load(entries, {{"scale", scale}, {"copy", copy}, {"multiply", multiply}});
  Entry entry = module.entry("scale");
  Floats x{1, 2, 3, 4, 5, 6}, y = Floats(6, -1);
  float echo = -1;
  alignas(16) float ownScratch[12] = {};
  std::vector<wf_value> arguments{wf_pitched(WF_F32, spanOf(x), 2, 2, 4),
                                  wf_f32(10), wf_i32(2)};
  std::vector<wf_value> results{wf_pitched(WF_F32, spanOf(y), 2, 2, 3),
                                wf_scalar(WF_F32, spanOf(echo))};
  wf_span scratch{};
};

TEST_F(Call, FollowsPitchesAndLeavesPaddingAlone) {
  call();
  EXPECT_EQ(y, Floats({10, 20, -1, 50, 60, -1}));
  EXPECT_EQ(echo, 10);
}

TEST_F(Call, TakesAScalarFromDeviceMemory) {
  float alpha = 3;
  arguments[1] = wf_scalar(WF_F32, spanOf(alpha));
  call();
  EXPECT_EQ(y, Floats({3, 6, -1, 15, 18, -1}));
}

TEST_F(Call, UsesTheCallersScratch) {
  scratch = spanOf(ownScratch);
  call();
  EXPECT_EQ(ownScratch[4], 10);
}

TEST_F(Call, WorksInPlaceWhereAllowed) {
  results[0] = arguments[0];
  call();
  EXPECT_EQ(x, Floats({10, 20, 3, 4, 50, 60}));
}

TEST_F(Call, NeedsNoMemoryForEmptyTensors) {
  results[0] = arguments[0] = wf_pitched(WF_F32, {}, 0, 2, 2);
  arguments[2] = wf_i32(0);
  EXPECT_NO_THROW(call());
}

TEST_F(Call, AnswersQueriesBeforeAnyAllocation) {
  arguments[0].memory = {};
  EXPECT_EQ(entry.resultExtents(arguments, 0), std::vector<int64_t>({2, 2}));
  EXPECT_TRUE(entry.resultExtents(arguments, 1).empty());
  EXPECT_EQ(entry.scratchBytes(arguments), 32u);
  EXPECT_EQ(failure([&] { entry.resultExtents(arguments, 2); }),
            "scale: there is no result 2 among 2");
}

TEST_F(Call, DescribesItsOperands) {
  std::vector<wf_operand> operands = entry.arguments();
  ASSERT_EQ(operands.size(), 3u);
  EXPECT_STREQ(operands[0].name, "x");
  EXPECT_EQ(operands[0].extents[0], WF_DYNAMIC);
  EXPECT_EQ(operands[0].extents[1], 2);
  EXPECT_EQ(operands[1].kind, WF_SCALAR);
  EXPECT_EQ(operands[2].kind, WF_IMMEDIATE);
  EXPECT_EQ(module.entries()[1].arguments()[0].layout, WF_LAYOUT_ELL);
}

TEST_F(Call, ListsTheEntriesForAnUnknownName) {
  EXPECT_EQ(failure([&] { module.entry("sum"); }, WF_ERROR_NOT_FOUND),
            "no entry 'sum'; the module has:\n"
            "  scale(x: tensor<?x2xf32>, alpha: f32, rows: i32) -> "
            "(tensor<?x2xf32>, f32)\n"
            "  multiply(A: !wf.matrix<ell, f32, i32>, x: tensor<?xf32>) -> "
            "tensor<?xf32>");
}

TEST_F(Call, RefusesWrongCounts) {
  results.pop_back();
  EXPECT_EQ(refusal(), "scale: the number of results must be 2, but is 1");
  arguments.clear();
  EXPECT_EQ(refusal(), "scale: the number of arguments must be 3, but is 0");
}

TEST_F(Call, RefusesWrongTypes) {
  std::string prefix = "scale: argument 'x' must be tensor<?x2xf32>, but is ";
  arguments[0].type = WF_F64;
  EXPECT_EQ(refusal(), prefix + "tensor<2x2xf64>");
  arguments[0] = wf_pitched(WF_F32, spanOf(x), 2, 3, 3);
  EXPECT_EQ(refusal(), prefix + "tensor<2x3xf32>");
  arguments[0] = wf_vector(WF_F32, spanOf(x), 4);
  EXPECT_EQ(refusal(), prefix + "tensor<4xf32>");
  arguments[0] = wf_f32(1);
  EXPECT_EQ(refusal(), prefix + "f32");
}

TEST_F(Call, RefusesMalformedTensors) {
  arguments[0].strides[0] = -4;
  EXPECT_EQ(refusal(),
            "scale: argument 'x' has the negative stride -4 on axis 0");
  arguments[0].extents[0] = -1;
  EXPECT_EQ(refusal(),
            "scale: argument 'x' has the negative extent -1 on axis 0");
  arguments[0].rank = 9;
  EXPECT_EQ(refusal(),
            "scale: argument 'x' has rank 9, but a tensor's is 1 to 8");
}

TEST_F(Call, RefusesScalarsInTheWrongPlace) {
  results[1] = wf_f32(0);
  EXPECT_EQ(refusal(),
            "scale: result 1 must be in device memory, but is an immediate");
  arguments[2] = wf_scalar(WF_I32, spanOf(x));
  EXPECT_EQ(refusal(), "scale: argument 'rows' must come by value, because the "
                       "host reads it, but is in device memory");
}

TEST_F(Call, RefusesAResultOfAnotherShape) {
  results[0].extents[0] = 1;
  EXPECT_EQ(refusal(),
            "scale: result 0 must be tensor<2x2xf32>, but is tensor<1x2xf32>");
}

TEST_F(Call, RefusesUnfitBuffers) {
  wf_span &memory = arguments[0].memory;
  memory.bytes = 23;
  EXPECT_EQ(refusal(),
            "scale: argument 'x' needs 24 bytes, but its buffer has 23");
  memory = {nullptr, 24};
  EXPECT_EQ(refusal(),
            "scale: argument 'x' needs 24 bytes, but its buffer is null");
  memory.data = reinterpret_cast<char *>(ownScratch) + 2;
  EXPECT_EQ(refusal(), "scale: argument 'x' must be aligned to 4 bytes, but "
                       "its address is off by 2");
  arguments[0].strides[0] = int64_t{1} << 62;
  EXPECT_EQ(refusal(), "scale: argument 'x' is too large: its size in bytes "
                       "overflows 64 bits");
}

TEST_F(Call, RefusesTooManyElementsOfStrideZero) {
  auto repeat = [&](int64_t rows) {
    arguments[0] = wf_pitched(WF_F32, spanOf(x), rows, 2, 0);
    return refusal();
  };
  EXPECT_EQ(repeat(int64_t{1} << 55),
            "scale: 'x' has 36028797018963968 rows, not 2");
  for (int64_t rows : {(int64_t{1} << 55) + 1, int64_t{1} << 61, INT64_MAX})
    EXPECT_EQ(repeat(rows), "scale: argument 'x' is tensor<" +
                                std::to_string(rows) +
                                "x2xf32>, but the limit is 2^56 elements");
}

TEST(CallLimit, HoldsForResultsAndEmptyTensors) {
  Entry entry = load(R"({"name": "f", "setup": [], "scratch": 0, "body": [],
    "arguments": [{"kind": "tensor", "name": "x", "type": "i8",
                   "extents": [null, null, null]}],
    "results": [{"kind": "tensor", "type": "i8", "may_alias": [],
                 "extents": [["extent", 0, 0], ["extent", 0, 0]]}]})")
                    .entry("f");
  auto refusal = [&](std::vector<int64_t> extents) {
    return failure([&] {
      entry.resultExtents({wf_tensor(WF_I8, {}, 3, extents.data())}, 0);
    });
  };
  EXPECT_EQ(refusal({1 << 28, 0, 1 << 28}), "no failure");
  EXPECT_EQ(refusal({1 << 30, 1 << 30, 0}),
            "f: argument 'x' is tensor<1073741824x1073741824x0xi8>, but the "
            "limit is 2^56 elements");
  EXPECT_EQ(refusal({1 << 30, 1, 1}),
            "f: result 0 is tensor<1073741824x1073741824xi8>, but the limit is "
            "2^56 elements");
}

TEST_F(Call, RefusesAMatrixWithTooManyRowsOrColumns) {
  auto multiplyBy = [&](int64_t rows, int64_t columns) {
    Matrix matrix = Matrix::wrapEll(
        Device(WF_CPU), {0, WF_F32, WF_I32, rows, columns, 0, {}, {}});
    return failure([&] {
      module.entry("multiply").scratchBytes({matrix, wf_vector(WF_F32, {}, 0)});
    });
  };
  constexpr int64_t limit = int64_t{1} << 56;
  EXPECT_EQ(multiplyBy(limit, limit), "no failure");
  EXPECT_EQ(multiplyBy(limit + 1, 1),
            "multiply: argument 'A' has 72057594037927937 rows and 1 columns, "
            "but the limit is 2^56 of each");
  EXPECT_NE(multiplyBy(1, limit + 1), "no failure");
}

TEST_F(Call, RefusesUnfitScratch) {
  scratch = {ownScratch, 16};
  EXPECT_EQ(refusal(),
            "scale: the scratch needs 32 bytes, but its buffer has 16");
  scratch = {ownScratch + 1, 32};
  EXPECT_EQ(refusal(), "scale: the scratch must be aligned to 16 bytes, but "
                       "its address is off by 4");
  scratch = spanOf(ownScratch);
  results[1].memory = spanOf(ownScratch[7]);
  EXPECT_EQ(refusal(), "scale: the scratch overlaps result 1");
}

TEST_F(Call, RefusesOverlaps) {
  results[1].memory = spanOf(y[4]);
  EXPECT_EQ(refusal(), "scale: result 1 overlaps result 0");
  results[1].memory = spanOf(x[5]);
  EXPECT_EQ(refusal(), "scale: result 1 overlaps argument 'x'");
  results[0].memory = spanOf(x);
  EXPECT_EQ(refusal(), "scale: result 0 may be exactly argument 'x', but "
                       "overlaps it in another way");
  results[0].strides[0] = 1;
  EXPECT_EQ(refusal(), "scale: result 0 overlaps itself: axis 0 needs a stride "
                       "of at least 2, but has 1");
}

TEST_F(Call, RefusesWhatThePlanRequires) {
  arguments[2] = wf_i32(-7);
  EXPECT_EQ(refusal(), "scale: 'x' has 2 rows, not -7");
}

TEST_F(Call, LaunchesNothingBeforeALaterRefusal) {
  arguments[0] = wf_pitched(WF_F32, spanOf(x), 3, 2, 2);
  results[0] = wf_pitched(WF_F32, spanOf(y), 3, 2, 2);
  arguments[2] = wf_i32(3);
  EXPECT_EQ(refusal(), "scale: too tall");
}

TEST_F(Call, TakesValuesFromALaterHeader) {
  struct Later {
    wf_value value;
    uint64_t addition;
  } later[3];
  for (size_t index = 0; index < 3; ++index) {
    later[index] = {arguments[index], 0};
    later[index].value.struct_size = sizeof(Later);
  }
  auto callWithLater = [&] { entry.call({&later[0].value, 3}, results); };
  callWithLater();
  EXPECT_EQ(echo, 10);
  later[2].addition = 1;
  EXPECT_EQ(failure(callWithLater, WF_ERROR_UNSUPPORTED),
            "scale: a wf_value sets a member that runtime " WF_VERSION
            " does not know");
}

TEST_F(Call, ReportsNullPointers) {
  EXPECT_EQ(wf_call(nullptr, nullptr, 0, nullptr, 0, nullptr),
            WF_ERROR_INVALID_ARGUMENT);
  EXPECT_STREQ(wf_last_error(), "the parameter 'entry' is null");
  EXPECT_EQ(failure([&] { entry.call({nullptr, 3}, results); }),
            "scale: the array of arguments is null");
}

TEST(Queries, AnswerNullHandles) {
  EXPECT_STREQ(wf_device_name(nullptr), "");
  EXPECT_EQ(wf_device_architecture(nullptr), 0);
  EXPECT_EQ(wf_matrix_bytes(nullptr), 0U);
  EXPECT_EQ(wf_matrix_field(nullptr, "entries"), -1);
  EXPECT_EQ(wf_module_entry_count(nullptr), 0U);
  EXPECT_EQ(wf_module_entry(nullptr, 0), nullptr);
  EXPECT_STREQ(wf_entry_name(nullptr), "");
  EXPECT_STREQ(wf_entry_signature(nullptr), "");
  EXPECT_EQ(wf_entry_argument_count(nullptr), 0U);
  EXPECT_EQ(wf_entry_result_count(nullptr), 0U);
  EXPECT_EQ(wf_entry_argument(nullptr, 0), nullptr);
  EXPECT_EQ(wf_entry_result(nullptr, 0), nullptr);
}

/// [[2, 0], [1, 3]], with the padding first.
struct Ell : Call {
  void apply(wf_span output) {
    module.entry("multiply")
        .call({Matrix::wrapEll(Device(WF_CPU), ell),
               wf_vector(WF_F32, spanOf(x), 2)},
              {wf_vector(WF_F32, output, 2)});
  }

  std::vector<int32_t> columns{-1, 0, 0, 1};
  Floats values{9, 1, 2, 3};
  wf_ell ell{sizeof ell, WF_F32, WF_I32,          2,
             2,          2,      spanOf(columns), spanOf(values)};
};

TEST_F(Ell, ReachesTheKernel) {
  apply(spanOf(y));
  EXPECT_EQ(y, Floats({2, 7, -1, -1, -1, -1}));
}

TEST_F(Ell, IsNeverWritten) {
  EXPECT_EQ(failure([&] { apply(spanOf(values)); }),
            "multiply: result 0 overlaps argument 'A'");
}

TEST_F(Ell, MustFitItsArraysAndTheEntry) {
  auto refusal = [&] { return failure([&] { apply(spanOf(y)); }); };
  ell.value_type = WF_F16;
  EXPECT_EQ(refusal(), "multiply: argument 'A' must be !wf.matrix<ell, f32, "
                       "i32>, but is !wf.matrix<ell, f16, i32>");
  ell.value_type = WF_F64;
  EXPECT_EQ(refusal(),
            "ELL matrix: values needs 32 bytes, but its buffer has 16");
  ell.width = INT64_MAX;
  EXPECT_EQ(refusal(),
            "ELL matrix: 2 rows of width 9223372036854775807 overflow 64 bits");
  ell.index_type = WF_F32;
  EXPECT_EQ(refusal(), "ELL matrix: index_type must be i32 or i64, but is f32");
}

} // namespace
} // namespace warpfold::test
