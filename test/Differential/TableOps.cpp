// Tensors whose elements are written out.

#include "Operands.h"
#include "Ops.h"

#include <algorithm>
#include <ranges>

namespace warpfold::test {

bool fitsTable(const Type &type) {
  int64_t count = countOf(type.shape);
  return type.isAllStatic() && count > 0 && count <= 2000;
}

static Value addFromElements(Builder &b, const Type &type) {
  Values scalars(countOf(type.shape));
  for (Value &scalar : scalars)
    scalar = obtain(b, type.element);
  return b.addOp(type, fill("tensor.from_elements $ : $", scalars, type),
                 [=](Elements &result) {
                   std::ranges::transform(scalars, result.begin(),
                                          &Variable::scalar);
                 });
}

/// `items` in brackets for each axis of `shape`.
static std::string nest(std::vector<std::string> items, const Shape &shape) {
  for (int64_t extent : shape | std::views::reverse) {
    std::vector<std::string> rows;
    for (auto first = items.begin(); first != items.end(); first += extent)
      rows.push_back(fill("[$]", std::vector(first, first + extent)));
    items = rows;
  }
  return items.front();
}

Value addTable(Builder &b, const Type &type) {
  Element element = type.element;
  Elements numbers(countOf(type.shape));
  if (numbers.size() <= 8 && b.random.percent(50))
    return addFromElements(b, type);
  std::vector<std::string> digits;
  for (Number &number : numbers) {
    number = makeNumber(element, b.random.between(-99, 99));
    if (isComplex(element))
      number.imaginary = makeNumber(element, b.random.between(-9, 9)).real;
    digits.push_back(toDigits(element, number));
  }
  return b.addOp(
      type, fill("arith.constant dense<$> : $", nest(digits, type.shape), type),
      [=](Elements &result) { result = numbers; });
}

Values addSomeTable(Builder &b) {
  Type type(chooseElement(b));
  do
    type.addAxis(b.random.between(1, 6), /*isAxisStatic=*/true);
  while (type.getRank() < 4 && b.random.percent(40));
  return {addTable(b, type)};
}

} // namespace warpfold::test
