// Ops that fold tensors: whole, along axes, by prefixes or segments, or into
// bins.

#include "CustomCombiner.h"
#include "Operands.h"
#include "Ops.h"

#include <algorithm>

namespace warpfold::test {

namespace {
/// All of a reducing op but what it ranges over.
struct Reduction {
  Values inputs;
  std::vector<Element> results;
  /// The source before the inputs, and after their types.
  std::string combiner, region;
  /// An element of each result.
  std::function<Elements(const Group &)> fold;
};
} // namespace

/// Makes floats small and whole where an atomic may add them, so that their sum
/// is the same in any order.
static Value prepareForSum(Builder &b, Value value) {
  Element element = value->type.element;
  if (!isInteger(element) && b.hasAtomics)
    for (Element step : {I32, I8, element})
      value = addConversion(b, value, step);
  return value;
}

static Value prepareFor(Builder &b, const Combiner &combiner, Value input) {
  if (combiner.name == "add")
    return prepareForSum(b, input);
  if (combiner.name != "mul" || input->elements.size() < 8)
    return input;
  // Long products are 0 or infinite, unless the factors are odd or near 1.
  Element element = input->type.element;
  input = addConversion(b, input, partOf(element));
  Type fixed(partOf(element), input->type.shape,
             (1 << input->type.getRank()) - 1);
  auto constant = [&](int64_t whole) {
    return addShapeCast(b, addConstant(b, fixed, whole), input->type);
  };
  if (isInteger(element))
    return addOperation(b, "arith.ori", {constant(1), input});
  Value small = addOperation(b, "arith.divf", {input, constant(128)});
  Value factor = addOperation(b, "arith.addf", {constant(1), small});
  return isComplex(element) ? addComplex(b, factor, small) : factor;
}

static Reduction chooseNamed(Builder &b, Value input) {
  Combiner combiner = chooseCombiner(b, input->type.element);
  input = prepareFor(b, combiner, input);
  return {
      {input}, {combiner.element}, combiner.name, "", [=](const Group &group) {
        return Elements{combiner.fold(group, input->elements)};
      }};
}

static Reduction chooseCustom(Builder &b, Value first) {
  Values inputs{first};
  std::vector<Element> elements{first->type.element};
  while (inputs.size() < 4 && b.random.percent(55))
    inputs.push_back(
        obtain(b, first->type.with(elements.emplace_back(chooseElement(b)))));
  CustomCombiner combiner(b, elements);
  for (size_t i = 0; i < inputs.size(); ++i)
    inputs[i] = prepareFor(b, combiner.lanes[i], inputs[i]);
  auto getTerm = [=](int64_t at) {
    Elements term;
    for (Value input : inputs)
      term.push_back(input->elements[at]);
    return term;
  };
  return {inputs, elements, "",
          fill(" identities [$] $", combiner.literals,
               combiner.region.toRegion("wf.yield")),
          [=](const Group &group) {
            return combiner.fold(group, std::cref(getTerm));
          }};
}

static Reduction chooseExtreme(Builder &b, Value input) {
  Element element = input->type.element;
  std::string name = b.random.oneOf({"min", "max"});
  Combiner combiner = getCombiner(
      !isFloat(element) && b.random.percent(30) ? "u" + name : name, element);
  return {{input}, {element, I64}, combiner.name, "", [=](const Group &group) {
            return combiner.findExtreme(group, input->elements);
          }};
}

static Reduction chooseNorm(Builder &b, Value input) {
  Element element = input->type.element;
  input = prepareForSum(b, input);
  return {{input}, {partOf(element)}, "", "", [=](const Group &group) {
            return Elements{getNorm(element, group, input->elements)};
          }};
}

static Reduction chooseFold(Builder &b, Value input) {
  return b.random.percent(70) ? chooseNamed(b, input) : chooseCustom(b, input);
}

/// The results are like `model`, but for their elements.
static Values addReduction(Builder &b, const Reduction &reduction,
                           const Type &model, const Groups &groups,
                           const std::string &text) {
  Types types;
  for (Element element : reduction.results)
    types.push_back(model.with(element));
  Values results = b.addOp(types, text, [=](const Values &results) {
    for (size_t group = 0; group < groups.size(); ++group) {
      Elements folded = reduction.fold(groups[group]);
      for (size_t i = 0; i < results.size(); ++i)
        results[i]->elements[group] = folded[i];
    }
  });
  for (Value result : results)
    result->isFromDevice = true;
  return results;
}

Values addReductionAlong(Builder &b, Value input, AxisSet isKept) {
  const Type &type = input->type;
  Type kept(type.element);
  for (int axis = 0; axis < type.getRank(); ++axis)
    if (isKept[axis])
      kept.addAxis(type.shape[axis], type.isStatic[axis]);
  Shape axes = getOtherAxes(type, isKept);

  std::string name = "wf.reduce";
  Reduction reduction;
  if (type.element != I1 && !isComplex(type.element) && b.random.percent(14)) {
    name = "wf.arg_reduce";
    reduction = chooseExtreme(b, input);
  } else if (!isInteger(type.element) && b.random.percent(14)) {
    name = "wf.nrm2";
    reduction = chooseNorm(b, input);
  } else {
    reduction = chooseFold(b, input);
  }
  bool mayBeAtomic =
      isKept.none() && reduction.combiner == "add" && !isComplex(type.element);
  return addReduction(
      b, reduction, kept, groupAlong(type.shape, axes),
      fill("$ $ $$$ : $$", name, reduction.combiner, reduction.inputs,
           isKept.any() || b.random.percent(10) ? fill(" axes [$]", axes) : "",
           chooseStrategyAttribute(b, mayBeAtomic), typesOf(reduction.inputs),
           reduction.region));
}

Values addReductionOf(Builder &b, Value input) {
  int choices = (1 << input->type.getRank()) - 1;
  return addReductionAlong(b, input,
                           b.random.percent(35) ? 0 : b.random.below(choices));
}

Values addSomeReduction(Builder &b) { return addReductionOf(b, pickTensor(b)); }

Values addSomeScan(Builder &b) {
  // The reference folds each prefix anew.
  constexpr int64_t mostTerms = 1 << 20;
  Value input = pickTensor(b);
  const Type &type = input->type;
  int64_t axis = b.random.below(type.getRank());
  if (std::ssize(input->elements) * type.shape[axis] > mostTerms)
    return addReductionOf(b, input);

  bool isExclusive = b.random.percent(35);
  Groups prefixes(input->elements.size());
  for (const Group &line : groupAlong(type.shape, {axis}))
    for (auto end = line.begin(); end != line.end(); ++end)
      prefixes[*end].assign(line.begin(), end + !isExclusive);

  Reduction reduction = chooseFold(b, input);
  return addReduction(
      b, reduction, type, prefixes,
      fill("wf.scan $ $ axis $$$ : $$", reduction.combiner, reduction.inputs,
           axis, isExclusive ? " exclusive" : "", chooseStrategyAttribute(b),
           typesOf(reduction.inputs), reduction.region));
}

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
  Value input = pickVectors(b);
  Reduction reduction = chooseFold(b, input);
  Value offsets = obtainOffsets(b, input->type.shape[0]);
  Shape bounds;
  for (Number offset : offsets->elements)
    bounds.push_back(offset.integer);
  Groups rows = groupBetween(bounds);
  return addReduction(
      b, reduction, input->type.withRows(std::ssize(rows)),
      forEachColumn(rows, input->type.countColumns()),
      fill("wf.segment_reduce $ $ by $$ : $ by $$", reduction.combiner,
           reduction.inputs, offsets, chooseStrategyAttribute(b),
           typesOf(reduction.inputs), offsets->type, reduction.region));
}

Values addSomeScatter(Builder &b) {
  Random &random = b.random;
  Value input = pickVectors(b);
  Reduction reduction = chooseFold(b, input);
  int64_t length = input->type.shape[0];
  int64_t bins = std::max<int64_t>(
      random.percent(25) ? length : chooseExtent(b), length > 0);

  Elements keys(length);
  Groups rows(bins);
  int64_t reached = random.percent(30) ? std::min<int64_t>(bins, 2) : bins;
  for (int64_t i = 0; i < length; ++i) {
    keys[i].integer = random.between(bins - reached, bins - 1);
    rows[keys[i].integer].push_back(i);
  }
  Value index = b.addParameter(
      chooseTypeOfShape(b, random.oneOf({I32, I64}), {length}), keys);
  Value size = obtainSize(b, bins);
  return addReduction(
      b, reduction, input->type.withRows(bins),
      forEachColumn(rows, input->type.countColumns()),
      fill("wf.scatter $ $ by $ into $$ : $ by $$", reduction.combiner,
           reduction.inputs, index, size, chooseStrategyAttribute(b),
           typesOf(reduction.inputs), index->type, reduction.region));
}

} // namespace warpfold::test
