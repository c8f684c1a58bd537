// What the fuzzers share.

#ifndef WARPFOLD_TEST_FUZZ_FUZZER_H
#define WARPFOLD_TEST_FUZZ_FUZZER_H

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string_view>

namespace warpfold::fuzz {

/// Each fuzzer defines it. A crash, a hang or an exception is a finding.
void testInput(std::string_view input);

inline void require(bool holds, std::string_view property) {
  if (holds)
    return;
  std::cerr << "violated: " << property << '\n';
  std::abort();
}

} // namespace warpfold::fuzz

#endif // WARPFOLD_TEST_FUZZ_FUZZER_H
