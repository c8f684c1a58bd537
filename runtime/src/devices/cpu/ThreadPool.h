// The threads that help callers with their launches. The process has one pool,
// which grows as it is needed, and starts afresh in a child of `fork`.

#ifndef WARPFOLD_RUNTIME_DEVICES_CPU_THREADPOOL_H
#define WARPFOLD_RUNTIME_DEVICES_CPU_THREADPOOL_H

#include <cstdint>

namespace warpfold::runtime::cpu {

/// Tasks that any number of threads take until none is left.
class SharedWork {
public:
  virtual void takeTasks(bool isCaller) noexcept = 0;
  /// The caller runs this now and then while it waits for the last tasks.
  virtual void keepWatch() noexcept = 0;

protected:
  ~SharedWork() = default;
};

/// Returns once all `tasks` are done. The caller takes some itself, so it gets
/// on even if all helpers are busy. They run on the cores that it may use.
void share(SharedWork &work, int64_t tasks);

/// The most threads that a launch runs on, the caller's included. 0 stands for
/// WARPFOLD_CPU_THREADS, or else one for each of the caller's cores.
void setThreadCount(int count);
/// Refuses a variable that holds no such count.
void checkThreadCount();

} // namespace warpfold::runtime::cpu

#endif // WARPFOLD_RUNTIME_DEVICES_CPU_THREADPOOL_H
