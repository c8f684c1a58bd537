// A sum's bits depend on its terms alone. These tests compare calls with each
// other, and need no reference.

#include "Combiners.h"
#include "Program.h"

namespace warpfold::test {
namespace {

constexpr const char *source = R"(
!v = tensor<?xf32>
!m = tensor<?x?xf32>
func.func @vector(%x: !v) -> f32 {
  %sum = wf.reduce add %x : !v
  return %sum : f32
}
func.func @matrix(%x: !m) -> f32 {
  %sum = wf.reduce add %x : !m
  return %sum : f32
}
func.func @rows(%x: !m) -> !v {
  %sums = wf.reduce add %x axes [1] : !m
  return %sums : !v
}
func.func @columns(%x: !m) -> !v {
  %sums = wf.reduce add %x axes [0] : !m
  return %sums : !v
}
func.func @segments(%x: !v, %offsets: tensor<?xi64>) -> !v {
  %sums = wf.segment_reduce add %x by %offsets : !v by tensor<?xi64>
  return %sums : !v
}

// The wider sibling halves the elements of a load.
func.func @vector_with_siblings(%x: !v) -> (f32, tensor<?xf64>, f64, i64) {
  %sum = wf.reduce add %x : !v
  %wide = arith.extf %x : !v to tensor<?xf64>
  %norm = wf.nrm2 %wide : tensor<?xf64>
  %peak, %at = wf.arg_reduce max %x : !v
  return %sum, %wide, %norm, %at : f32, tensor<?xf64>, f64, i64
}
func.func @rows_with_siblings(%x: !m) -> (!v, f32, tensor<?x?xf64>, f32) {
  %sums = wf.reduce add %x axes [1] : !m
  %total = wf.reduce add %x : !m
  %wide = arith.extf %x : !m to tensor<?x?xf64>
  %peak = wf.reduce max %sums : !v
  return %sums, %total, %wide, %peak : !v, f32, tensor<?x?xf64>, f32
}
func.func @columns_with_siblings(%x: !m) -> (!v, f32, tensor<?x?xf64>) {
  %sums = wf.reduce add %x axes [0] : !m
  %total = wf.reduce add %x : !m
  %wide = arith.extf %x : !m to tensor<?x?xf64>
  return %sums, %total, %wide : !v, f32, tensor<?x?xf64>
}
func.func @segments_with_siblings(%x: !v, %offsets: tensor<?xi64>) -> (!v, f32, tensor<?xf64>) {
  %sums = wf.segment_reduce add %x by %offsets : !v by tensor<?xi64>
  %total = wf.reduce add %sums : !v
  %wide = arith.extf %x : !v to tensor<?xf64>
  %peaks = wf.segment_reduce max %wide by %offsets : tensor<?xf64> by tensor<?xi64>
  return %sums, %total, %peaks : !v, f32, tensor<?xf64>
})";

const Program &getSums() {
  // Never destroyed, since the driver may be gone by then.
  static const Program &program = *new Program(source);
  return program;
}

/// Rows of terms, as the operands of each kind of fold.
struct Batch {
  Batch(int64_t rows, int64_t width)
      : rows(rows), width(width), terms(unevenNumbers<float>(rows * width)) {}

  Array asRows() const { return {terms, {rows, width}}; }

  Array asColumns() const {
    std::vector<float> transposed;
    for (const Group &column : groupAlong({rows, width}, {0}))
      for (int64_t at : column)
        transposed.push_back(terms[at]);
    return {transposed, {width, rows}};
  }

  std::vector<Argument> asSegments(int64_t firstOffset = 0) const {
    std::vector<float> shifted(firstOffset, nan);
    shifted.insert(shifted.end(), terms.begin(), terms.end());
    Shape offsets;
    for (int64_t row = 0; row <= rows; ++row)
      offsets.push_back(firstOffset + row * width);
    return {shifted, offsets};
  }

  Sparse asMatrix() const {
    Sparse matrix{rows, width, {}};
    for (int64_t at = 0; at < rows * width; ++at)
      matrix.entries.push_back({at / width, at % width, terms[at]});
    return matrix;
  }

  int64_t rows, width;
  /// Those of a smaller batch are the first of these.
  std::vector<float> terms;
};

/// The parameter is the number of terms in each sum.
class Invariance : public testing::TestWithParam<int64_t> {
protected:
  Array sum(const std::string &entry,
            const std::vector<Argument> &arguments) const {
    return getSums().call(entry, arguments)[0];
  }

  const Batch batch{std::min<int64_t>(200000 / GetParam(), 3000), GetParam()};
  const Array sums = sum("rows", {batch.asRows()});
};

INSTANTIATE_TEST_SUITE_P(Each, Invariance,
                         testing::Values(7, 27, 100, 1000, 5000, 33001),
                         testing::PrintToStringParamName());

TEST_P(Invariance, TheBatchDoesNotMatter) {
  std::vector<float> all = sums.as<float>();
  for (int64_t rows = 1; rows < batch.rows; rows = 4 * rows + 1) {
    SCOPED_TRACE(rows);
    Batch fewer(rows, batch.width);
    Array first(all, {rows});
    EXPECT_TRUE(hasBits(sum("rows", {fewer.asRows()}), first));
    EXPECT_TRUE(hasBits(sum("columns", {fewer.asColumns()}), first));
    EXPECT_TRUE(hasBits(sum("segments", fewer.asSegments()), first));
  }
  EXPECT_TRUE(
      hasBits(sum("vector", {Batch(1, batch.width).terms}), Array(all, {})));
}

TEST_P(Invariance, TheLayoutDoesNotMatter) {
  EXPECT_TRUE(hasBits(sum("columns", {batch.asColumns()}), sums));
  EXPECT_TRUE(hasBits(sum("segments", batch.asSegments()), sums));
  EXPECT_TRUE(
      hasBits(sum("matrix", {batch.asRows()}), sum("vector", {batch.terms})));

  Sparse matrix = batch.asMatrix();
  for (std::string layout : {"csr", "ell", "sell", "packed"})
    for (const LaidOut &form :
         allForms(matrix, {layout, WF_F32}, RowOrder::AsListed)) {
      Results product =
          Program::fromFile("kernels/spmv.mlir")
              .call("spmv_" + layout + "_f32",
                    {form.argument, std::vector<float>(batch.width, 1),
                     wf_f32(1), wf_f32(0), std::vector<float>(batch.rows)});
      EXPECT_TRUE(hasBits(product[0], sums)) << layout << ", " << form.name;
    }
}

TEST_P(Invariance, TheAlignmentDoesNotMatter) {
  Array total = sum("vector", {batch.terms});
  for (int64_t offset : {1, 2, 3}) {
    SCOPED_TRACE(offset);
    auto moved = [&](const char *entry, const Array &x) {
      return getSums().call(entry, {x}, {offset, 5 * offset - 5})[0];
    };
    EXPECT_TRUE(hasBits(moved("vector", batch.terms), total));
    EXPECT_TRUE(hasBits(moved("matrix", batch.asRows()), total));
    EXPECT_TRUE(hasBits(moved("rows", batch.asRows()), sums));
    EXPECT_TRUE(hasBits(moved("columns", batch.asColumns()), sums));
    EXPECT_TRUE(hasBits(sum("segments", batch.asSegments(67 * offset)), sums));
  }
}

TEST_P(Invariance, SiblingsDoNotMatter) {
  Array total = sum("vector", {batch.terms});
  EXPECT_TRUE(hasBits(sum("vector_with_siblings", {batch.terms}), total));

  Results rows = getSums().call("rows_with_siblings", {batch.asRows()});
  EXPECT_TRUE(hasBits(rows[0], sums));
  EXPECT_TRUE(hasBits(rows[1], total));

  Array transposed = batch.asColumns();
  Results columns = getSums().call("columns_with_siblings", {transposed});
  EXPECT_TRUE(hasBits(columns[0], sums));
  EXPECT_TRUE(hasBits(columns[1], sum("matrix", {transposed})));

  Results segments =
      getSums().call("segments_with_siblings", batch.asSegments());
  EXPECT_TRUE(hasBits(segments[0], sums));
  EXPECT_TRUE(hasBits(segments[1], sum("vector", {sums})));
}

} // namespace
} // namespace warpfold::test
