// Threads, streams and graphs at once: 120,000 calls, each of them checked.

#include "Cuda.h"
#include "GpuTest.h"
#include "Workload.h"

#include <future>
#include <span>

namespace warpfold::test {
namespace {

constexpr int threadCount = 8, period = Workload::period;

/// Passes on an exception of any thread.
void onEachThread(const std::function<void(int thread)> &action) {
  std::vector<std::future<void>> threads;
  for (int thread = 0; thread < threadCount; ++thread)
    threads.push_back(std::async(std::launch::async, action, thread));
  for (std::future<void> &thread : threads)
    thread.get();
}

/// Each thread's share of the calls, with their results.
struct LiveCalls {
  LiveCalls(const Device &gpu, int callsEach)
      : callsEach(callsEach), workload(gpu, threadCount * callsEach),
        results(workload.blankSlots(threadCount * callsEach)) {
    for (int thread = 0; thread < threadCount; ++thread)
      scratches.push_back(workload.makeScratch());
  }

  void make(int thread, const Stream &stream, int first, int count) const {
    for (int call = first; call < first + count; ++call) {
      int number = thread * callsEach + call;
      workload.call(number, Workload::slot(results, number), stream.handle,
                    scratches[thread]);
    }
  }

  /// The threads have no context of their own.
  void makeAll(std::span<const Stream> streams) const {
    onEachThread([&](int thread) {
      make(thread, streams[thread % streams.size()], 0, callsEach);
    });
  }

  void check() const {
    workload.check(results, [](int index) { return index; });
  }

  int callsEach;
  Workload workload;
  Buffer results;
  std::vector<Buffer> scratches;
};

using Stress = GpuTest;

TEST_F(Stress, ThreadsOnTheirOwnStreams) {
  LiveCalls calls(gpu(), 5000);
  PrimaryContext context;
  Stream streams[threadCount];
  calls.makeAll(streams);
  calls.check();
}

TEST_F(Stress, ThreadsOnOneStream) {
  LiveCalls calls(gpu(), 5000);
  PrimaryContext context;
  Stream streams[1];
  calls.makeAll(streams);
  calls.check();
}

/// Each thread captures calls on its stream, and goes on calling there while
/// the graph runs on another.
TEST_F(Stress, GraphsBesideLiveCalls) {
  static constexpr int replays = 320;
  LiveCalls calls(gpu(), replays * period);
  const Workload &workload = calls.workload;
  Buffer replayed = workload.blankSlots(threadCount * replays * period);

  onEachThread([&](int thread) {
    PrimaryContext context;
    Stream live, replaying;
    Buffer scratch = workload.makeScratch(),
           blanks = workload.blankSlots(period),
           latest = workload.blankSlots(period);
    Graph graph(live, CaptureScope::ThisThread, [&] {
      for (int call = 0; call < period; ++call)
        workload.call(thread * period + call, Workload::slot(latest, call),
                      live.handle, scratch);
    });
    auto copy = [&](wf_span to, const Buffer &from) {
      TestDriver::get().copy(to.data, from.data(), from.bytes(),
                             replaying.handle);
    };
    for (int replay = 0; replay < replays; ++replay) {
      graph.replay(replaying);
      copy(Workload::slot(replayed, (replay * threadCount + thread) * period),
           latest);
      copy(latest, blanks);
      calls.make(thread, live, replay * period, period);
    }
    cuda::Driver::get().streamSynchronize(replaying.handle);
  });

  calls.check();
  workload.check(replayed,
                 [](int index) { return index % (threadCount * period); });
}

TEST_F(Stress, CallsSpareAnotherThreadsCapture) {
  LiveCalls live(gpu(), 10 * period), captured(gpu(), period);
  PrimaryContext context;
  Stream capturing, streams[threadCount];
  Graph graph(capturing, CaptureScope::AllThreads, [&] {
    for (int thread = 0; thread < threadCount; ++thread)
      captured.make(thread, capturing, 0, period);
    live.makeAll(streams);
  });
  graph.replay(capturing);
  live.check();
  captured.check();
}

} // namespace
} // namespace warpfold::test
