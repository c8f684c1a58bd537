#include "Operands.h"

#include "Ops.h"

#include <algorithm>
#include <cmath>

namespace warpfold::test {

Element chooseElement(Builder &b) { return b.random.oneOf(b.palette); }

int64_t chooseExtent(Builder &b) {
  Random &random = b.random;
  if (random.percent(8))
    return random.between(0, 1);
  if (random.percent(30))
    return random.between(2, 12);
  if (random.percent(25))
    return random.between(13, 700);
  if (random.percent(4))
    return random.between(8195, 50000);
  return random.oneOf({16, 32, 32, 64, 128, 256, 512, 1024, 2048, 4096, 8192}) +
         random.between(-1, 2);
}

Type chooseTypeOfShape(Builder &b, Element element, const Shape &shape) {
  Type type(element);
  int chanceOfStatic = b.random.oneOf({0, 0, 0, 50, 100});
  for (int64_t extent : shape)
    type.addAxis(extent, b.random.percent(chanceOfStatic));
  return type;
}

Type chooseType(Builder &b, int rank) {
  int64_t mostElements = b.random.percent(20) ? 60000 : 5000, bound = 0;
  Shape shape(rank);
  do {
    bound = 1;
    for (int64_t &extent : shape) {
      extent = chooseExtent(b);
      bound *= std::max<int64_t>(extent, 1);
    }
  } while (bound > mostElements);
  return chooseTypeOfShape(b, chooseElement(b), shape);
}

std::string chooseStrategy(Builder &b, const std::string &separator,
                           bool mayBeAtomic) {
  Random &random = b.random;
  std::string text;
  auto set = [&](int chance, const char *key, const auto &value) {
    if (random.percent(chance))
      text += fill("$$=$", text.empty() ? "" : separator, key, value);
  };
  // Small batches compile quickly, and spread small data over several blocks.
  set(75, "vector", random.oneOf({1, 1, 1, 1, 2, 2, 2, 4, 4, 8, 16}));
  set(90, "unroll", random.oneOf({1, 1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 5}));
  set(75, "threads", random.oneOf({32, 32, 32, 64, 64, 128, 256, 512, 1024}));
  set(40, "block", random.oneOf({"shuffle", "tree", "tree_shuffle"}));
  set(50, "max_blocks", random.oneOf({1, 2, 3, 4, 7, 40, 65536}));
  set(mayBeAtomic && b.hasAtomics ? 80 : 0, "grid", "atomic");
  return text;
}

std::string chooseStrategyAttribute(Builder &b, bool mayBeAtomic) {
  std::string keys =
      b.random.percent(12) ? chooseStrategy(b, ", ", mayBeAtomic) : "";
  return keys.empty() ? "" : fill(" {strategy = #wf.strategy<$>}", keys);
}

Number chooseNumber(Builder &b, Element element) {
  if (isComplex(element))
    return {.real = chooseNumber(b, partOf(element)).real,
            .imaginary = chooseNumber(b, partOf(element)).real};
  if (isInteger(element) || !b.hasFullPrecision)
    return makeNumber(element, b.random.between(-8, 8));
  double real = std::ldexp(static_cast<int64_t>(b.random.bits()), -61);
  return {.real = roundToStorage(element, real)};
}

static Number chooseExtreme(Builder &b, Element element) {
  if (!isInteger(element))
    return {.real = b.random.oneOf<double>({NAN, INFINITY, -INFINITY, -0.0})};
  uint64_t sign = uint64_t{1} << (widthOf(element) - 1);
  return makeInteger(element, sign - b.random.below(2));
}

Value addArgument(Builder &b, const Type &type) {
  Elements elements(countOf(type.shape));
  bool usesAllBits = isInteger(type.element) && b.random.percent(50);
  for (Number &number : elements)
    number = usesAllBits ? makeInteger(type.element, b.random.bits())
                         : chooseNumber(b, type.element);
  while (!elements.empty() && b.random.percent(8))
    elements[b.random.below(std::ssize(elements))] =
        chooseExtreme(b, type.element);
  return b.addParameter(type, elements);
}

Value pick(Builder &b, const std::function<bool(Value)> &fits) {
  Values all, unused;
  std::ranges::copy_if(b.getOffered(), std::back_inserter(all), fits);
  if (all.empty())
    return nullptr;
  std::ranges::remove_copy_if(all, std::back_inserter(unused),
                              &Variable::isUsed);
  const Values &choices =
      !unused.empty() && b.random.percent(75) ? unused : all;
  size_t at = choices.size() - 1;
  while (at > 0 && b.random.percent(45))
    --at;
  Value value = b.random.percent(20) ? b.random.oneOf(choices) : choices[at];
  value->isUsed = true;
  return value;
}

Value pickTensor(Builder &b, std::optional<int> rank) {
  Value tensor = pick(b, [&](Value value) {
    return rank ? value->type.getRank() == rank : value->type.isTensor();
  });
  if (tensor && b.random.percent(97))
    return tensor;
  return addArgument(b, chooseType(b, rank.value_or(b.random.oneOf(
                                          {1, 1, 1, 1, 2, 2, 2, 3, 4}))));
}

Value pickVectors(Builder &b) {
  if (b.random.percent(65))
    return pickTensor(b, 1);
  // Wider ones would keep the evaluator long.
  constexpr int64_t mostColumns = 70;
  if (Value vectors = pick(b, [](Value value) {
        return value->type.getRank() == 2 &&
               value->type.countColumns() <= mostColumns;
      }))
    return vectors;
  int64_t columns = b.random.oneOf<int64_t>(
      {2, 3, 4, 8, 16, 32, 64, b.random.between(0, mostColumns)});
  int64_t rows = std::min(chooseExtent(b), 20000 / (columns + 1));
  return addArgument(b,
                     chooseTypeOfShape(b, chooseElement(b), {rows, columns}));
}

Value pickScalar(Builder &b) {
  Value scalar = pick(b, [](Value value) { return !value->type.isTensor(); });
  return scalar ? scalar : addArgument(b, chooseElement(b));
}

static Value create(Builder &b, const Type &type) {
  if (type.isTensor() && fitsTable(type) && b.random.percent(30))
    return addTable(b, type);
  if (type.isAllStatic() && b.random.percent(type.isTensor() ? 15 : 50))
    return addConstant(b, type, b.random.between(-4, 4));
  if (!type.isTensor() || b.random.percent(50))
    return addArgument(b, type);
  return b.random.percent(40) ? addSplat(b, obtain(b, type.element), type)
                              : addGenerate(b, type);
}

Value obtain(Builder &b, const Type &type) {
  bool needsElement = b.random.percent(40);
  auto fits = [&](Value value) {
    return value->type.shape == type.shape &&
           (!needsElement || value->type.element == type.element);
  };
  Value value = b.random.percent(88) ? pick(b, fits) : nullptr;
  if (!value)
    return create(b, type);
  return addShapeCast(b, addConversion(b, value, type.element), type);
}

static Value mixInto(Builder &b, Value target, Value value) {
  const Type &type = target->type;
  while (value->type.isTensor() && value->type.shape != type.shape)
    value = b.random.oneOf(addReductionOf(b, value));
  value = addConversion(b, value, type.element);
  value = value->type.shape == type.shape ? addShapeCast(b, value, type)
                                          : addSplat(b, value, type);
  return addArithmetic(b, "sub", target, value);
}

Values obtainYields(Builder &b, const Types &types) {
  Values yields;
  for (const Type &type : types)
    yields.push_back(obtain(b, type));
  for (Value value : b.getUnused()) {
    if (b.random.percent(12))
      continue;
    value->isUsed = true;
    Value &target = yields[b.random.below(std::ssize(yields))];
    target = mixInto(b, target, value);
  }
  return yields;
}

Value obtainSize(Builder &b, int64_t size) {
  std::vector<std::pair<Value, int>> equal, near;
  for (Value value : b.getOffered())
    for (int axis = 0; axis < value->type.getRank(); ++axis)
      if (int64_t excess = value->type.shape[axis] - size; std::abs(excess) < 4)
        (excess == 0 ? equal : near).emplace_back(value, axis);
  if ((!equal.empty() || !near.empty()) && b.random.percent(90)) {
    auto [tensor, axis] = b.random.oneOf(equal.empty() ? near : equal);
    Value extent = addDim(b, tensor, axis);
    int64_t excess = tensor->type.shape[axis] - size;
    return excess == 0 ? extent
                       : addOperation(b, "arith.subi",
                                      {extent, addConstant(b, Index, excess)});
  }
  if (b.random.percent(25))
    return addConstant(b, Index, size);
  for (const Parameter &parameter : b.parameters)
    if (parameter.isByValue && parameter.value->scalar().integer == size)
      return parameter.value;
  Value argument = b.addParameter(Index, {makeNumber(Index, size)});
  b.parameters.back().isByValue = true;
  return argument;
}

Value obtainSizeAnywhere(Builder &b, int64_t size) {
  for (Value known : b.deviceSizes)
    if (known->scalar().integer == size)
      return known;
  return obtainSize(b, size);
}

Value obtainFromDevice(Builder &b) {
  Value any = pick(b, [](Value value) {
    return !value->type.isTensor() && value->isFromDevice;
  });
  if (!any)
    any = addExtract(b, addArgument(b, {I32, {1}}), {addConstant(b, Index, 0)});
  return addConversion(b, any, Index);
}

Value spoil(Builder &b, Value index) {
  if (!b.hasBadData || b.random.percent(60))
    return index;
  int64_t error =
      b.random.oneOf<int64_t>({1, 1, 2, 3, 700, int64_t{1} << 32, INT64_MAX});
  return addArithmetic(b, b.random.oneOf({"add", "sub"}), index,
                       addConstant(b, Index, error));
}

Values obtainSizes(Builder &b, const Type &type) {
  Values sizes;
  for (int axis = 0; axis < type.getRank(); ++axis)
    if (!type.isStatic[axis])
      sizes.push_back(obtainSizeAnywhere(b, type.shape[axis]));
  return sizes;
}

} // namespace warpfold::test
