// Ops that give elements another shape.

#include "Operands.h"
#include "Ops.h"
#include "Window.h"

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
  return {b.random.between(2, 4) <= source->type.getRank()
              ? addCollapse(b, source)
              : addExpansion(b, source)};
}

Values addSomeConcat(Builder &b) {
  Values parts{pickTensor(b)};
  Type type = parts[0]->type;
  auto axis = static_cast<int>(b.random.below(type.getRank()));
  int64_t length = type.shape[axis];
  type.isStatic[axis] = false;
  // More than one launch takes.
  bool isOfMany = countOf(type.shape) < 1000 && b.random.percent(5);
  for (int64_t more = isOfMany ? 17 : b.random.between(0, 2); more > 0;
       --more) {
    Type other = type;
    other.shape[axis] = b.random.percent(50) ? length : b.random.between(0, 3);
    parts.push_back(obtain(b, other));
    type.shape[axis] += other.shape[axis];
  }
  return {b.addOp(type,
                  fill("tensor.concat dim($) $ : ($) -> $", axis, parts,
                       typesOf(parts), type),
                  [=](Elements &result) {
                    Window window{
                        Shape(type.getRank()), {}, Shape(type.getRank(), 1)};
                    for (Value part : parts) {
                      window.sizes = part->type.shape;
                      window.write(part->elements, type.shape, result);
                      window.offsets[axis] += window.sizes[axis];
                    }
                  })};
}

} // namespace warpfold::test
