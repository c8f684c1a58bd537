// Ops that only move elements.

#include "Operands.h"
#include "Ops.h"

namespace warpfold::test {

Value addDim(Builder &b, Value tensor, int axis) {
  return b.addOp(Index,
                 fill("tensor.dim $, $ : $", tensor,
                      addConstant(b, Index, axis), tensor->type),
                 [=](Elements &result) {
                   result[0] = {.integer = tensor->type.shape[axis]};
                 });
}

static Value addSameElements(Builder &b, Value source, const Type &type,
                             const std::string &text) {
  return b.addOp(type, text,
                 [=](Elements &result) { result = source->elements; });
}

Value addShapeCast(Builder &b, Value value, const Type &type) {
  if (value->type == type)
    return value;
  return addSameElements(
      b, value, type, fill("tensor.cast $ : $ to $", value, value->type, type));
}

namespace {
struct Window {
  /// Calls `visit` with the position of each element in the window, and in a
  /// tensor of `shape`.
  void forEach(const Shape &shape,
               const std::function<void(int64_t, int64_t)> &visit) const {
    forEachIndex(sizes, [&](int64_t inner, const Shape &indices) {
      int64_t outer = 0;
      for (size_t axis = 0; axis < shape.size(); ++axis)
        outer =
            outer * shape[axis] + offsets[axis] + indices[axis] * strides[axis];
      visit(inner, outer);
    });
  }

  Shape offsets, sizes, strides;
  AxisSet isDropped;
};

/// A window as an op writes it.
struct Slice {
  Type type;
  std::string text;
};
} // namespace

static void chooseOffsets(Builder &b, Window &window, const Shape &shape) {
  window.offsets.clear();
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    int64_t reach =
        std::max<int64_t>(window.sizes[axis] - 1, 0) * window.strides[axis];
    int64_t slack = std::max<int64_t>(shape[axis] - 1 - std::abs(reach), 0);
    window.offsets.push_back(b.random.between(0, slack) -
                             std::min<int64_t>(reach, 0));
  }
}

static Window chooseWindow(Builder &b, const Shape &shape, bool mayReverse) {
  Random &random = b.random;
  Window window;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    int64_t stride = random.percent(75) ? 1 : random.between(2, 3);
    int64_t most = (shape[axis] + stride - 1) / stride;
    int64_t size = random.percent(15)
                       ? random.between(0, most)
                       : std::max<int64_t>(most - random.between(0, 2), 0);
    window.isDropped[axis] = most > 0 && random.percent(18) &&
                             window.isDropped.count() + 1 < shape.size();
    window.sizes.push_back(window.isDropped[axis] ? 1 : size);
    window.strides.push_back(mayReverse && random.percent(10) ? -stride
                                                              : stride);
  }
  chooseOffsets(b, window, shape);
  return window;
}

static Slice spell(Builder &b, const Window &window, const Type &whole) {
  auto number = [&](int64_t value, bool isStatic) {
    return isStatic ? toText(value) : toText(obtainSize(b, value));
  };
  Type type(whole.element);
  std::vector<std::string> offsets, sizes, strides;
  for (int axis = 0; axis < whole.getRank(); ++axis) {
    // Upstream's verifier wants a static offset inside even an empty tensor.
    offsets.push_back(number(window.offsets[axis],
                             whole.shape[axis] > 0 && b.random.percent(75)));
    bool isStatic = window.isDropped[axis] ||
                    b.random.percent(whole.isStatic[axis] ? 80 : 10);
    sizes.push_back(number(window.sizes[axis], isStatic));
    strides.push_back(number(window.strides[axis],
                             window.strides[axis] > 0 && b.random.percent(85)));
    if (!window.isDropped[axis])
      type.addAxis(window.sizes[axis], isStatic);
  }
  return {type, fill("[$] [$] [$]", offsets, sizes, strides)};
}

static Value addSlice(Builder &b, Value source, const Window &window,
                      const Slice &slice) {
  return b.addOp(slice.type,
                 fill("tensor.extract_slice $$ : $ to $", source, slice.text,
                      source->type, slice.type),
                 [=](Elements &result) {
                   window.forEach(source->type.shape,
                                  [&](int64_t inner, int64_t outer) {
                                    result[inner] = source->elements.at(outer);
                                  });
                 });
}

/// A slice like `window`, at other offsets.
static Value addMovedSlice(Builder &b, Value source, Window window) {
  chooseOffsets(b, window, source->type.shape);
  return addSlice(b, source, window, spell(b, window, source->type));
}

Values addSomeSlice(Builder &b) {
  Value source = pickTensor(b);
  Window window = chooseWindow(b, source->type.shape, /*mayReverse=*/true);
  Values slices{addMovedSlice(b, source, window)};
  while (b.random.percent(30))
    slices.push_back(addMovedSlice(b, source, window));
  return slices;
}

Values addSomeInsertion(Builder &b) {
  Value destination = pickTensor(b);
  const Type &type = destination->type;
  Window window = chooseWindow(b, type.shape, /*mayReverse=*/false);
  Slice slice = spell(b, window, type);
  if (b.random.percent(70)) {
    b.offer({b.random.percent(50) ? addSlice(b, destination, window, slice)
                                  : addMovedSlice(b, destination, window)});
    addStatements(b, b.random.between(0, 2));
  }
  Value source = obtain(b, slice.type);
  return {b.addOp(type,
                  fill("tensor.insert_slice $ into $$ : $ into $", source,
                       destination, slice.text, slice.type, type),
                  [=](Elements &result) {
                    result = destination->elements;
                    window.forEach(destination->type.shape,
                                   [&](int64_t inner, int64_t outer) {
                                     result.at(outer) = source->elements[inner];
                                   });
                  })};
}

/// The axes of a tensor of `rank`, with `first` and the next in one group.
static std::string groupAxes(int rank, int first) {
  std::vector<std::string> groups;
  for (int axis = 0; axis < rank; ++axis)
    if (axis == first)
      groups.push_back(fill("[$, $]", axis, axis + 1));
    else if (axis != first + 1)
      groups.push_back(fill("[$]", axis));
  return fill("[$]", groups);
}

static Value addCollapse(Builder &b, Value source) {
  const Type &from = source->type;
  int first = b.random.below(from.getRank() - 1);
  Type type(from.element);
  for (int axis = 0; axis < from.getRank(); ++axis)
    if (axis == first)
      type.addAxis(from.shape[axis] * from.shape[axis + 1],
                   from.isStatic[axis] && from.isStatic[axis + 1]);
    else if (axis != first + 1)
      type.addAxis(from.shape[axis], from.isStatic[axis]);
  return addSameElements(b, source, type,
                         fill("tensor.collapse_shape $ $ : $ into $", source,
                              groupAxes(from.getRank(), first), from, type));
}

static Value addExpansion(Builder &b, Value source) {
  const Type &from = source->type;
  int split = b.random.below(from.getRank());
  Shape divisors{1};
  for (int64_t divisor = 2; divisor <= 130; ++divisor)
    if (from.shape[split] % divisor == 0 && (from.shape[split] || divisor < 4))
      divisors.push_back(divisor);
  Shape factors{b.random.oneOf(divisors)};
  factors.insert(factors.begin() + b.random.below(2),
                 from.shape[split] / factors[0]);

  Type type(from.element);
  int64_t staticFactor = b.random.below(3);
  for (int axis = 0; axis < from.getRank(); ++axis)
    if (axis != split)
      type.addAxis(from.shape[axis], from.isStatic[axis]);
    else
      for (int i : {0, 1})
        type.addAxis(factors[i], from.isStatic[axis] || i == staticFactor);
  std::vector<std::string> sizes;
  for (int axis = 0; axis < type.getRank(); ++axis)
    sizes.push_back(type.isStatic[axis]
                        ? toText(type.shape[axis])
                        : toText(obtainSize(b, type.shape[axis])));
  return addSameElements(
      b, source, type,
      fill("tensor.expand_shape $ $ output_shape [$] : $ into $", source,
           groupAxes(type.getRank(), split), sizes, from, type));
}

Values addSomeReshape(Builder &b) {
  Value source = pickTensor(b);
  return {b.random.between(2, 3) <= source->type.getRank()
              ? addCollapse(b, source)
              : addExpansion(b, source)};
}

} // namespace warpfold::test
