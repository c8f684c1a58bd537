// A random program, with its data and the results that it must give.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_SAMPLE_H
#define WARPFOLD_TEST_DIFFERENTIAL_SAMPLE_H

#include "Program.h"
#include "Value.h"

namespace warpfold::test {

struct Call {
  std::vector<Argument> arguments;
  Placement placement;
};

struct Sample {
  /// With bad data it has no results, and may well fault.
  explicit Sample(uint64_t seed, bool hasBadData = false);

  static constexpr const char *entry = "sample";
  std::string source, strategy;
  /// The same data in different places.
  std::vector<Call> calls;
  std::vector<Variable> results;
  /// All that is needed to understand a failure.
  std::string description;
};

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_SAMPLE_H
