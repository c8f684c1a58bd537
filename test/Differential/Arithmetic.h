// What the scalar ops mean, as docs/numerics.md says.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_ARITHMETIC_H
#define WARPFOLD_TEST_DIFFERENTIAL_ARITHMETIC_H

#include "Number.h"

namespace warpfold::test {

/// An op whose operands and result have one type.
struct Operation {
  Number operator()(Element element, Number a, Number b = {},
                    Number c = {}) const {
    return compute(element, a, b, c);
  }

  std::string name;
  int arity;
  /// How often it is chosen.
  int weight;
  Number (*compute)(Element, Number, Number, Number);
};

const std::vector<Operation> &getOperations(Element element);
const Operation &getOperation(const std::string &name);

/// Of arith.cmpi or arith.cmpf, or the names of the two tests in `complex`.
const std::vector<std::string> &getPredicates(Element element);
Number compare(const std::string &predicate, Element element, Number a,
               Number b);

enum class Signedness { Signed, Unsigned, Bits };

/// The op that converts so. Neither type is complex.
std::string getCastName(Element from, Element to, Signedness signedness);
Number cast(Element from, Element to, Signedness signedness, Number number);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_ARITHMETIC_H
