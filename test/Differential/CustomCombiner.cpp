#include "CustomCombiner.h"

#include "Ops.h"

namespace warpfold::test {

Combiner chooseCombiner(Builder &b, Element element) {
  std::vector<Combiner> combiners = getCombiners(element);
  // The first one notices any term that is lost or doubled.
  return b.random.percent(55) ? combiners.front() : b.random.oneOf(combiners);
}

/// The greater of two pairs of integers.
static Values addLexicalMaximum(Builder &b, const Values &x, const Values &y) {
  Value isGreater = addSelect(b, addComparison(b, "eq", x[0], y[0]),
                              addComparison(b, "sgt", x[1], y[1]),
                              addComparison(b, "sgt", x[0], y[0]));
  return {addSelect(b, isGreater, x[0], y[0]),
          addSelect(b, isGreater, x[1], y[1])};
}

/// Composes two maps, each a slope and an offset.
static Values addComposition(Builder &b, const Values &x, const Values &y) {
  Value slope = addConversion(b, y[0], x[1]->type.element);
  return {addArithmetic(b, "mul", x[0], y[0]),
          addArithmetic(b, "add", addArithmetic(b, "mul", x[1], slope), y[1])};
}

/// Something that tells `left` from `right`.
static Value addOneSided(Builder &b, Value left, Value right) {
  const Type &type = left->type;
  // What only picks among halves would take them rounded.
  switch (b.random.below(isHalf(type.element) ? 2 : 5)) {
  case 0:
    return addArithmetic(b, "sub", left, right);
  case 1:
    return addArithmetic(b, "add",
                         addArithmetic(b, "mul", left, addConstant(b, type, 3)),
                         right);
  case 2:
    return addArithmetic(b, "sub", right, left);
  case 3:
    return right;
  default:
    Value isZero = addComparison(b, isFloat(type.element) ? "oeq" : "eq", left,
                                 addConstant(b, type, 0));
    return addSelect(b, isZero, right, left);
  }
}

CustomCombiner::CustomCombiner(Builder &b,
                               const std::vector<Element> &elements) {
  Random &random = b.random;
  Types types(elements.begin(), elements.end());
  Values x = b.makeVariables(types), y = b.makeVariables(types), both = x;
  both.insert(both.end(), y.begin(), y.end());
  region = b.nest(both, [&] {
    Values state;
    if (elements.size() >= 2 && elements[0] != I1 && elements[1] != I1 &&
        random.percent(50)) {
      bool isMaximum = isInteger(elements[0]) && isInteger(elements[1]) &&
                       random.percent(40);
      state = isMaximum ? addLexicalMaximum(b, x, y) : addComposition(b, x, y);
      lanes = {getCombiner(isMaximum ? "max" : "mul", elements[0]),
               getCombiner(isMaximum ? "max" : "add", elements[1])};
    }
    for (size_t i = state.size(); i < elements.size(); ++i) {
      bool isOneSided = elements[i] != I1 && random.percent(50);
      lanes.push_back(isOneSided ? getCombiner("add", elements[i])
                                 : chooseCombiner(b, elements[i]));
      state.push_back(
          isOneSided ? addOneSided(b, x[i], y[i])
                     : addOperation(b, lanes[i].operation->name, {x[i], y[i]}));
    }
    return state;
  });
  for (const Combiner &lane : lanes) {
    identity.push_back(b.hasAtomics || random.percent(85)
                           ? lane.identity
                           : makeNumber(lane.element, random.between(-3, 3)));
    literals.push_back(toLiteral(lane.element, identity.back()));
  }
}

Elements
CustomCombiner::fold(const Group &group,
                     const std::function<Elements(int64_t)> &getTerm) const {
  auto combine = [&](Elements left, const Elements &right) {
    for (size_t i = 0; i < lanes.size(); ++i) {
      region.arguments[i]->scalar() = left[i];
      region.arguments[lanes.size() + i]->scalar() = right[i];
    }
    region.run();
    for (size_t i = 0; i < lanes.size(); ++i)
      left[i] = region.yielded[i]->scalar();
    return left;
  };
  return test::fold(group, getTerm, combine, identity);
}

} // namespace warpfold::test
