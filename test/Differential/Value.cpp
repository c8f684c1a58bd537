#include "Value.h"

namespace warpfold::test {

Types typesOf(const Values &values) {
  Types types;
  for (Value value : values)
    types.push_back(value->type);
  return types;
}

Shape getOtherAxes(const Type &type, AxisSet axes) {
  Shape others;
  for (int axis = 0; axis < type.getRank(); ++axis)
    if (!axes[axis])
      others.push_back(axis);
  return others;
}

void forEachIndex(const Shape &shape,
                  const std::function<void(int64_t, const Shape &)> &visit) {
  Shape indices(shape.size());
  for (int64_t position = 0, count = countOf(shape); position < count;
       ++position) {
    visit(position, indices);
    for (size_t axis = shape.size(); axis-- > 0;) {
      if (++indices[axis] < shape[axis])
        break;
      indices[axis] = 0;
    }
  }
}

std::string toText(const Type &type) {
  if (!type.isTensor())
    return nameOf(type.element);
  std::string text = "tensor<";
  for (int axis = 0; axis < type.getRank(); ++axis)
    text += (type.isStatic[axis] ? toText(type.shape[axis]) : "?") + "x";
  return text + nameOf(type.element) + ">";
}

std::string Variable::getTypeText() const {
  return matrixType.empty() ? toText(type) : matrixType;
}

std::string declare(const Values &values) {
  std::vector<std::string> declarations;
  for (Value value : values)
    declarations.push_back(fill("$: $", value, value->getTypeText()));
  return toText(declarations);
}

} // namespace warpfold::test
