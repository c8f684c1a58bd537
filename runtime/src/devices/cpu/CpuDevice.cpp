// The CPU device: host memory, and the GPU's kernels as compiled for the host.
// It acts as one stream, and a call returns when its work is done.

#include "devices/Device.h"
#include "devices/cpu/BlockRunner.h"
#include "support/ScopeExit.h"

#include <cstdlib>
#include <mutex>

namespace warpfold::runtime {
namespace cpu {
namespace {

/// As cuMemAlloc aligns.
constexpr size_t allocationAlignment = 256;

bool passGate(const Work::Loop &loop, unsigned flag) {
  auto *flags = reinterpret_cast<uint8_t *>(loop.flags);
  bool goesOn = flags[flag] != 0;
  memset(flags, 0, format::loopFlagBytes);
  flags[0] = goesOn;
  return goesOn;
}

class CpuDevice final : public Device,
                        public std::enable_shared_from_this<CpuDevice> {
public:
  wf_device_kind kind() const override { return WF_CPU; }
  const char *name() const override { return "CPU device"; }
  int architecture() const override { return 0; }

  void *allocate(size_t bytes) override {
    void *data;
    if (posix_memalign(&data, allocationAlignment, bytes) != 0)
      fail(WF_ERROR_OUT_OF_MEMORY, "the CPU device cannot allocate ", bytes,
           " bytes");
    return data;
  }

  void free(void *data) override { std::free(data); }
  void discard(void *data) noexcept override { std::free(data); }

  void upload(void *to, const void *from, size_t bytes) override {
    std::scoped_lock turn(stream);
    memcpy(to, from, bytes);
  }

  void download(void *to, const void *from, size_t bytes) override {
    std::scoped_lock turn(stream);
    memcpy(to, from, bytes);
  }

  void synchronize() override { std::scoped_lock turn(stream); }

  std::unique_ptr<Executable> loadPtx(std::string_view) override {
    fail(WF_ERROR_UNSUPPORTED, "the CPU device cannot run PTX: load an image "
                               "from `warpfold compile --emit object`");
  }

  std::unique_ptr<Executable> loadImage(const wf_image &image) override;

  /// `kernels` has one for each of the plan's.
  void run(Work &work, std::span<const wf_cpu_kernel> kernels, bool checks) {
    std::scoped_lock turn(stream);
    void *scratch = nullptr;
    ScopeExit freeScratch([&] { free(scratch); });
    if (work.missingScratchBytes > 0) {
      scratch = allocate(work.missingScratchBytes);
      if (checks)
        memset(scratch, poison, work.missingScratchBytes);
      work.placeScratch(addressOf(scratch));
    }
    run(work.steps, kernels, checks);
  }

private:
  void run(const Work::Steps &steps, std::span<const wf_cpu_kernel> kernels,
           bool checks) {
    for (const Work::Step &step : steps) {
      if (const auto *dispatch = std::get_if<Work::Dispatch>(&step)) {
        runner.run(kernels[dispatch->launch->kernel], *dispatch, checks);
        continue;
      }
      const auto &loop = std::get<Work::Loop>(step);
      for (unsigned flag = 0; passGate(loop, flag); flag = loop.turns)
        run(loop.round, kernels, checks);
    }
  }

  std::mutex stream;
  BlockRunner runner;
};

wf_cpu_kernel findKernel(const wf_image &image, const std::string &symbol) {
  for (wf_cpu_kernel kernel :
       std::span(image.cpu_kernels, image.cpu_kernel_count))
    if (kernel.symbol == symbol)
      return kernel;
  fail(WF_ERROR_INVALID_MODULE, "the plan launches the kernel '", symbol,
       "', which the image lacks");
}

class CpuExecutable final : public Executable {
public:
  CpuExecutable(std::shared_ptr<CpuDevice> device, const wf_image &image)
      : Executable(WF_CPU, parsePlan(image.cpu_plan)),
        device(std::move(device)) {
    for (const Kernel &kernel : plan.kernels)
      kernels.push_back(findKernel(image, kernel.symbol));
  }

  void run(Work &work, void *) const override {
    device->run(work, kernels, plan.checks);
  }

private:
  std::shared_ptr<CpuDevice> device;
  std::vector<wf_cpu_kernel> kernels;
};

std::unique_ptr<Executable> CpuDevice::loadImage(const wf_image &image) {
  if (!image.cpu_plan)
    fail(WF_ERROR_UNSUPPORTED, "the image holds no code for the CPU device");
  return std::make_unique<CpuExecutable>(shared_from_this(), image);
}

} // namespace
} // namespace cpu

std::shared_ptr<Device> openCpuDevice() {
  return std::make_shared<cpu::CpuDevice>();
}

} // namespace warpfold::runtime
