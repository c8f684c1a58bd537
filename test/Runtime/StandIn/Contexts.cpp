// The stand-in's errors, its one GPU and its one context.

#include "Calls.h"

#include <cstdio>
#include <utility>

namespace warpfold::test {

static constexpr int noDevice = 100;
static char primaryContext;

static thread_local std::vector<ContextHandle> contextStack;
static thread_local CaptureMode captureMode{};

void requireContext() { require(!contextStack.empty(), "has no context"); }

void requireRelaxedMode() {
  require(captureMode == CaptureMode::Relaxed, "endangers captures");
}

static const std::map<int, std::pair<const char *, const char *>> errors{
    {cudaErrorOutOfMemory, {"CUDA_ERROR_OUT_OF_MEMORY", "out of memory"}},
    {noDevice, {"CUDA_ERROR_NO_DEVICE", "no CUDA-capable device is detected"}},
    {static_cast<int>(Result::UnsupportedPtxVersion),
     {"CUDA_ERROR_UNSUPPORTED_PTX_VERSION",
      "the provided PTX was compiled with an unsupported toolchain."}},
    {cudaErrorIllegalAddress,
     {"CUDA_ERROR_ILLEGAL_ADDRESS",
      "an illegal memory access was encountered"}}};

static std::pair<const char *, const char *> describe(Result result) {
  auto found = errors.find(static_cast<int>(result));
  return found == errors.end() ? std::pair(nullptr, nullptr) : found->second;
}

extern "C" {

Result cuGetErrorName(Result result, const char **name) {
  *name = describe(result).first;
  return Result{*name == nullptr};
}

Result cuGetErrorString(Result result, const char **meaning) {
  *meaning = describe(result).second;
  return Result{*meaning == nullptr};
}

Result cuInit(unsigned) {
  return serve([] {
    if (!state.machine.hasGpu)
      throw Refusal{Result{noDevice}};
  });
}

Result cuDriverGetVersion(int *version) {
  return serve([&] { *version = state.machine.driverVersion; });
}

Result cuDeviceGet(Ordinal *gpu, int index) {
  return serve([&] { *gpu = index; });
}

Result cuDeviceGetName(char *name, int size, Ordinal) {
  return serve([&] { snprintf(name, size, "stand-in GPU"); });
}

Result cuDeviceGetAttribute(int *value, DeviceAttribute which, Ordinal) {
  return serve([&] {
    using enum DeviceAttribute;
    const Machine &machine = state.machine;
    *value =
        std::map<DeviceAttribute, int>{
            {ComputeCapabilityMajor, machine.architecture / 10},
            {ComputeCapabilityMinor, machine.architecture % 10},
            {MemoryPoolsSupported, machine.hasMemoryPools}}
            .at(which);
  });
}

Result cuDevicePrimaryCtxRetain(ContextHandle *context, Ordinal) {
  return serve([&] {
    ++state.contextRetains;
    *context = reinterpret_cast<ContextHandle>(&primaryContext);
  });
}

Result cuDevicePrimaryCtxRelease_v2(Ordinal) {
  return serveRelease(
      [] { require(state.contextRetains-- > 0, "follows no retain"); });
}

Result cuCtxGetCurrent(ContextHandle *context) {
  return serve(
      [&] { *context = contextStack.empty() ? nullptr : contextStack.back(); });
}

Result cuCtxGetDevice(Ordinal *gpu) {
  return serve([&] {
    requireContext();
    *gpu = 0;
  });
}

Result cuCtxPushCurrent_v2(ContextHandle context) {
  return serve([&] {
    require(context && state.contextRetains > 0, "got a dead context");
    contextStack.push_back(context);
    ++state.contextPushes;
  });
}

Result cuCtxPopCurrent_v2(ContextHandle *context) {
  return serveRelease([&] {
    requireContext();
    *context = contextStack.back();
    contextStack.pop_back();
    --state.contextPushes;
  });
}

Result cuCtxSynchronize() { return serve(requireContext); }

Result cuStreamSynchronize(Stream) { return serve(requireContext); }

Result cuThreadExchangeStreamCaptureMode(CaptureMode *mode) {
  auto exchange = [&] {
    state.relaxedThreads +=
        (*mode == CaptureMode::Relaxed) - (captureMode == CaptureMode::Relaxed);
    std::swap(*mode, captureMode);
  };
  return *mode == CaptureMode::Relaxed ? serve(exchange)
                                       : serveRelease(exchange);
}

} // extern "C"

} // namespace warpfold::test
