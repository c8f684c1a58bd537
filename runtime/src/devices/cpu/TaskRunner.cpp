#include "devices/cpu/TaskRunner.h"

#include <csetjmp>

namespace warpfold::runtime::cpu {

/// Reading the clock costs as much as many trips of a short loop.
static constexpr unsigned pollsPerReading = 16;

struct TaskRunner::Thread : wf_cpu_thread {
  TaskRunner &runner;
  bool isCaller;
  unsigned polls = 0;
  /// A kernel cannot be unwound, and holds nothing that would need it.
  std::jmp_buf exit = {};
};

TaskRunner::TaskRunner(Interruption interruption) : interruption(interruption) {
  std::fegetenv(&callersMode);
  std::fesetenv(FE_DFL_ENV);
}

TaskRunner::~TaskRunner() { std::fesetenv(&callersMode); }

void TaskRunner::run(const wf_cpu_kernel &launched,
                     const Work::Dispatch &step) {
  kernel = &launched;
  dispatch = &step;
  nextTask.store(0, std::memory_order_relaxed);
  share(*this, step.gridSize);
  if (failure)
    std::rethrow_exception(failure);
}

void TaskRunner::takeTasks(bool isCaller) noexcept {
  Thread thread{{}, *this, isCaller};
  thread.block_size = 1;
  thread.grid_size = dispatch->gridSize;
  thread.poll = poll;
  if (setjmp(thread.exit) != 0)
    return;
  while (!isStopped && (thread.block_id = nextTask++) < thread.grid_size) {
    kernel->run(dispatch->slots.data(), &thread);
    if (isCaller)
      keepWatch();
  }
}

void TaskRunner::keepWatch() noexcept {
  if (!interruption.isDue() || isStopped)
    return;
  std::fesetenv(&callersMode);
  try {
    interruption.check();
  } catch (...) {
    failure = std::current_exception();
    isStopped = true;
  }
  std::fesetenv(FE_DFL_ENV);
}

void TaskRunner::poll(wf_cpu_thread *self) {
  auto &thread = *static_cast<Thread *>(self);
  if (++thread.polls % pollsPerReading != 0)
    return;
  if (thread.isCaller)
    thread.runner.keepWatch();
  if (thread.runner.isStopped)
    std::longjmp(thread.exit, 1);
}

} // namespace warpfold::runtime::cpu
