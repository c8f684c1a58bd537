// What the reductions mean.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_FOLDS_H
#define WARPFOLD_TEST_DIFFERENTIAL_FOLDS_H

#include "Arithmetic.h"
#include "ReferenceFold.h"

namespace warpfold::test {

/// A named combiner on one type.
struct Combiner {
  Number fold(const Group &group, const Elements &terms) const;
  /// The extreme and its index, as wf.arg_reduce finds them.
  Elements findExtreme(const Group &group, const Elements &terms) const;

  std::string name;
  Element element;
  const Operation *operation;
  Number identity;
};

std::vector<Combiner> getCombiners(Element element);
Combiner getCombiner(const std::string &name, Element element);

/// For groups of the rows of a tensor: those of its elements, column by column.
Groups forEachColumn(const Groups &rows, int64_t columns);

Number getNorm(Element element, const Group &group, const Elements &terms);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_FOLDS_H
