#include "devices/cpu/ThreadPool.h"

#include "devices/cpu/Interruption.h"

#include <algorithm>
#include <atomic>
#include <cfenv>
#include <charconv>
#include <condition_variable>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <thread>
#include <vector>

#include <pthread.h>
#include <sched.h>

namespace warpfold::runtime::cpu {
namespace {

constexpr int mostThreads = 1024;

/// The next launch of a call comes sooner than a sleeping thread would wake. So
/// a thread looks out for this long before it sleeps.
constexpr std::chrono::microseconds patience{50};

void linger(auto isOver) {
  auto end = std::chrono::steady_clock::now() + patience;
  while (!isOver() && std::chrono::steady_clock::now() < end)
    std::this_thread::yield();
}

struct Job {
  SharedWork &work;
  cpu_set_t cores;
  /// How many more helpers may join, and how many are at it.
  int openings;
  std::atomic<int> helpers = 0;
};

class Pool {
public:
  void run(Job &job) {
    post(job);
    job.work.takeTasks(/*isCaller=*/true);
    std::unique_lock lock(mutex);
    std::erase(jobs, &job);
    hasJobs = !jobs.empty();
    auto isDone = [&] { return job.helpers == 0; };
    while (!isDone()) {
      lock.unlock();
      job.work.keepWatch();
      linger(isDone);
      lock.lock();
      helperLeft.wait_for(lock, Interruption::period, isDone);
    }
  }

private:
  void post(Job &job) {
    int wanted = job.openings;
    {
      std::scoped_lock lock(mutex);
      while (size < wanted && startHelper())
        ++size;
      jobs.push_back(&job);
      hasJobs = true;
    }
    for (int woken = 0; woken < wanted; ++woken)
      jobCame.notify_one();
  }

  /// A helper starts with all signals blocked, since they are the program's.
  bool startHelper() {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_attr_setstacksize(&attributes, stackBytes);
    auto start = [](void *self) -> void * {
      static_cast<Pool *>(self)->help();
    };
    pthread_t thread;
    int error = pthread_create(&thread, &attributes, start, this);
    pthread_attr_destroy(&attributes);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return error == 0;
  }

  [[noreturn]] void help() {
    pthread_setname_np(pthread_self(), "warpfold");
    std::fesetenv(FE_DFL_ENV);
    cpu_set_t cores{};
    while (true) {
      Job &job = join();
      if (!CPU_EQUAL(&cores, &job.cores)) {
        cores = job.cores;
        sched_setaffinity(0, sizeof cores, &cores);
      }
      job.work.takeTasks(/*isCaller=*/false);
      leave(job);
      linger([&] { return hasJobs.load(); });
    }
  }

  Job &join() {
    std::unique_lock lock(mutex);
    jobCame.wait(lock, [&] { return !jobs.empty(); });
    Job &job = *jobs.front();
    ++job.helpers;
    if (--job.openings == 0)
      jobs.erase(jobs.begin());
    hasJobs = !jobs.empty();
    return job;
  }

  /// It has no tasks left, so nobody else need join.
  void leave(Job &job) {
    std::scoped_lock lock(mutex);
    std::erase(jobs, &job);
    hasJobs = !jobs.empty();
    if (--job.helpers == 0)
      helperLeft.notify_all();
  }

  /// Well above the frame that the compiler allows a kernel, and what a
  /// program's thread-local data may take of it.
  static constexpr size_t stackBytes = 8 << 20;

  std::mutex mutex;
  std::condition_variable jobCame, helperLeft;
  /// Those with openings.
  std::vector<Job *> jobs;
  std::atomic<bool> hasJobs = false;
  int size = 0;
};

/// No pool is ever destroyed: its threads outlive `main`, and after a `fork`
/// its lock may belong to one that is gone.
Pool &getPool() {
  static Pool *pool = [] {
    pthread_atfork(nullptr, nullptr, [] { pool = new Pool; });
    return new Pool;
  }();
  return *pool;
}

std::atomic<int> chosenThreads = 0;

/// 0 if it is not set.
int readEnvironment() {
  const char *variable = std::getenv("WARPFOLD_CPU_THREADS");
  std::string text = variable ? variable : "";
  int count = 0;
  const char *end = text.data() + text.size();
  if (!text.empty() && (std::from_chars(text.data(), end, count).ptr != end ||
                        count < 0 || count > mostThreads))
    refuse("WARPFOLD_CPU_THREADS must be a number from 0 to ", mostThreads,
           ", but is '", text, "'");
  return count;
}

} // namespace

void setThreadCount(int count) {
  if (count < 0 || count > mostThreads)
    refuse("the count of threads must be from 0 to ", mostThreads, ", but is ",
           count);
  chosenThreads = count;
}

void checkThreadCount() { readEnvironment(); }

void share(SharedWork &work, int64_t tasks) {
  if (tasks == 1)
    return work.takeTasks(/*isCaller=*/true);
  static const int fromEnvironment = readEnvironment();
  Job job{work, {}, 0};
  int threads = chosenThreads;
  if (threads == 0)
    threads = fromEnvironment;
  // It fails only on a machine with more cores than the set holds.
  if (sched_getaffinity(0, sizeof job.cores, &job.cores) == 0 && threads == 0)
    threads = CPU_COUNT(&job.cores);
  job.openings = static_cast<int>(std::min<int64_t>(threads, tasks)) - 1;
  if (job.openings > 0)
    getPool().run(job);
  else
    work.takeTasks(/*isCaller=*/true);
}

} // namespace warpfold::runtime::cpu
