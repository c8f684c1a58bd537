// Ops that fold tensors: whole, along axes or by segments.

#include "Folds.h"
#include "Operands.h"
#include "Ops.h"

#include <algorithm>

namespace warpfold::test {

namespace {
/// For each result element, the positions of the input that it folds.
using Groups = std::vector<std::vector<int64_t>>;

/// All of a reducing op but what it ranges over.
struct Reduction {
  Values inputs;
  std::vector<Element> results;
  /// The source before the inputs, and after their types.
  std::string combiner, region;
  /// From a list of terms for each input, an element of each result.
  std::function<Elements(const std::vector<Elements> &)> fold;
};
} // namespace

Value prepareForSum(Builder &b, Value value) {
  Element element = value->type.element;
  if (!isFloat(element) || b.hasFullPrecision || b.random.percent(75))
    return value;
  for (Element step : {I32, I8, element})
    value = addConversion(b, value, step);
  return value;
}

static Combiner chooseCombiner(Builder &b, Element element) {
  std::vector<Combiner> combiners = getCombiners(element);
  // The first one notices any term that is lost or doubled.
  return b.random.percent(55) ? combiners.front() : b.random.oneOf(combiners);
}

static Value prepareFor(Builder &b, const Combiner &combiner, Value input) {
  if (combiner.name == "add")
    return prepareForSum(b, input);
  if (combiner.name != "mul" || input->elements.size() < 8)
    return input;
  // Long products of other factors are 0 or infinite.
  Type fixed(input->type.element, input->type.shape,
             (1 << input->type.getRank()) - 1);
  Value ones = addShapeCast(b, addConstant(b, fixed, 1), input->type);
  return addOperation(b, isFloat(fixed.element) ? "math.copysign" : "arith.ori",
                      {ones, input});
}

static Reduction chooseNamed(Builder &b, Value input) {
  Combiner combiner = chooseCombiner(b, input->type.element);
  return {{prepareFor(b, combiner, input)},
          {combiner.element},
          combiner.name,
          "",
          [=](const std::vector<Elements> &terms) {
            return Elements{combiner.fold(terms[0])};
          }};
}

/// The greater of two pairs of integers.
static Values addLexicalMaximum(Builder &b, const Values &x, const Values &y) {
  Value isGreater = addSelect(b, addComparison(b, "eq", x[0], y[0]),
                              addComparison(b, "sgt", x[1], y[1]),
                              addComparison(b, "sgt", x[0], y[0]));
  return {addSelect(b, isGreater, x[0], y[0]),
          addSelect(b, isGreater, x[1], y[1])};
}

static Reduction chooseCustom(Builder &b, Value first) {
  Values inputs{first};
  while (inputs.size() < 4 && b.random.percent(60))
    inputs.push_back(obtain(b, first->type.with(chooseElement(b))));
  auto isWideInteger = [](Value input) {
    return input->type.element != I1 && !isFloat(input->type.element);
  };
  bool startsWithPair = inputs.size() >= 2 && isWideInteger(inputs[0]) &&
                        isWideInteger(inputs[1]) && b.random.percent(60);

  std::vector<Combiner> lanes;
  std::vector<Element> elements;
  std::vector<std::string> identities;
  for (Value &input : inputs) {
    Element element = elements.emplace_back(input->type.element);
    lanes.push_back(startsWithPair && lanes.size() < 2
                        ? getCombiner("max", element)
                        : chooseCombiner(b, element));
    identities.push_back(toLiteral(element, lanes.back().identity));
    input = prepareFor(b, lanes.back(), input);
  }

  Types types(elements.begin(), elements.end());
  Values x = b.makeVariables(types), y = b.makeVariables(types), both = x;
  both.insert(both.end(), y.begin(), y.end());
  Block region = b.nest(both, [&] {
    Values state = startsWithPair ? addLexicalMaximum(b, x, y) : Values();
    for (size_t i = state.size(); i < lanes.size(); ++i)
      state.push_back(addOperation(b, lanes[i].operation->name, {x[i], y[i]}));
    return state;
  });

  auto fold = [=](const std::vector<Elements> &terms) {
    Elements state;
    for (const Combiner &lane : lanes)
      state.push_back(lane.identity);
    for (size_t term = 0; term < terms[0].size(); ++term) {
      for (size_t i = 0; i < lanes.size(); ++i) {
        x[i]->scalar() = state[i];
        y[i]->scalar() = terms[i][term];
      }
      region.run();
      for (size_t i = 0; i < lanes.size(); ++i)
        state[i] = region.yielded[i]->scalar();
    }
    // In another order, an unknown term may meet any other.
    bool isKnown = true;
    for (size_t i = 0; i < lanes.size(); ++i)
      isKnown &= std::ranges::all_of(terms[i], &Number::isKnown);
    for (size_t i = 0; i < lanes.size(); ++i)
      if (!isKnown || !lanes[i].isExact(terms[i]))
        state[i].certainty = Certainty::Unknown;
    return state;
  };
  return {inputs, elements, "",
          fill(" identities [$] $", identities, region.toRegion("wf.yield")),
          fold};
}

static Reduction chooseExtreme(Builder &b, Value input) {
  Element element = input->type.element;
  std::string name = b.random.oneOf({"min", "max"});
  Combiner combiner = getCombiner(
      !isFloat(element) && b.random.percent(30) ? "u" + name : name, element);
  return {{input},
          {element, I64},
          combiner.name,
          "",
          [=](const std::vector<Elements> &terms) {
            return combiner.findExtreme(terms[0]);
          }};
}

static Reduction chooseNorm(Builder &b, Value input) {
  Element element = input->type.element;
  return {{prepareForSum(b, input)},
          {element},
          "",
          "",
          [=](const std::vector<Elements> &terms) {
            return Elements{getNorm(element, terms[0])};
          }};
}

static Reduction chooseFold(Builder &b, Value input) {
  return b.random.percent(75) ? chooseNamed(b, input) : chooseCustom(b, input);
}

/// The results are like `model`, but for their elements.
static Values addReduction(Builder &b, const Reduction &reduction,
                           const Type &model, const Groups &groups,
                           const std::string &text) {
  Types types;
  for (Element element : reduction.results)
    types.push_back(model.with(element));
  Values results = b.addOp(types, text, [=](const Values &results) {
    std::vector<Elements> terms(reduction.inputs.size());
    for (size_t group = 0; group < groups.size(); ++group) {
      for (size_t i = 0; i < terms.size(); ++i) {
        terms[i].clear();
        for (int64_t position : groups[group])
          terms[i].push_back(reduction.inputs[i]->elements[position]);
      }
      Elements folded = reduction.fold(terms);
      for (size_t i = 0; i < results.size(); ++i)
        results[i]->elements[group] = folded[i];
    }
  });
  for (Value result : results)
    result->isFromDevice = true;
  return results;
}

Values addReductionOf(Builder &b, Value input) {
  const Type &type = input->type;
  std::bitset<3> isKept(
      b.random.percent(35) ? 0 : b.random.below((1 << type.getRank()) - 1));
  Type kept(type.element);
  Shape axes;
  for (int axis = 0; axis < type.getRank(); ++axis)
    if (isKept[axis])
      kept.addAxis(type.shape[axis], type.isStatic[axis]);
    else
      axes.push_back(axis);
  Groups groups(countOf(kept.shape));
  forEachIndex(type.shape, [&](int64_t position, const Shape &indices) {
    int64_t group = 0;
    for (int axis = 0; axis < type.getRank(); ++axis)
      if (isKept[axis])
        group = group * type.shape[axis] + indices[axis];
    groups[group].push_back(position);
  });

  std::string name = "wf.reduce";
  Reduction reduction;
  if (type.element != I1 && b.random.percent(14)) {
    name = "wf.arg_reduce";
    reduction = chooseExtreme(b, input);
  } else if (isFloat(type.element) && b.random.percent(14)) {
    name = "wf.nrm2";
    reduction = chooseNorm(b, input);
  } else {
    reduction = chooseFold(b, input);
  }
  bool mayBeAtomic = isKept.none() && reduction.combiner == "add";
  return addReduction(
      b, reduction, kept, groups,
      fill("$ $ $$$ : $$", name, reduction.combiner, reduction.inputs,
           isKept.any() || b.random.percent(10) ? fill(" axes [$]", axes) : "",
           chooseStrategyAttribute(b, mayBeAtomic), typesOf(reduction.inputs),
           reduction.region));
}

Values addSomeReduction(Builder &b) { return addReductionOf(b, pickTensor(b)); }

static Value obtainOffsets(Builder &b, int64_t length) {
  Random &random = b.random;
  for (Value offsets : b.segmentOffsets)
    if (offsets->elements.back().integer <= length && random.percent(75))
      return offsets;

  int64_t segments = random.percent(25) ? length : chooseExtent(b);
  // Offsets in a narrow range leave long segments beside short and empty ones.
  int64_t low = random.percent(30) ? random.between(0, length) : 0;
  int64_t high = random.percent(30) ? random.between(low, length) : length;
  Elements offsets(segments + 1);
  for (Number &offset : offsets)
    offset.integer = random.between(low, high);
  std::ranges::sort(offsets, {}, &Number::integer);
  if (random.percent(70)) {
    offsets.front().integer = 0;
    offsets.back().integer = length;
  }
  return b.segmentOffsets.emplace_back(b.addParameter(
      chooseTypeOfShape(b, random.oneOf({I32, I64}), {segments + 1}), offsets));
}

Values addSomeSegmentReduction(Builder &b) {
  Value input = pickTensor(b, 1);
  Reduction reduction = chooseFold(b, input);
  Value offsets = obtainOffsets(b, input->type.shape[0]);
  Groups groups(offsets->elements.size() - 1);
  for (size_t i = 0; i < groups.size(); ++i)
    for (int64_t position = offsets->elements[i].integer;
         position < offsets->elements[i + 1].integer; ++position)
      groups[i].push_back(position);
  return addReduction(
      b, reduction, {I1, {std::ssize(groups)}}, groups,
      fill("wf.segment_reduce $ $ by $$ : $ by $$", reduction.combiner,
           reduction.inputs, offsets, chooseStrategyAttribute(b),
           typesOf(reduction.inputs), offsets->type, reduction.region));
}

} // namespace warpfold::test
