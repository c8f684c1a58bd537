// Combiners that a program spells out as a region. The order is fixed, so they
// need be neither commutative nor associative, nor their identities neutral.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_CUSTOMCOMBINER_H
#define WARPFOLD_TEST_DIFFERENTIAL_CUSTOMCOMBINER_H

#include "Builder.h"
#include "Folds.h"

namespace warpfold::test {

struct CustomCombiner {
  /// Over tuples of `elements`.
  CustomCombiner(Builder &b, const std::vector<Element> &elements);

  /// `getTerm` gives a whole tuple.
  Elements fold(const Group &group,
                const std::function<Elements(int64_t)> &getTerm) const;

  /// For each member of the tuple, the named combiner that it is like.
  std::vector<Combiner> lanes;
  Elements identity;
  /// The same as attributes.
  std::vector<std::string> literals;
  Block region;
};

Combiner chooseCombiner(Builder &b, Element element);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_CUSTOMCOMBINER_H
