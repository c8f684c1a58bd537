// The driver is told the size of a launch's clusters.

#include "StandInTest.h"

#include <algorithm>

namespace warpfold::test {
namespace {

class ClusterLaunch : public StandInTest {
protected:
  /// An entry f(x), where the length of x is the size of a cluster.
  Entry compile(const std::string &body) {
    return Module::loadPtx(gpu, sealed(R"(// warpfold module
// {"version": 2, "arch": 75, "entries": [{"name": "f", "setup": [],
//   "arguments": [{"kind": "tensor", "name": "x", "type": "f32", "extents": [null]}],
//   "results": [], "scratch": 16, "body": [)" +
                                       body + R"(]}]}

.version 7.8
.visible .entry k() { ret; }
)"))
        .entry("f");
  }

  unsigned launch(const Entry &entry, int64_t size) {
    driver.launches.clear();
    entry.call({wf_vector(WF_F32, buffer, size)}, {}, nullptr, scratch);
    return std::ranges::find(driver.launches, "k", &RecordedLaunch::kernel)
        ->cluster;
  }

  const std::string statement =
      R"({"op": "launch", "kernel": "k", "grid": 18, "block": 32, "shared": 0, )"
      R"("cluster": ["extent", 0, 0], "dependent": true, "parameters": []})";
  Device gpu{WF_GPU};
  Buffer buffer{gpu, 400}, scratch{gpu, 256};
};

TEST_F(ClusterLaunch, OnAStream) {
  Entry entry = compile(statement);
  EXPECT_EQ(launch(entry, 3), 3U);
  EXPECT_EQ(launch(entry, 1), 1U);
}

TEST_F(ClusterLaunch, InALoopTakesAGraphForEachSize) {
  Entry entry =
      compile(R"({"op": "while", "flags": 0, "turn": "t", "body": [)" +
              statement + "]}");
  EXPECT_EQ(launch(entry, 3), 3U);
  EXPECT_EQ(launch(entry, 6), 6U);
  EXPECT_EQ(driver.graphUpdates, 0);
}

TEST_F(ClusterLaunch, MustFitItsGridAndEveryGpu) {
  Entry entry = compile(statement);
  for (int64_t size : {0, 4, 9})
    EXPECT_EQ(failure([&] { launch(entry, size); }, WF_ERROR_INVALID_MODULE),
              "f: the plan has clusters of " + std::to_string(size) +
                  " in a grid of 18 blocks, but a cluster has 1 to 8 and a "
                  "grid whole clusters");
}

} // namespace
} // namespace warpfold::test
