// The pool of threads that runs the launches of an image with tasks.

#include "Support.h"

#include <atomic>
#include <cfenv>
#include <fstream>
#include <latch>
#include <mutex>
#include <set>
#include <thread>

#include <sys/wait.h>
#include <unistd.h>

namespace warpfold::test {
namespace {

using Body = std::function<void(wf_cpu_thread &)>;

void runBody(const uint64_t *slots, wf_cpu_thread *thread) {
  (*pointer<const Body>(slots[0]))(*thread);
}

Module loadTasks(const wf_cpu_kernel &kernel) {
  wf_image image{};
  image.struct_size = sizeof image;
  image.cpu_plan = R"({"version": 2, "arch": 0, "entries": [{
    "name": "run", "setup": [], "scratch": 0, "results": [],
    "arguments": [
      {"kind": "scalar", "name": "body", "type": "i64", "by_value": true},
      {"kind": "scalar", "name": "tasks", "type": "i64", "by_value": true}],
    "body": [{"op": "launch", "kernel": "run", "block": 1, "shared": 0,
      "dependent": false, "grid": ["value", 1],
      "parameters": [{"value": 0}]}]}]})";
  image.cpu_kernel_count = 1;
  image.cpu_kernels = &kernel;
  image.cpu_kernel_size = sizeof kernel;
  image.cpu_has_tasks = 1;
  return Module::loadImage(Device(WF_CPU), image);
}

struct Tasks : testing::Test {
  ~Tasks() override { wf_set_cpu_threads(0); }

  void run(int64_t tasks, const Body &body,
           const wf_call_options &options = {}) const {
    entry.call({wf_i64(reinterpret_cast<int64_t>(&body)), wf_i64(tasks)}, {},
               options);
  }

  /// Runs `body` once on each of so many threads, which must all come.
  void runTogether(int threads, const Body &body,
                   const wf_call_options &options = {}) const {
    wf_set_cpu_threads(threads);
    std::latch all(threads);
    run(
        threads,
        [&](wf_cpu_thread &thread) {
          all.arrive_and_wait();
          body(thread);
        },
        options);
  }

  bool runsEachOnce(int64_t tasks) const {
    std::vector<int> runs(tasks);
    run(tasks, [&](wf_cpu_thread &thread) { ++runs[thread.block_id]; });
    return runs == std::vector(tasks, 1);
  }

  std::set<std::thread::id> findThreads(int64_t tasks) const {
    std::mutex mutex;
    std::set<std::thread::id> threads;
    run(tasks, [&](wf_cpu_thread &) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
      std::scoped_lock lock(mutex);
      threads.insert(std::this_thread::get_id());
    });
    return threads;
  }

  Entry entry = loadTasks({"run", runBody, nullptr, nullptr}).entry("run");
};

TEST_F(Tasks, EachRunsOnce) {
  for (int threads : {1, 2, 3, 16}) {
    wf_set_cpu_threads(threads);
    for (int64_t tasks : {1, 2, 5, 1000})
      EXPECT_TRUE(runsEachOnce(tasks)) << threads << " threads, " << tasks;
  }
}

TEST_F(Tasks, KeepToTheCountOfThreads) {
  runTogether(16, [](wf_cpu_thread &) {});
  EXPECT_EQ(findThreads(1), std::set{std::this_thread::get_id()});
  wf_set_cpu_threads(3);
  EXPECT_LE(findThreads(100).size(), 3U);
  EXPECT_EQ(wf_set_cpu_threads(-1), WF_ERROR_INVALID_ARGUMENT);
}

TEST_F(Tasks, KeepToTheCallersCores) {
  runTogether(3, [](wf_cpu_thread &) {});
  std::thread([&] {
    cpu_set_t one{};
    CPU_SET(sched_getcpu(), &one);
    ASSERT_EQ(sched_setaffinity(0, sizeof one, &one), 0);
    runTogether(3, [&](wf_cpu_thread &) {
      cpu_set_t own;
      sched_getaffinity(0, sizeof own, &own);
      EXPECT_TRUE(CPU_EQUAL(&own, &one));
    });
    wf_set_cpu_threads(0);
    EXPECT_EQ(findThreads(20), std::set{std::this_thread::get_id()});
  }).join();
}

TEST_F(Tasks, OfSeveralCallersRunAtOnce) {
  constexpr int callers = 4;
  wf_set_cpu_threads(3);
  std::latch all(callers);
  std::vector<std::jthread> threads(callers);
  for (std::jthread &thread : threads)
    thread = std::jthread([&] {
      run(1, [&](wf_cpu_thread &) { all.arrive_and_wait(); });
      for (int call = 0; call < 200; ++call)
        EXPECT_TRUE(runsEachOnce(1 + call % 7));
    });
}

TEST_F(Tasks, HaveTheDefaultRounding) {
  std::fesetround(FE_UPWARD);
  runTogether(
      3, [](wf_cpu_thread &) { EXPECT_EQ(std::fegetround(), FE_TONEAREST); });
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
}

TEST_F(Tasks, EndWhenInterrupted) {
  wf_call_options options{};
  options.should_stop = [](void *) { return 1; };
  std::thread::id caller = std::this_thread::get_id();
  for (bool callerLoops : {true, false}) {
    auto loop = [&](wf_cpu_thread &thread) {
      while (callerLoops || std::this_thread::get_id() != caller)
        thread.poll(&thread);
    };
    failure([&] { runTogether(3, loop, options); }, WF_ERROR_INTERRUPTED);
    EXPECT_TRUE(runsEachOnce(10));
  }
}

TEST_F(Tasks, LeaveTheirThreadsAsleep) {
  std::array<pid_t, 3> threads{};
  runTogether(
      3, [&](wf_cpu_thread &thread) { threads[thread.block_id] = gettid(); });
  for (pid_t thread : threads) {
    auto isAsleep = [&] {
      std::ifstream file("/proc/self/task/" + std::to_string(thread) + "/stat");
      std::string number, name, state;
      file >> number >> name >> state;
      return state == "S";
    };
    for (int tries = 0; tries < 1000 && thread != gettid() && !isAsleep();
         ++tries)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    EXPECT_TRUE(thread == gettid() || isAsleep());
  }
}

TEST_F(Tasks, RunInAChildOfFork) {
#ifdef __SANITIZE_THREAD__
  GTEST_SKIP() << "ThreadSanitizer allows the child no threads";
#endif
  runTogether(3, [](wf_cpu_thread &) {});
  pid_t child = fork();
  if (child == 0) {
    alarm(60);
    runTogether(3, [](wf_cpu_thread &) {});
    _exit(0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, 0);
}

TEST(TaskImage, RefusesABadCountOfThreads) {
  setenv("WARPFOLD_CPU_THREADS", "many", 1);
  EXPECT_EQ(failure([] { loadTasks({"run", runBody, nullptr, nullptr}); }),
            "WARPFOLD_CPU_THREADS must be a number from 0 to 1024, but is "
            "'many'");
  setenv("WARPFOLD_CPU_THREADS", "0", 1);
  EXPECT_NO_THROW(loadTasks({"run", runBody, nullptr, nullptr}));
  unsetenv("WARPFOLD_CPU_THREADS");
}

TEST(TaskImage, RefusesAKernelWithNoCodeForThisProcessor) {
  EXPECT_EQ(failure([] { loadTasks({"run", nullptr, nullptr, nullptr}); },
                    WF_ERROR_UNSUPPORTED),
            "the kernel 'run' was compiled for wider vectors than this "
            "processor has");
}

} // namespace
} // namespace warpfold::test
