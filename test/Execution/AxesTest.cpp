// Reductions along every choice of axes, for tall, wide and square shapes.

#include "Program.h"

namespace warpfold::test {
namespace {

struct Reduction {
  size_t rank;
  std::vector<size_t> axes;

  bool folds(size_t axis) const { return std::ranges::count(axes, axis) > 0; }
};

std::string tensorOfRank(size_t rank) {
  std::string type = "$T";
  for (size_t axis = 0; axis < rank; ++axis)
    type.insert(0, "?x");
  return rank == 0 ? type : "tensor<" + type + ">";
}

/// The sums along the axes; and beside them, in one pass, a map and a total.
std::string getSource(const Reduction &reduction) {
  std::ostringstream axes;
  for (size_t axis : reduction.axes)
    axes << (axis == reduction.axes.front() ? "" : ", ") << axis;
  std::string in = tensorOfRank(reduction.rank);
  std::string out = tensorOfRank(reduction.rank - reduction.axes.size());
  std::string sums =
      "%sums = wf.reduce add %x axes [" + axes.str() + "] : " + in + "\n";
  std::string all = out + ", " + in + ", $T";
  return "func.func @sums(%x: " + in + ") -> " + out + " {\n" + sums +
         "return %sums : " + out + "\n}\nfunc.func @siblings(%x: " + in +
         ") -> (" + all + ") {\n" + sums + "%y = arith.negf %x : " + in +
         "\n%total = wf.reduce add %y : " + in +
         "\nreturn %sums, %y, %total : " + all + "\n}";
}

template <typename T>
std::vector<T> sumAlong(const std::vector<T> &x, const Shape &shape,
                        const Reduction &reduction) {
  Shape kept = shape;
  for (size_t axis : reduction.axes)
    kept[axis] = 1;
  std::vector<T> sums(countOf(kept));
  for (int64_t position = 0; position < std::ssize(x); ++position) {
    int64_t rest = position, group = 0, stride = 1;
    for (size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
      group += reduction.folds(axis) ? 0 : rest % shape[axis] * stride;
      stride *= kept[axis];
    }
    sums[group] += x[position];
  }
  return sums;
}

std::vector<Shape> getShapes(size_t rank) {
  if (rank == 2)
    return {{0, 5},  {5, 0},    {1, 1},     {3, 5},     {33, 64},   {129, 70},
            {64, 1}, {2001, 3}, {3000, 16}, {3, 40001}, {20, 4100}, {9001, 8}};
  return {{2, 0, 3},   {1, 1, 1},    {3, 5, 7},    {4, 8, 16},
          {70, 3, 33}, {2, 5000, 4}, {2100, 2, 6}, {2, 3, 9000}};
}

template <typename T>
void check(const Reduction &reduction, const std::string &strategy) {
  Program program(forType(getSource(reduction), typeOf<T>()), strategy);
  for (const Shape &shape : getShapes(reduction.rank)) {
    SCOPED_TRACE(strategy + testing::PrintToString(shape));
    std::vector<T> x = smallNumbers<T>(countOf(shape)), negated = x;
    std::ranges::transform(x, negated.begin(), std::negate());
    std::vector<T> sums = sumAlong(x, shape, reduction);
    EXPECT_EQ(program.call("sums", {Array(x, shape)})[0].template as<T>(),
              sums);

    Results siblings = program.callEverywhere("siblings", {Array(x, shape)});
    EXPECT_EQ(siblings[0].as<T>(), sums);
    EXPECT_EQ(siblings[1].as<T>(), negated);
    EXPECT_EQ(siblings[2].scalar<T>(), -std::reduce(x.begin(), x.end()));

    program.callEverywhere("sums",
                           {Array(randomVector<T>(countOf(shape)), shape)});
  }
}

class Axes : public testing::TestWithParam<Reduction> {};

TEST_P(Axes, AgreeWithAPlainLoop) {
  check<float>(GetParam(), "");
  check<double>(GetParam(),
                GetParam().rank == 2
                    ? "block=tree threads=64 max_blocks=7"
                    : "block=tree_shuffle threads=128 max_blocks=7");
}

INSTANTIATE_TEST_SUITE_P(
    Each, Axes,
    testing::Values(Reduction{2, {0}}, Reduction{2, {1}}, Reduction{2, {0, 1}},
                    Reduction{3, {0}}, Reduction{3, {1}}, Reduction{3, {2}},
                    Reduction{3, {0, 1}}, Reduction{3, {0, 2}},
                    Reduction{3, {1, 2}}, Reduction{3, {0, 1, 2}}),
    [](const auto &info) {
      std::string name;
      for (size_t axis = 0; axis < info.param.rank; ++axis)
        name += info.param.folds(axis) ? "Folded" : "Kept";
      return name;
    });

} // namespace
} // namespace warpfold::test
