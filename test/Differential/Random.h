// Choices that follow from a seed alone, whatever the standard library.

#ifndef WARPFOLD_TEST_DIFFERENTIAL_RANDOM_H
#define WARPFOLD_TEST_DIFFERENTIAL_RANDOM_H

#include <random>
#include <vector>

namespace warpfold::test {

class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  uint64_t bits() { return engine(); }
  int64_t below(int64_t limit) { return static_cast<int64_t>(bits() % limit); }
  /// Both ends are included.
  int64_t between(int64_t low, int64_t high) {
    return low + below(high - low + 1);
  }
  bool percent(int chance) { return below(100) < chance; }

  template <typename T>
  T oneOf(const std::vector<T> &choices) {
    return choices[below(std::ssize(choices))];
  }
  template <typename T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[below(std::ssize(choices))];
  }

private:
  std::mt19937_64 engine;
};

} // namespace warpfold::test

#endif // WARPFOLD_TEST_DIFFERENTIAL_RANDOM_H
