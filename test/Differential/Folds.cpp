#include "Folds.h"

#include <algorithm>
#include <cmath>

namespace warpfold::test {

std::vector<Combiner> getCombiners(Element element) {
  auto make = [&](const char *name, const char *operation, Number identity) {
    return Combiner{name, element, &getOperation(operation), identity};
  };
  Number zero, one = makeNumber(element, 1);
  if (isComplex(element))
    return {make("add", "complex.add", zero), make("mul", "complex.mul", one)};
  if (isFloat(element))
    return {make("add", "arith.addf", zero),
            make("mul", "arith.mulf", one),
            make("min", "arith.minimumf", {.real = INFINITY}),
            make("max", "arith.maximumf", {.real = -INFINITY}),
            make("minnum", "arith.minnumf", {.real = INFINITY}),
            make("maxnum", "arith.maxnumf", {.real = -INFINITY})};

  Number ones = makeNumber(element, -1);
  std::vector<Combiner> combiners = {make("xor", "arith.xori", zero),
                                     make("or", "arith.ori", zero),
                                     make("and", "arith.andi", ones)};
  uint64_t sign = uint64_t{1} << (widthOf(element) - 1);
  if (element != I1)
    combiners.insert(
        combiners.begin(),
        {make("add", "arith.addi", zero), make("mul", "arith.muli", one),
         make("min", "arith.minsi", makeInteger(element, sign - 1)),
         make("max", "arith.maxsi", makeInteger(element, sign)),
         make("umin", "arith.minui", ones), make("umax", "arith.maxui", zero)});
  return combiners;
}

Combiner getCombiner(const std::string &name, Element element) {
  std::vector<Combiner> combiners = getCombiners(element);
  return *std::ranges::find(combiners, name, &Combiner::name);
}

Number Combiner::fold(const Group &group, const Elements &terms) const {
  return test::fold(
      group, [&](int64_t at) { return terms[at]; },
      [&](Number a, Number b) { return (*operation)(element, a, b); },
      identity);
}

Elements Combiner::findExtreme(const Group &group,
                               const Elements &terms) const {
  std::string beats = isFloat(element)        ? "o"
                      : name.starts_with('u') ? "u"
                                              : "s";
  beats += name.ends_with("min") ? "lt" : "gt";
  Number best = identity, index{.integer = -1};
  for (int64_t i = 0; i < std::ssize(group) && !std::isnan(best.real); ++i)
    if (Number term = terms[group[i]];
        i == 0 || std::isnan(term.real) ||
        compare(beats, element, term, best).integer) {
      best = term;
      index.integer = i;
    }
  if (isHalf(element))
    best.real = roundToStorage(element, best.real);
  return {best, index};
}

Groups forEachColumn(const Groups &rows, int64_t columns) {
  Groups groups;
  for (const Group &group : rows)
    for (int64_t column = 0; column < columns; ++column)
      for (int64_t &at : groups.emplace_back(group))
        if (at != padding)
          at = at * columns + column;
  return groups;
}

Number getNorm(Element element, const Group &group, const Elements &terms) {
  auto sumSquares = [&](double scale, const auto &takes) {
    auto getSquare = [&](double part) {
      double scaled = takes(std::abs(part)) ? part * scale : 0;
      return scaled * scaled;
    };
    auto getTerm = [&](int64_t at) {
      return getSquare(terms[at].real) + getSquare(terms[at].imaginary);
    };
    return fold(group, getTerm, std::plus(), 0.0);
  };
  if (partOf(element) != F64)
    return makeReal(element,
                    std::sqrt(sumSquares(1, [](double) { return true; })));

  // Blue's algorithm.
  auto isSmall = [](double size) { return size < 0x1p-511; };
  auto isBig = [](double size) { return size > 0x1p486; };
  double medium = sumSquares(
      1, [&](double size) { return !isSmall(size) && !isBig(size); });
  double scale = 1, rest = 0;
  if (double big = sumSquares(0x1p-538, isBig); big > 0) {
    scale = 0x1p-538;
    rest = big;
  } else if (medium < 0x1p-200) {
    scale = 0x1p537;
    rest = sumSquares(scale, isSmall);
  }
  return makeReal(element, std::sqrt(medium * scale * scale + rest) / scale);
}

} // namespace warpfold::test
