// Compiles random programs, and compares their results with the evaluator's,
// bit for bit.
//
// WARPFOLD_FIRST_SEED and WARPFOLD_SEEDS choose the programs. A lone one is
// printed before it is compiled, in case that crashes.

#include "Sample.h"

#include <algorithm>
#include <cmath>
#include <iostream>

namespace warpfold::test {
namespace {

uint64_t getSetting(const char *name, uint64_t fallback) {
  const char *text = std::getenv(name);
  return text ? std::stoull(text) : fallback;
}

const uint64_t firstSeed = getSetting("WARPFOLD_FIRST_SEED", 0);
const uint64_t seedCount = getSetting("WARPFOLD_SEEDS", 250);

testing::AssertionResult matches(const Array &actual,
                                 const Variable &expected) {
  if (actual.shape != expected.type.shape)
    return testing::AssertionFailure()
           << fill("$ has the shape [$], not [$]", expected.name, actual.shape,
                   expected.type.shape);
  Element element = partOf(expected.type.element);
  Elements parts = toParts(expected.type.element, expected.elements);
  Array given(actual.bytes, {std::ssize(parts)}, storageOf(element));
  for (int64_t i = 0; i < std::ssize(parts); ++i) {
    uint64_t is = given.getBits(i), shouldBe = toBits(element, parts[i]);
    if (is != shouldBe && !(isNaN(element, is) && isNaN(element, shouldBe)))
      return testing::AssertionFailure()
             << (testing::Message()
                 << (isComplex(expected.type.element) ? "part " : "element ")
                 << i << " of " << expected.name << " is 0x" << std::hex << is
                 << ", not 0x" << shouldBe);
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

void check(const Sample &sample, bool checksAccesses) {
  Program program = checksAccesses
                        ? Program::checked(sample.source, sample.strategy)
                        : Program(sample.source, sample.strategy);
  for (const Call &call : sample.calls) {
    Results results =
        program.call(Sample::entry, call.arguments, call.placement);
    ASSERT_EQ(results.size(), sample.results.size());
    for (size_t i = 0; i < results.size(); ++i)
      ASSERT_TRUE(matches(results[i], sample.results[i]))
          << "in call " << &call - sample.calls.data() + 1;
  }
}

/// Prints the program if `test` fails.
void attempt(const Sample &sample, const std::function<void()> &test) {
  if (seedCount == 1)
    std::cout << sample.description << std::flush;
  try {
    test();
  } catch (const std::exception &error) {
    if (refusesStrategy(sample, error.what()))
      GTEST_SKIP() << "the strategy is refused";
    ADD_FAILURE() << error.what();
  }
  if (testing::Test::HasFailure() && seedCount > 1)
    std::cout << sample.description << std::flush;
}

using RandomProgram = testing::TestWithParam<uint64_t>;

TEST_P(RandomProgram, MatchesTheEvaluator) {
  Sample sample(GetParam());
  // Checks take a third longer, so only some programs have them.
  attempt(sample, [&] { check(sample, GetParam() % 3 == 0); });
}

INSTANTIATE_TEST_SUITE_P(, RandomProgram,
                         testing::Range(firstSeed, firstSeed + seedCount),
                         testing::PrintToStringParamName());

using BadData = testing::TestWithParam<uint64_t>;

/// A stray access is an exception, and so is any error but a fault.
TEST_P(BadData, LeadToNoStrayAccess) {
  Sample sample(GetParam(), /*hasBadData=*/true);
  attempt(sample, [&] {
    Program program = Program::checked(sample.source, sample.strategy);
    program.isReproducible = false;
    Fault fault = program.fault(Sample::entry, sample.calls.front().arguments);
    RecordProperty("fault", fault.message);
  });
}

INSTANTIATE_TEST_SUITE_P(, BadData,
                         testing::Range(firstSeed,
                                        firstSeed + (seedCount + 19) / 20),
                         testing::PrintToStringParamName());

/// Any NaN matches any other, so these would pass whatever the order.
TEST(Evaluator, GivesFewResultsThatAreAllNaN) {
  int lost = 0, all = 0;
  for (uint64_t seed = 0; seed < 100; ++seed)
    for (const Variable &result : Sample(seed).results)
      if (!isInteger(result.type.element) && !result.elements.empty()) {
        lost += std::ranges::all_of(result.elements, [](Number number) {
          return std::isnan(number.real);
        });
        ++all;
      }
  EXPECT_LE(lost, all / 10);
}

} // namespace
} // namespace warpfold::test
