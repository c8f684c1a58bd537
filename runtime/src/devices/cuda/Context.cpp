// Finds or makes the context, and gives back what it took.

#include "devices/cuda/Context.h"

#include "support/Failure.h"

namespace warpfold::runtime::cuda {

/// What the pool may keep between calls. With the default of 0, each
/// synchronization would unmap the scratch and the next call map it again.
static constexpr uint64_t retainedScratchBytes = uint64_t{256} << 20;

std::shared_ptr<const Context> Context::open() {
  // Filled in step by step, so that the destructor undoes a partial success.
  std::shared_ptr<Context> context(new Context);
  context->attach();
  context->driver.driverGetVersion(&context->driverVersion);
  context->architecture =
      10 * context->attribute(DeviceAttribute::ComputeCapabilityMajor) +
      context->attribute(DeviceAttribute::ComputeCapabilityMinor);
  if (context->attribute(DeviceAttribute::MemoryPoolsSupported))
    context->enter([&] { context->createPool(); });
  return context;
}

Context::~Context() {
  if (pool)
    cleanUp([&] { driver.memPoolDestroy.unchecked(pool); });
  if (retainsPrimary)
    driver.primaryCtxRelease.unchecked(gpu);
}

int Context::attribute(DeviceAttribute which) const {
  int value;
  driver.deviceGetAttribute(&value, which, gpu);
  return value;
}

void Context::attach() {
  try {
    driver.init(0);
  } catch (const Failure &failure) {
    fail(WF_ERROR_NO_DEVICE, "no usable GPU: ", failure.what());
  }
  driver.ctxGetCurrent(&handle);
  if (handle)
    return driver.ctxGetDevice(&gpu);
  driver.deviceGet(&gpu, 0);
  driver.primaryCtxRetain(&handle, gpu);
  retainsPrimary = true;
}

void Context::createPool() {
  PoolProperties properties{.allocationType = AllocationType::Pinned,
                            .locationType = LocationType::Device,
                            .location = gpu};
  PoolHandle created;
  driver.memPoolCreate(&created, &properties);
  pool = created;
  uint64_t threshold = retainedScratchBytes;
  driver.memPoolSetAttribute(pool, PoolAttribute::ReleaseThreshold, &threshold);
}

} // namespace warpfold::runtime::cuda
