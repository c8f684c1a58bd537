// What the runtime needs of a device: memory, and a way to run a plan's work.

#ifndef WARPFOLD_RUNTIME_DEVICES_DEVICE_H
#define WARPFOLD_RUNTIME_DEVICES_DEVICE_H

#include "plan/Work.h"
#include "warpfold/image.h"

#include <memory>

namespace warpfold::runtime {

/// A plan whose kernels are loaded. It keeps its device open.
class Executable {
public:
  Executable(wf_device_kind deviceKind, Plan plan)
      : deviceKind(deviceKind), plan(std::move(plan)) {}
  Executable(const Executable &) = delete;
  virtual ~Executable() = default;

  virtual void run(Work &work, void *stream) const = 0;

  const wf_device_kind deviceKind;
  const Plan plan;
};

/// The members mean what the functions of warpfold.h do. Sizes are never 0.
class Device {
public:
  Device() = default;
  Device(const Device &) = delete;
  virtual ~Device() = default;

  virtual wf_device_kind kind() const = 0;
  virtual const char *name() const = 0;
  virtual int architecture() const = 0;

  virtual void *allocate(size_t bytes) = 0;
  virtual void free(void *data) = 0;
  /// As `free`, for a destructor, which has nobody to tell of a failure.
  virtual void discard(void *data) noexcept = 0;
  virtual void upload(void *to, const void *from, size_t bytes) = 0;
  virtual void download(void *to, const void *from, size_t bytes) = 0;
  virtual void synchronize() = 0;

  virtual std::unique_ptr<Executable> loadPtx(std::string_view text) = 0;
  virtual std::unique_ptr<Executable> loadImage(const wf_image &image) = 0;
};

std::shared_ptr<Device> openCudaDevice();
/// Defined only if WARPFOLD_CPU_DEVICE is.
std::shared_ptr<Device> openCpuDevice();

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_DEVICES_DEVICE_H
