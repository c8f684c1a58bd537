// The one order of docs/numerics.md, which every fold must follow bit for bit.

#ifndef WARPFOLD_TEST_EXECUTION_REFERENCEFOLD_H
#define WARPFOLD_TEST_EXECUTION_REFERENCEFOLD_H

#include "Data.h"

#include <gtest/gtest.h>

namespace warpfold::test {

/// For each place of a fold, where its term is listed, or `padding`.
using Group = std::vector<int64_t>;
using Groups = std::vector<Group>;
inline constexpr int64_t padding = -1;

/// Combines neighbours, level by level. A state without one passes unchanged.
template <typename State>
State fold(const Group &group, const auto &getTerm, const auto &combine,
           const State &identity) {
  std::vector<std::optional<State>> states(std::max<size_t>(group.size(), 1));
  for (size_t place = 0; place < group.size(); ++place)
    if (group[place] != padding)
      states[place] = getTerm(group[place]);
  for (size_t step = 1; step < states.size(); step *= 2)
    for (size_t place = 0; place + step < states.size(); place += 2 * step)
      if (auto &left = states[place], &right = states[place + step]; right)
        left = left ? combine(*left, *right) : *right;
  const std::optional<State> &root = states.front();
  return root ? combine(identity, *root) : identity;
}

template <typename State>
std::vector<State> foldEach(const Groups &groups,
                            const std::vector<State> &terms,
                            const auto &combine, const State &identity) {
  std::vector<State> results;
  for (const Group &group : groups)
    results.push_back(
        fold(group, [&](int64_t at) { return terms[at]; }, combine, identity));
  return results;
}

/// Of a row-major tensor that is reduced along `axes`.
Groups groupAlong(const Shape &shape, const Shape &axes);
Groups groupBetween(const std::vector<int64_t> &offsets);

/// Whatever the shapes. It names the first element that differs.
testing::AssertionResult hasBits(const Array &actual, const Array &expected);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_EXECUTION_REFERENCEFOLD_H
