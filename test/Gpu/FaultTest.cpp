// A bad index in device data is reported once, by whatever comes next, and
// harms nothing.

#include "Cuda.h"
#include "GpuTest.h"
#include "Support.h"
#include "faults.h"

#include <gmock/gmock.h>

#include <numeric>

namespace warpfold::test {
namespace {

using Floats = std::vector<float>;
using Indices = std::vector<int32_t>;

auto isBadIndexIn(const std::string &entry, const std::string &suffix = "") {
  return testing::MatchesRegex(entry +
                               ": .*faults\\.mlir:[0-9]+:[0-9]+: .*index 7 is "
                               "out of range for 6 elements" +
                               suffix);
}

std::string report(const std::function<void()> &action) {
  return failure(action, WF_ERROR_OUT_OF_RANGE);
}

/// A device of its own keeps a test's faults from the others.
struct Gather {
  void call(const Module &from, const Buffer &indices,
            void *stream = nullptr) const {
    from.entry("gather").call(
        {wf_vector(WF_F32, table, 6), wf_vector(WF_I32, indices, 3)},
        {wf_vector(WF_F32, found, 3)}, stream);
  }

  std::string synchronize() const {
    return report([&] { gpu.synchronize(); });
  }

  void expectRecovery() const {
    EXPECT_EQ(synchronize(), "no failure");
    call(module, good);
    EXPECT_EQ(found.download<float>(), (Floats{60, 10, 30}));
  }

  Device gpu = Device::openGpu(0);
  Module module = Module::loadImage(gpu, faults_image);
  Buffer table{gpu, Floats{10, 20, 30, 40, 50, 60}}, found{gpu, Floats(3)};
  Buffer good{gpu, Indices{5, 0, 2}}, bad{gpu, Indices{1, 7, 3}};
};

using Fault = GpuTest;

TEST_F(Fault, IsReportedBySynchronizing) {
  Gather gather;
  for (int round = 0; round < 100; ++round) {
    gather.call(gather.module, gather.bad);
    ASSERT_THAT(gather.synchronize(), isBadIndexIn("gather"));
    gather.expectRecovery();
  }
}

TEST_F(Fault, IsReportedByADownloadThatShowsTheNan) {
  Gather gather;
  gather.call(gather.module, gather.bad);
  Floats found(3);
  EXPECT_THAT(report([&] {
                gather.found.download(found.data(), gather.found.bytes());
              }),
              isBadIndexIn("gather"));
  EXPECT_THAT(found, testing::ElementsAre(20, testing::IsNan(), 40));
  gather.expectRecovery();
}

TEST_F(Fault, IsReportedByTheNextCall) {
  Gather gather;
  PrimaryContext context;
  gather.call(gather.module, gather.bad);
  cuda::Driver::get().ctxSynchronize();
  EXPECT_THAT(report([&] { gather.call(gather.module, gather.good); }),
              isBadIndexIn("gather", " .a fault of earlier work.*"));
  EXPECT_EQ(gather.found.download<float>()[0], 20);
  gather.expectRecovery();
}

TEST_F(Fault, ComesFromEachReplayThatHasOne) {
  Gather gather;
  PrimaryContext context;
  Stream stream;
  Buffer indices(gather.gpu, Indices(3));
  Graph graph(stream, CaptureScope::AllThreads,
              [&] { gather.call(gather.module, indices, stream.handle); });
  for (int32_t index : {7, 2, 7, 7, 2}) {
    indices.upload(&index, sizeof index);
    graph.replay(stream);
    if (index == 7)
      EXPECT_THAT(gather.synchronize(), isBadIndexIn("gather"));
    else
      EXPECT_EQ(gather.synchronize(), "no failure");
  }
  EXPECT_EQ(gather.found.download<float>(), (Floats{30, 10, 10}));
}

TEST_F(Fault, OutlastsItsModule) {
  Gather gather;
  PrimaryContext context;
  {
    Module brief = Module::loadImage(gather.gpu, faults_image);
    gather.call(brief, gather.bad);
    cuda::Driver::get().ctxSynchronize();
  }
  gather.module = Module::loadImage(gather.gpu, faults_image);
  EXPECT_THAT(gather.synchronize(), isBadIndexIn("gather"));
  gather.expectRecovery();
}

TEST_F(Fault, EndsALoop) {
  Gather gather;
  Buffer steps(gather.gpu, Indices(1));
  auto chase = [&](const Indices &successors, const Indices &starts) {
    Buffer next(gather.gpu, successors), places(gather.gpu, starts);
    gather.module.entry("chase").call(
        {wf_vector(WF_I32, next, std::ssize(successors)),
         wf_vector(WF_I32, places, std::ssize(starts))},
        {wf_scalar(WF_I32, steps)});
    return gather.synchronize();
  };
  // From 1 the walk never ends, and from 2 it leaves the table.
  EXPECT_THAT(chase({0, 1, 3, 7, 0, 0}, {1, 2}), isBadIndexIn("chase"));
  EXPECT_LT(steps.download<int32_t>()[0], 100);

  Indices down(100);
  std::iota(down.begin() + 1, down.end(), 0);
  EXPECT_EQ(chase(down, {99, 5}), "no failure");
  EXPECT_EQ(steps.download<int32_t>(), Indices{99});
}

TEST_F(Fault, EndsALaterLoopOfItsOwnCallAlone) {
  Gather gather;
  PrimaryContext context;
  Stream stream;
  Buffer count(gather.gpu, Floats(1));
  auto countTo = [&](const Buffer &indices) {
    gather.module.entry("count_to")
        .call(
            {wf_vector(WF_F32, gather.table, 6), wf_vector(WF_I32, indices, 3)},
            {wf_scalar(WF_F32, count)}, stream.handle);
  };
  // In a graph, nothing can report the first call's fault before the second.
  Graph graph(stream, CaptureScope::AllThreads, [&] {
    countTo(gather.bad);
    countTo(gather.good);
  });
  for (int round = 0; round < 3; ++round) {
    graph.replay(stream);
    EXPECT_THAT(gather.synchronize(), isBadIndexIn("count_to"));
    EXPECT_EQ(count.download<float>(), Floats{100});
  }
}

} // namespace
} // namespace warpfold::test
