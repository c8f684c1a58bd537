// The CUDA context that a device works in, with its pool of scratch memory.

#ifndef WARPFOLD_RUNTIME_DEVICES_CUDA_CONTEXT_H
#define WARPFOLD_RUNTIME_DEVICES_CUDA_CONTEXT_H

#include "devices/cuda/Driver.h"

#include <memory>

namespace warpfold::runtime::cuda {

/// The first architecture with programmatic dependent launch.
inline constexpr int dependentLaunchArchitecture = 90;

class Context {
public:
  /// The calling thread's current context, or else GPU 0's primary one.
  static std::shared_ptr<const Context> open();

  Context(const Context &) = delete;
  ~Context();

  /// Runs `action` with this context current, whichever the thread has.
  void enter(auto action) const {
    ContextHandle current;
    driver.ctxGetCurrent(&current);
    if (current == handle)
      return action();
    driver.ctxPushCurrent(handle);
    driver.ctxPopCurrent.after(action, &current);
  }

  /// Like `enter`, for destructors: it tries, and reports nothing.
  void cleanUp(auto action) const noexcept {
    if (driver.ctxPushCurrent.unchecked(handle) != Result::Success)
      return;
    action();
    ContextHandle popped;
    driver.ctxPopCurrent.unchecked(&popped);
  }

  /// Runs `action` in the relaxed capture mode. In any other, allocating or
  /// querying an event invalidates another thread's capture.
  void sparingCaptures(auto action) const {
    CaptureMode mode = CaptureMode::Relaxed;
    driver.exchangeCaptureMode(&mode);
    driver.exchangeCaptureMode.after(action, &mode);
  }

  bool hasDependentLaunch() const {
    return architecture >= dependentLaunchArchitecture;
  }

  const Driver &driver = Driver::get();
  ContextHandle handle = nullptr;
  /// 12040 for CUDA 12.4.
  int driverVersion = 0;
  Ordinal gpu = 0;
  /// The compute capability times ten.
  int architecture = 0;
  /// Null if the GPU has no stream-ordered allocator.
  PoolHandle pool = nullptr;

private:
  Context() = default;
  int attribute(DeviceAttribute which) const;
  void attach();
  void createPool();

  bool retainsPrimary = false;
};

} // namespace warpfold::runtime::cuda

#endif // WARPFOLD_RUNTIME_DEVICES_CUDA_CONTEXT_H
