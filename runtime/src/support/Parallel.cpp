// Threads live for one loop, so that the runtime has none between calls.

#include "support/Parallel.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include <sched.h>

namespace warpfold::runtime {

/// More would only wait for memory.
static constexpr int maxWorkers = 32;

int64_t countWorkers() {
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
    return maxWorkers;
  return std::min(CPU_COUNT(&allowed), maxWorkers);
}

void parallelFor(int64_t count, const std::function<void(int64_t)> &task) {
  std::atomic<int64_t> next = 0;
  auto work = [&next, count, task] {
    for (int64_t index = next++; index < count; index = next++)
      task(index);
  };
  // A helper that gets no thread is deferred, and finds nothing left to do.
  std::vector<std::future<void>> helpers;
  for (int64_t left = std::min(count, countWorkers()); left > 1; --left)
    helpers.push_back(
        std::async(std::launch::async | std::launch::deferred, work));
  work();
  for (std::future<void> &helper : helpers)
    helper.get();
}

} // namespace warpfold::runtime
