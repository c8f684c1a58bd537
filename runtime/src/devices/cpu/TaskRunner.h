// Runs the launches of one call, whose blocks are tasks.

#ifndef WARPFOLD_RUNTIME_DEVICES_CPU_TASKRUNNER_H
#define WARPFOLD_RUNTIME_DEVICES_CPU_TASKRUNNER_H

#include "devices/cpu/Interruption.h"
#include "devices/cpu/ThreadPool.h"
#include "plan/Work.h"
#include "warpfold/image.h"

#include <atomic>
#include <cfenv>
#include <exception>

namespace warpfold::runtime::cpu {

/// While it lives, its thread has the default floating-point mode.
class TaskRunner final : SharedWork {
public:
  explicit TaskRunner(Interruption interruption);
  TaskRunner(const TaskRunner &) = delete;
  ~TaskRunner();

  void run(const wf_cpu_kernel &launched, const Work::Dispatch &step);

private:
  struct Thread;

  void takeTasks(bool isCaller) noexcept override;
  void keepWatch() noexcept override;
  static void poll(wf_cpu_thread *self);

  Interruption interruption;
  std::fenv_t callersMode;
  /// Why the call ends early. Helpers see only the flag.
  std::exception_ptr failure;
  std::atomic<bool> isStopped = false;

  const wf_cpu_kernel *kernel = nullptr;
  const Work::Dispatch *dispatch = nullptr;
  std::atomic<int64_t> nextTask = 0;
};

} // namespace warpfold::runtime::cpu

#endif // WARPFOLD_RUNTIME_DEVICES_CPU_TASKRUNNER_H
