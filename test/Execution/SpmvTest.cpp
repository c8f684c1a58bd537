// Sparse products against a plain loop in higher precision.

#include "Program.h"

namespace warpfold::test {
namespace {

using testing::ElementsAre, testing::HasSubstr;

struct Triplet {
  int64_t row, column;
  double value;
};

struct Sparse {
  int64_t rows, columns;
  std::vector<Triplet> entries;
};

/// Padding lies before and between the entries too, and its values are NaN.
template <typename T, typename I = int32_t>
Ell toEll(const Sparse &matrix) {
  std::vector<int64_t> nextSlot(matrix.rows), slots;
  int64_t width = 0;
  for (const Triplet &entry : matrix.entries) {
    nextSlot[entry.row] += slots.size() % 5 == 0;
    slots.push_back(nextSlot[entry.row]++);
    width = std::max(width, nextSlot[entry.row]);
  }
  std::vector<I> columns(matrix.rows * width, -1);
  std::vector<T> values(columns.size(), nan);
  for (size_t i = 0; i < slots.size(); ++i) {
    int64_t place = slots[i] * matrix.rows + matrix.entries[i].row;
    columns[place] = static_cast<I>(matrix.entries[i].column);
    values[place] = static_cast<T>(matrix.entries[i].value);
  }
  return {matrix.rows, matrix.columns, width, columns, values};
}

/// Rows of 0 to `longest` entries, unsorted and with duplicates.
Sparse randomMatrix(int64_t rows, int64_t columns, int64_t longest) {
  std::mt19937_64 engine(rows);
  Sparse matrix{rows, columns, {}};
  for (int64_t row = 0; row < rows; ++row)
    for (uint64_t k = engine() % (longest + 1); k > 0; --k)
      matrix.entries.push_back(
          {row, static_cast<int64_t>(engine() % columns),
           std::uniform_real_distribution<float>(-1, 1)(engine)});
  return matrix;
}

template <typename T>
std::vector<ExactSum> multiply(const Sparse &matrix, const std::vector<T> &x,
                               long double alpha = 1) {
  std::vector<ExactSum> y(matrix.rows);
  for (const Triplet &entry : matrix.entries)
    y[entry.row].add(alpha * entry.value * x[entry.column]);
  return y;
}

template <typename T>
void expectNear(const Array &actual, const std::vector<ExactSum> &expected) {
  std::vector<T> y = actual.as<T>();
  ASSERT_EQ(y.size(), expected.size());
  for (size_t row = 0; row < y.size(); ++row)
    ASSERT_NEAR(y[row], expected[row].get(), expected[row].tolerance<T>())
        << "row " << row;
}

template <typename T>
class Spmv : public testing::Test {
protected:
  static std::string getName() { return forType("spmv_ell_$T", typeOf<T>()); }

  /// A x, into a y that holds NaN.
  static std::vector<T> apply(const Sparse &matrix, const std::vector<T> &x) {
    return Program::fromFile("kernels/spmv.mlir")
        .call(getName(),
              {toEll<T>(matrix), x, immediate<T>(1), immediate<T>(0),
               std::vector<T>(matrix.rows, nan)},
              {.inPlace = 4})[0]
        .template as<T>();
  }
};

using Floats = testing::Types<float, double>;
TYPED_TEST_SUITE(Spmv, Floats);

TYPED_TEST(Spmv, HandlesAwkwardRows) {
  EXPECT_THAT(this->apply({2, 2, {{0, 0, 2}, {1, 0, 1}, {1, 1, 3}}}, {1, 2}),
              ElementsAre(2, 7));
  EXPECT_THAT(this->apply({4, 6, {}}, {1, 2, 3, 4, 5, 6}),
              ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(this->apply({0, 2, {}}, {1, 2}), ElementsAre());
  EXPECT_THAT(this->apply({2, 0, {}}, {}), ElementsAre(0, 0));
  EXPECT_THAT(this->apply({5, 3, {{1, 0, 4}, {3, 2, -2}}}, {1, 2, 3}),
              ElementsAre(0, 4, 0, -6, 0));
  EXPECT_THAT(
      this->apply(
          {3, 3, {{2, 0, 4}, {0, 2, 2}, {1, 1, -1}, {0, 0, 3}, {2, 1, 5}}},
          {1, 2, 3}),
      ElementsAre(9, -2, 14));
  EXPECT_THAT(
      this->apply({2, 2, {{0, 0, 1.5}, {0, 0, 2.5}, {1, 0, 1}, {1, 1, 3}}},
                  {1, 2}),
      ElementsAre(4, 7));
}

TYPED_TEST(Spmv, PaddingNeverTouchesX) {
  EXPECT_THAT(this->apply({2, 3, {{0, 1, 2}}}, {nan, 5, inf}),
              ElementsAre(10, 0));
}

TYPED_TEST(Spmv, GivesTheSameBitsEveryTime) {
  Sparse row{1, 100000, {}};
  for (int64_t j = 0; j < row.columns; ++j)
    row.entries.push_back(
        {0, j, (j % 2 ? -1.0 : 1.0) / static_cast<double>(j + 1)});
  std::vector<TypeParam> ones(row.columns, 1), first = this->apply(row, ones);
  EXPECT_NEAR(first[0], 0.693142, 2e-6);
  for (int run = 1; run < 100; ++run)
    ASSERT_EQ(this->apply(row, ones), first);
}

TYPED_TEST(Spmv, AgreesWithAPlainLoop) {
  using T = TypeParam;
  for (const char *strategy : {"", "block=tree threads=64 unroll=3",
                               "block=tree_shuffle threads=1024"})
    for (const Shape &shape : std::vector<Shape>{{1, 1, 3},
                                                 {31, 40, 9},
                                                 {33, 7, 70},
                                                 {255, 300, 17},
                                                 {257, 257, 130},
                                                 {5000, 4000, 28},
                                                 {140001, 900, 5}}) {
      SCOPED_TRACE(strategy + testing::PrintToString(shape));
      Sparse matrix = randomMatrix(shape[0], shape[1], shape[2]);
      std::vector<T> x = randomVector<T>(matrix.columns, 2),
                     y = randomVector<T>(matrix.rows, 3);
      std::vector<ExactSum> expected = multiply(matrix, x, 1.5);
      for (int64_t row = 0; row < matrix.rows; ++row)
        expected[row].add(-0.25L * y[row]);

      const Program &program = Program::fromFile("kernels/spmv.mlir", strategy);
      std::vector<Argument> arguments{toEll<T>(matrix), x, immediate<T>(1.5),
                                      Array(std::vector<T>{-0.25}, {}), y};
      Array result = program.call(this->getName(), arguments)[0];
      expectNear<T>(result, expected);
      EXPECT_TRUE(
          program.call(this->getName(), arguments, {1, 0, 4})[0].bytes ==
          result.bytes);
    }
}

TEST(SpmvProgram, FusesADotProductAndTakesWideIndices) {
  Program program(R"(
func.func @step(%A: !wf.matrix<ell, f64, i64>, %p: tensor<?xf64>)
    -> (tensor<?xf64> {wf.may_alias = [1]}, f64) {
  %q = wf.spmv %A, %p : !wf.matrix<ell, f64, i64>, tensor<?xf64>
  %pq = arith.mulf %p, %q : tensor<?xf64>
  %s = wf.reduce add %pq : tensor<?xf64>
  return %q, %s : tensor<?xf64>, f64
})",
                  "max_blocks=5");
  for (int64_t n : {1, 20, 300, 9000}) {
    Sparse matrix = randomMatrix(n, n, 20);
    std::vector<double> p = randomVector<double>(n);
    ExactSum dot;
    for (const Triplet &entry : matrix.entries)
      dot.add(static_cast<long double>(entry.value) * p[entry.row] *
              p[entry.column]);
    for (Placement placement : {Placement{}, Placement{.inPlace = 1}}) {
      Results results =
          program.call("step", {toEll<double, int64_t>(matrix), p}, placement);
      expectNear<double>(results[0], multiply(matrix, p));
      EXPECT_NEAR(results[1].scalar<double>(), dot.get(),
                  dot.tolerance<double>());
    }
  }
}

TEST(Refusal, NamesAVectorThatDoesNotFitTheMatrix) {
  auto spmv = [](size_t x, size_t y, size_t result) {
    return Program::fromFile("kernels/spmv.mlir")
        .refusal("spmv_ell_f32",
                 {toEll<float>({5, 3, {{0, 0, 1}}}), std::vector<float>(x),
                  wf_f32(1), wf_f32(0), std::vector<float>(y)},
                 {std::vector<float>(result, 7)});
  };
  EXPECT_THAT(spmv(4, 5, 5), HasSubstr("x has 4 elements and A has 3 columns"));
  EXPECT_THAT(spmv(3, 2, 5), HasSubstr("y has 2 elements and A has 5 rows"));
  EXPECT_THAT(spmv(3, 5, 4), testing::AllOf(HasSubstr("result"), HasSubstr("5"),
                                            HasSubstr("4")));
}

} // namespace
} // namespace warpfold::test
