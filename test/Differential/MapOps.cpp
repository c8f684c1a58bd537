// Ops with a scalar region for each element, and the gathers in those.

#include "Operands.h"
#include "Ops.h"
#include "ReferenceFold.h"
#include "Window.h"

#include <algorithm>

namespace warpfold::test {

Value addSplat(Builder &b, Value scalar, const Type &type) {
  return b.addOp(
      type, fill("tensor.splat $[$] : $", scalar, obtainSizes(b, type), type),
      [=](Elements &result) { std::ranges::fill(result, scalar->scalar()); });
}

Value addExtract(Builder &b, Value tensor, const Values &indices) {
  Value element =
      b.addOp(tensor->type.element,
              fill("tensor.extract $[$] : $", tensor, indices, tensor->type),
              [=](Elements &result) {
                int64_t position = 0;
                for (size_t axis = 0; axis < indices.size(); ++axis)
                  position = position * tensor->type.shape[axis] +
                             indices[axis]->scalar().integer;
                result[0] = tensor->elements.at(position);
              });
  element->isFromDevice = true;
  return element;
}

static Value addShift(Builder &b, Value index, int64_t distance) {
  if (distance == 0)
    return index;
  return addOperation(b, "arith.addi",
                      {index, addConstant(b, Index, distance)});
}

static Value addWrapped(Builder &b, Value any, Value tensor, int axis) {
  return addOperation(b, "arith.remui",
                      {addConversion(b, any, Index), addDim(b, tensor, axis)});
}

Value addLooseIndex(Builder &b, Value tensor, int axis) {
  // On the host, overflow would refuse the call.
  Value any = pick(b, [&](Value value) {
    return !value->type.isTensor() &&
           (value->isFromDevice || b.isInScalarRegion);
  });
  if (any && b.random.percent(70))
    return spoil(b, addWrapped(b, any, tensor, axis));
  int64_t last = tensor->type.shape[axis] - 1;
  return obtainSize(
      b, b.random.oneOf<int64_t>({0, last, b.random.between(0, last)}));
}

static Value addIndex(Builder &b, Value tensor, int axis) {
  Random &random = b.random;
  if (b.positions.empty() || random.percent(12))
    return addLooseIndex(b, tensor, axis);

  int64_t extent = tensor->type.shape[axis];
  Position position = random.oneOf(b.positions);
  for (const Position &other : b.positions)
    if (std::abs(other.extent - extent) <= 2 && random.percent(80))
      position = other;
  if (std::ssize(b.positions) == tensor->type.getRank() && random.percent(75))
    position = b.positions[axis];

  if (position.extent <= extent && random.percent(60))
    return addShift(
        b, position.index,
        random.between(0, std::min<int64_t>(extent - position.extent, 2)));
  if (position.extent <= extent && random.percent(20))
    return addOperation(
        b, "arith.subi",
        {addShift(b, addDim(b, tensor, axis), -1), position.index});
  Value neighbour = addShift(b, position.index, random.between(-2, 2));
  if (random.percent(50))
    return addWrapped(b, neighbour, tensor, axis);
  neighbour =
      addOperation(b, "arith.maxsi", {neighbour, addConstant(b, Index, 0)});
  return addOperation(b, "arith.minsi",
                      {neighbour, addShift(b, addDim(b, tensor, axis), -1)});
}

/// Reads a neighbour under a test that there is one.
static Value addGuardedExtract(Builder &b, Value vector) {
  Value index = addShift(b, b.positions.back().index, b.random.between(-2, 2));
  Value isInside = addComparison(b, "ult", index, addDim(b, vector, 0));
  return addIf(
      b, isInside, [&] { return addExtract(b, vector, {index}); },
      obtain(b, vector->type.element));
}

Values addSomeExtract(Builder &b) {
  Value tensor = pickTensor(b);
  if (!b.positions.empty() && tensor->type.getRank() == 1 &&
      (tensor->elements.empty() || b.random.percent(15)))
    return {addGuardedExtract(b, tensor)};
  if (tensor->elements.empty())
    return {addDim(b, tensor, 0)};

  auto gather = [&] {
    Values indices;
    for (int axis = 0; axis < tensor->type.getRank(); ++axis)
      indices.push_back(addIndex(b, tensor, axis));
    return addExtract(b, tensor, indices);
  };
  Values elements{gather()};
  while (!b.positions.empty() && b.random.percent(30))
    elements.push_back(gather());
  return elements;
}

/// The region takes an element of each of `inputs`, and then maybe the indices.
static Block addRegion(Builder &b, const Values &inputs, const Types &results,
                       bool takesIndices) {
  Values arguments;
  for (Value input : inputs)
    arguments.push_back(b.makeVariable(input->type.element));
  if (takesIndices)
    for (int64_t extent : results[0].shape) {
      arguments.push_back(b.makeVariable(Index));
      arguments.back()->isUsed = b.random.percent(80);
      b.positions.push_back({arguments.back(), extent});
    }
  b.isInScalarRegion = true;
  Block region = b.nest(arguments, [&] {
    if (inputs.empty() || b.random.percent(40))
      b.offer(addSomeExtract(b));
    addStatements(b, b.random.between(0, 3));
    Types elements;
    for (const Type &type : results)
      elements.emplace_back(type.element);
    return obtainYields(b, elements);
  });
  b.isInScalarRegion = false;
  b.positions.clear();
  return region;
}

static void runForEachElement(const Block &region, const Values &inputs,
                              const Values &results) {
  forEachIndex(results[0]->type.shape, [&](int64_t at, const Shape &indices) {
    for (size_t i = 0; i < region.arguments.size(); ++i)
      region.arguments[i]->scalar() =
          i < inputs.size() ? inputs[i]->elements[at]
                            : Number{.integer = indices[i - inputs.size()]};
    region.run();
    for (size_t i = 0; i < results.size(); ++i)
      results[i]->elements[at] = region.yielded[i]->scalar();
  });
}

Value addGenerate(Builder &b, const Type &type) {
  Values sizes = obtainSizes(b, type);
  Block region = addRegion(b, {}, {type}, /*takesIndices=*/true);
  return b.addOp(Types{type},
                 fill("tensor.generate $ $ : $", sizes,
                      region.toRegion("tensor.yield"), type),
                 [=](const Values &results) {
                   runForEachElement(region, {}, results);
                 })[0];
}

static Value addBroadcastByMap(Builder &b, Value folded, Value model,
                               AxisSet isKept) {
  const Type &type = model->type;
  Values arguments{b.makeVariable(type.element)}, indices;
  for (int axis = 0; axis < type.getRank(); ++axis) {
    arguments.push_back(b.makeVariable(Index));
    if (isKept[axis])
      indices.push_back(arguments.back());
  }
  Block region =
      b.nest(arguments, [&] { return Values{addExtract(b, folded, indices)}; });
  return b.addOp(Types{type},
                 fill("wf.map $ : $ -> $ $", model, type, type,
                      region.toRegion("wf.yield")),
                 [=](const Values &results) {
                   runForEachElement(region, {model}, results);
                 })[0];
}

Value addBroadcast(Builder &b, Value folded, Value model, AxisSet isKept) {
  const Type &type = model->type;
  folded = addConversion(b, folded, type.element);
  if (isKept.none())
    return addSplat(b, folded, type);
  if (b.random.percent(50))
    return addBroadcastByMap(b, folded, model, isKept);
  Shape axes = getOtherAxes(type, isKept);
  return b.addOp(
      type,
      fill("linalg.broadcast ins($ : $) outs($ : $) dimensions = [$]", folded,
           folded->type, model, type, axes),
      [=, groups = groupAlong(type.shape, axes)](Elements &result) {
        for (size_t i = 0; i < groups.size(); ++i)
          for (int64_t position : groups[i])
            result[position] = folded->elements[i];
      });
}

Values addSomeGenerate(Builder &b) {
  Value model = pickTensor(b);
  model->isUsed = false;
  Type type = model->type;
  if (b.random.percent(10))
    return {addSplat(b, obtain(b, type.element), type)};
  if (b.random.percent(30))
    for (int64_t &extent : type.shape)
      extent -= std::min<int64_t>(extent, 2);
  else if (b.random.percent(20))
    std::ranges::reverse(type.shape);
  return {addGenerate(b, type)};
}

Values addSomePad(Builder &b) {
  Value source = pickTensor(b);
  const Type &from = source->type;
  Type type(from.element);
  Window inside{{}, from.shape, Shape(from.getRank(), 1)};
  std::vector<std::string> lows, highs;
  for (int axis = 0; axis < from.getRank(); ++axis) {
    bool isStatic = b.random.percent(60);
    int64_t extent = from.shape[axis];
    inside.offsets.push_back(b.random.oneOf({0, 0, 1, 2}));
    for (auto [widths, width] : {std::pair(&lows, inside.offsets.back()),
                                 {&highs, b.random.oneOf({0, 0, 1, 3})}}) {
      widths->push_back(isStatic ? toText(width)
                                 : toText(obtainSize(b, width)));
      extent += width;
    }
    type.addAxis(extent, isStatic && from.isStatic[axis]);
  }
  Block region = addRegion(b, {}, {type}, /*takesIndices=*/true);
  return b.addOp(Types{type},
                 fill("tensor.pad $ low[$] high[$] $ : $ to $", source, lows,
                      highs, region.toRegion("tensor.yield"), from, type),
                 [=](const Values &results) {
                   runForEachElement(region, {}, results);
                   inside.write(source->elements, type.shape,
                                results[0]->elements);
                 });
}

Values addMapOf(Builder &b, Value input) {
  Values inputs{input};
  const Type &type = input->type;
  while (b.random.percent(35))
    if (Value other = pick(
            b, [&](Value value) { return value->type.shape == type.shape; }))
      inputs.push_back(other);
  Types types{b.random.percent(75) ? type : type.with(chooseElement(b))};
  if (b.random.percent(20))
    types.push_back(chooseTypeOfShape(b, chooseElement(b), type.shape));
  Block region = addRegion(b, inputs, types, b.random.percent(55));
  return b.addOp(types,
                 fill("wf.map $ : $ -> $ $", inputs, typesOf(inputs), types,
                      region.toRegion("wf.yield")),
                 [=](const Values &results) {
                   runForEachElement(region, inputs, results);
                 });
}

Values addSomeMap(Builder &b) { return addMapOf(b, pickTensor(b)); }

} // namespace warpfold::test
