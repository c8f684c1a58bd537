// Turns a list of entries into arguments of each layout.

#ifndef WARPFOLD_TEST_EXECUTION_LAYOUTS_H
#define WARPFOLD_TEST_EXECUTION_LAYOUTS_H

#include "Sparse.h"

#include <gtest/gtest.h>

namespace warpfold::test {

struct MatrixType {
  /// `text` with each "$M" replaced by this type.
  std::string fillIn(std::string text) const;

  std::string layout;
  wf_type value;
  wf_type index = WF_I32;
};

struct LaidOut {
  std::string name;
  Argument argument;
};

/// `matrix` in each form that its layout has: slice heights, transposed,
/// refreshed. Forms of more than a million slots are left out. Padding lies
/// before and between the entries too, and its values would spoil a result.
std::vector<LaidOut> allForms(const Sparse &matrix, const MatrixType &type);

/// The commonest of these.
Argument layOut(const Sparse &matrix, const MatrixType &type);

/// A fixture whose parameter is the name of a layout.
using LayoutTest = testing::TestWithParam<std::string>;

#define INSTANTIATE_FOR_EACH_LAYOUT(Fixture)                                   \
  INSTANTIATE_TEST_SUITE_P(, Fixture,                                          \
                           testing::Values("ell", "csr", "sell", "packed"),    \
                           [](const auto &test) { return test.param; })

} // namespace warpfold::test

#endif // WARPFOLD_TEST_EXECUTION_LAYOUTS_H
