// Turns a list of entries into arguments of each layout.

#ifndef WARPFOLD_TEST_EXECUTION_LAYOUTS_H
#define WARPFOLD_TEST_EXECUTION_LAYOUTS_H

#include "ReferenceFold.h"
#include "Sparse.h"

namespace warpfold::test {

struct MatrixType {
  /// `text` with each "$M" replaced by this type.
  std::string fillIn(std::string text) const;

  std::string layout;
  wf_type value;
  wf_type index = WF_I32;
};

/// The places that a row's entries have.
enum class RowOrder {
  AsListed,
  /// With padding before and between them.
  WithGaps,
  /// As in a transpose. Duplicates stay as they are listed.
  ByColumn
};

/// For each row, its entries by their numbers.
Groups groupByRow(const Sparse &matrix, RowOrder order);

struct LaidOut {
  std::string name;
  Argument argument;
};

/// `matrix` in each form that its layout has: slice heights, transposed,
/// refreshed. Forms of more than a million slots are left out. `slots` is the
/// order in ell and sell. The values of padding would spoil a result.
std::vector<LaidOut> allForms(const Sparse &matrix, const MatrixType &type,
                              RowOrder slots = RowOrder::WithGaps);

/// That of a form whose `slots` were not chosen.
RowOrder getRowOrder(const Argument &form);

/// The commonest form.
Argument layOut(const Sparse &matrix, const MatrixType &type);

/// A fixture whose parameter is the name of a layout.
using LayoutTest = testing::TestWithParam<std::string>;

#define INSTANTIATE_FOR_EACH_LAYOUT(Fixture)                                   \
  INSTANTIATE_TEST_SUITE_P(, Fixture,                                          \
                           testing::Values("ell", "csr", "sell", "packed"),    \
                           [](const auto &test) { return test.param; })

} // namespace warpfold::test

#endif // WARPFOLD_TEST_EXECUTION_LAYOUTS_H
