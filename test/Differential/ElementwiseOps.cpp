// Ops of arith, math and complex.

#include "Arithmetic.h"
#include "Operands.h"
#include "Ops.h"

#include <algorithm>

namespace warpfold::test {

/// `compute` gives the element at a position.
template <typename Compute>
static Value addElementwise(Builder &b, const Type &type,
                            const std::string &text, const Values &operands,
                            const Compute &compute) {
  Value result = b.addOp(type, text, [=](Elements &elements) {
    for (size_t i = 0; i < elements.size(); ++i)
      elements[i] = compute(i);
  });
  result->isFromDevice = std::ranges::any_of(operands, &Variable::isFromDevice);
  return result;
}

/// An op of `complex` on numbers of `complex`, in a map if it is for tensors.
static std::string spellComplex(Builder &b, const std::string &name,
                                const Values &operands, Element complex,
                                Element result) {
  const Type &type = operands[0]->type;
  if (!type.isTensor())
    return fill("$ $ : $", name, operands, complex);
  Values scalars = b.makeVariables(Types(operands.size(), type.element));
  Block region = b.nest(scalars, [&] {
    return Values{b.addOp(result, fill("$ $ : $", name, scalars, complex), {})};
  });
  return fill("wf.map $ : $ -> $ $", operands, typesOf(operands),
              type.with(result), region.toRegion("wf.yield"));
}

Value addConstant(Builder &b, const Type &type, int64_t whole) {
  Element element = type.element;
  Number number = makeNumber(element, whole);
  std::string text = "arith.constant " + toLiteral(element, number);
  if (type.isTensor())
    text = fill("arith.constant dense<$> : $", toDigits(element, number), type);
  else if (isComplex(element))
    text =
        fill("complex.constant [$, $] : $", toLiteral(partOf(element), number),
             toLiteral(partOf(element), {}), type);
  return addElementwise(b, type, text, {}, [=](size_t) { return number; });
}

Value addComplex(Builder &b, Value real, Value imaginary) {
  Element element = real->type.element == F32 ? ComplexF32 : ComplexF64;
  Values parts{real, imaginary};
  return addElementwise(
      b, real->type.with(element),
      spellComplex(b, "complex.create", parts, element, element), parts,
      [=](size_t i) {
        return makeComplex(element, real->elements[i].real,
                           imaginary->elements[i].real);
      });
}

static Value addPart(Builder &b, Value value, bool isReal) {
  Element element = value->type.element, part = partOf(element);
  return addElementwise(b, value->type.with(part),
                        spellComplex(b, isReal ? "complex.re" : "complex.im",
                                     {value}, element, part),
                        {value}, [=](size_t i) {
                          Number number = value->elements[i];
                          return Number{.real = isReal ? number.real
                                                       : number.imaginary};
                        });
}

Value addOperation(Builder &b, const std::string &name, Values operands) {
  // The sign of a NaN differs between devices.
  if (name == "math.copysign")
    operands[1] =
        addSelect(b, addComparison(b, "oeq", operands[1], operands[1]),
                  operands[1], operands[0]);
  const Operation *operation = &getOperation(name);
  const Type &type = operands[0]->type;
  Element element = type.element;
  std::string text = isComplex(element)
                         ? spellComplex(b, name, operands, element, element)
                         : fill("$ $ : $", name, operands, type);
  return addElementwise(b, type, text, operands, [=](size_t i) {
    auto get = [&](size_t n) {
      return n < operands.size() ? operands[n]->elements[i] : Number();
    };
    return (*operation)(element, get(0), get(1), get(2));
  });
}

Value addArithmetic(Builder &b, const std::string &stem, Value x, Value y) {
  if (isComplex(x->type.element))
    return addOperation(b, "complex." + stem, {x, y});
  return addOperation(
      b, "arith." + stem + (isFloat(x->type.element) ? "f" : "i"), {x, y});
}

Value addComparison(Builder &b, const std::string &predicate, Value x,
                    Value y) {
  Element element = x->type.element;
  std::string text =
      isComplex(element)
          ? spellComplex(b, "complex." + predicate, {x, y}, element, I1)
          : fill("arith.cmp$ $, $, $ : $", isFloat(element) ? "f" : "i",
                 predicate, x, y, x->type);
  return addElementwise(b, x->type.with(I1), text, {x, y}, [=](size_t i) {
    return compare(predicate, element, x->elements[i], y->elements[i]);
  });
}

Value addSelect(Builder &b, Value condition, Value x, Value y) {
  return addElementwise(
      b, x->type,
      fill("arith.select $, $, $ : $, $", condition, x, y, condition->type,
           x->type),
      {condition, x, y}, [=](size_t i) {
        Number test = condition->elements[condition->type.isTensor() ? i : 0];
        return (test.integer ? x : y)->elements[i];
      });
}

static Value addCast(Builder &b, Value value, Element to,
                     Signedness signedness) {
  Element from = value->type.element;
  Type type = value->type.with(to);
  return addElementwise(b, type,
                        fill("$ $ : $ to $", getCastName(from, to, signedness),
                             value, value->type, type),
                        {value}, [=](size_t i) {
                          return cast(from, to, signedness, value->elements[i]);
                        });
}

/// The payload of a NaN differs between devices, so 0 takes its place.
static Value addBitcast(Builder &b, Value real, Element to) {
  Value isNumber = addComparison(b, "oeq", real, real);
  Value zeroForNaN =
      addCast(b, isNumber, real->type.element, Signedness::Unsigned);
  return addCast(b, addSelect(b, isNumber, real, zeroForNaN), to,
                 Signedness::Bits);
}

/// Either type is complex. Both parts count.
static Value addComplexConversion(Builder &b, Value value, Element element) {
  Element part = partOf(element);
  if (!isComplex(value->type.element)) {
    Value real = addConversion(b, value, part);
    return addComplex(b, real, addArithmetic(b, "mul", real, real));
  }
  Value real = addPart(b, value, true), imaginary = addPart(b, value, false);
  if (!isComplex(element))
    return addConversion(b, addArithmetic(b, "sub", real, imaginary), element);
  real = addConversion(b, real, part);
  return addComplex(b, real, addConversion(b, imaginary, part));
}

Value addConversion(Builder &b, Value value, Element element) {
  Element from = value->type.element;
  auto through = [&](Element step) {
    return addConversion(b, addConversion(b, value, step), element);
  };
  if (from == element)
    return value;
  if (isComplex(from) || isComplex(element))
    return addComplexConversion(b, value, element);
  if (isHalf(from) && isHalf(element))
    return through(F32);
  if ((from == Index && isFloat(element)) ||
      (isFloat(from) && element == Index))
    return through(I64);
  if (isFloat(from) && element == I1)
    return through(I32);
  if (isFloat(from) && widthOf(from) == widthOf(element) &&
      b.random.percent(20))
    return addBitcast(b, value, element);
  return addCast(b, value, element,
                 b.random.percent(80) ? Signedness::Signed
                                      : Signedness::Unsigned);
}

Value addSomeTest(Builder &b, Value value) {
  Value other = obtain(b, value->type);
  if (other == value && !value->type.isTensor())
    other = addConstant(b, value->type, b.random.between(-2, 2));
  return addComparison(b, b.random.oneOf(getPredicates(value->type.element)),
                       value, other);
}

static const Operation &chooseOperation(Builder &b, Element element) {
  std::vector<const Operation *> choices;
  for (const Operation &operation : getOperations(element))
    choices.insert(choices.end(), operation.weight, &operation);
  return *b.random.oneOf(choices);
}

Value addSomeArithmetic(Builder &b, Value operand) {
  const Type &type = operand->type;
  if (Element element = chooseElement(b);
      element != type.element && b.random.percent(12))
    return addConversion(b, operand, element);
  if (b.random.percent(10)) {
    Value test = addSomeTest(b, b.random.percent(70) ? operand : pickScalar(b));
    if (test->type.shape == type.shape && b.random.percent(25))
      return test;
    return addSelect(b, test, operand, obtain(b, type));
  }
  const Operation &operation = chooseOperation(b, type.element);
  Values operands{operand};
  while (std::ssize(operands) < operation.arity) {
    Value other = obtain(b, type);
    // x - x would hide what x is.
    if (other == operand && b.random.percent(75))
      other = obtain(b, type);
    operands.insert(operands.begin() + b.random.below(2), other);
  }
  return addOperation(b, operation.name, operands);
}

} // namespace warpfold::test
