// The base of tests that need a real GPU.

#ifndef WARPFOLD_TEST_GPU_GPUTEST_H
#define WARPFOLD_TEST_GPU_GPUTEST_H

#include "warpfold/warpfold.hpp"

#include <gtest/gtest.h>

#include <cstdlib>

namespace warpfold::test {

class GpuTest : public testing::Test {
protected:
  void SetUp() override {
    const char *choice = std::getenv("WARPFOLD_TEST_DEVICE");
    if (!choice || choice != std::string_view("gpu"))
      GTEST_SKIP() << "needs WARPFOLD_TEST_DEVICE=gpu";
  }

  /// Throws, and so fails the test, if there is none.
  static const Device &gpu() {
    static const Device device(WF_GPU);
    return device;
  }
};

} // namespace warpfold::test

#endif // WARPFOLD_TEST_GPU_GPUTEST_H
