// Compiles random programs, and compares their results with the evaluator's,
// bit for bit.
//
// WARPFOLD_FIRST_SEED and WARPFOLD_SEEDS choose the programs. A lone one is
// printed before it is compiled, in case that crashes.

#include "Sample.h"

#include <algorithm>
#include <cstring>
#include <iostream>

namespace warpfold::test {
namespace {

uint64_t getSetting(const char *name, uint64_t fallback) {
  const char *text = std::getenv(name);
  return text ? std::stoull(text) : fallback;
}

const uint64_t firstSeed = getSetting("WARPFOLD_FIRST_SEED", 0);
const uint64_t seedCount = getSetting("WARPFOLD_SEEDS", 300);

uint64_t getBits(const Array &array, size_t position) {
  uint64_t bits = 0;
  size_t size = wf_type_size(array.type);
  std::memcpy(&bits, &array.bytes[position * size], size);
  return bits;
}

/// What the evaluator cannot know must equal `earlier`, if there is one.
testing::AssertionResult matches(const Array &actual, const Variable &expected,
                                 const Array *earlier) {
  if (actual.shape != expected.type.shape)
    return testing::AssertionFailure()
           << fill("$ has the shape [$], not [$]", expected.name, actual.shape,
                   expected.type.shape);
  Element element = expected.type.element;
  for (size_t i = 0; i < expected.elements.size(); ++i) {
    Number number = expected.elements[i];
    if (!number.isKnown() && !earlier)
      continue;
    uint64_t is = getBits(actual, i);
    uint64_t shouldBe =
        number.isKnown() ? toBits(element, number) : getBits(*earlier, i);
    if (is != shouldBe && !(isNaN(element, is) && isNaN(element, shouldBe)))
      return testing::AssertionFailure()
             << (testing::Message()
                 << "element " << i << " of " << expected.name << " is 0x"
                 << std::hex << is << ", but 0x" << shouldBe << " in the "
                 << (number.isKnown() ? "evaluator" : "first call"));
  }
  return testing::AssertionSuccess();
}

bool refusesStrategy(const Sample &sample, std::string_view error) {
  auto says = [&](const char *text) { return error.find(text) != error.npos; };
  bool choosesThreads =
      (sample.source + sample.strategy).find("threads=") != std::string::npos;
  return says("the atomic strategy serves only") ||
         (choosesThreads && says("bytes of shared memory, but a block has"));
}

void check(const Sample &sample) {
  Program program(sample.source, sample.strategy);
  program.isReproducible &= sample.source.find("atomic") == std::string::npos;
  Results earlier;
  for (const auto &[arguments, placement] : sample.calls) {
    Results results = program.call(Sample::entry, arguments, placement);
    ASSERT_EQ(results.size(), sample.results.size());
    bool isRepeat = !earlier.empty();
    for (size_t i = 0; i < results.size(); ++i)
      ASSERT_TRUE(
          matches(results[i], sample.results[i],
                  isRepeat && program.isReproducible ? &earlier[i] : nullptr))
          << "in the " << (isRepeat ? "second" : "first") << " call";
    earlier = results;
  }
}

using RandomProgram = testing::TestWithParam<uint64_t>;

TEST_P(RandomProgram, MatchesTheEvaluator) {
  Sample sample(GetParam());
  if (seedCount == 1)
    std::cout << sample.description << std::flush;
  try {
    check(sample);
  } catch (const std::exception &error) {
    if (refusesStrategy(sample, error.what()))
      GTEST_SKIP() << "the strategy is refused";
    ADD_FAILURE() << error.what();
  }
  if (HasFailure() && seedCount > 1)
    std::cout << sample.description << std::flush;
}

INSTANTIATE_TEST_SUITE_P(, RandomProgram,
                         testing::Range(firstSeed, firstSeed + seedCount),
                         testing::PrintToStringParamName());

/// Unknown results would pass whatever the compiler did.
TEST(Evaluator, KnowsMostResults) {
  int known = 0, all = 0;
  for (uint64_t seed = 0; seed < 200; ++seed)
    for (const Variable &result : Sample(seed).results) {
      known += std::ranges::all_of(result.elements, &Number::isKnown);
      ++all;
    }
  EXPECT_GE(known, all * 9 / 10);
}

} // namespace
} // namespace warpfold::test
