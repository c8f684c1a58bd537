// Loads PTX and launches its kernels. All that can be is done at load, so that
// a call without loops costs one driver call for each launch and one to see
// the context.

#include "devices/cuda/CudaExecutable.h"

#include "devices/cuda/PerThreadStream.h"

namespace warpfold::runtime::cuda {

/// A kernel must opt in to more dynamic shared memory than this.
static constexpr unsigned defaultSharedBytes = 48 << 10;

/// The driver reads as many parameters as the PTX declares, whatever it is
/// given, so a plan that disagrees would crash the process.
static void checkParameterCount(std::string_view ptx, const Kernel &kernel) {
  // From the end, since a message in the plan could say anything.
  size_t start = ptx.rfind(concat(".entry ", kernel.symbol, "("));
  if (start == ptx.npos)
    fail(WF_ERROR_INVALID_MODULE, "the plan launches it, but the PTX lacks it");
  std::string_view list = ptx.substr(start, ptx.find(')', start) - start);
  size_t count = 0;
  for (size_t at = 0; (at = list.find(".param", at + 1)) != list.npos;)
    ++count;
  if (count != kernel.parameterCount)
    fail(WF_ERROR_INVALID_MODULE, "the plan gives it ", kernel.parameterCount,
         " parameters, but the PTX declares ", count);
}

static std::string spellVersion(int version) {
  return concat(version / 1000, ".", version % 1000 / 10);
}

CudaExecutable::CudaExecutable(std::shared_ptr<const Context> context,
                               Plan plan, const std::string &ptx)
    : Executable(WF_GPU, std::move(plan)), context(std::move(context)),
      driver(Driver::get()), module(*this->context, ptx) {}

std::unique_ptr<Executable>
CudaExecutable::load(const std::shared_ptr<const Context> &context, Plan plan,
                     const std::string &ptx) {
  return context->enter([&] {
    std::unique_ptr<CudaExecutable> loaded(
        new CudaExecutable(context, std::move(plan), ptx));
    for (const Kernel &kernel : loaded->plan.kernels)
      concerning(concat("kernel '", kernel.symbol, "'"), [&] {
        checkParameterCount(ptx, kernel);
        loaded->functions.push_back(loaded->findFunction(kernel));
      });
    if (std::ranges::any_of(loaded->plan.functions, &Function::hasLoop) &&
        context->driverVersion >= GraphDriver::leastVersion)
      loaded->graphs.emplace(*context, loaded->functions,
                             loaded->plan.architecture);
    return loaded;
  });
}

FunctionHandle CudaExecutable::findFunction(const Kernel &kernel) const {
  FunctionHandle function = module.find(kernel.symbol.c_str());
  if (kernel.sharedBytes > defaultSharedBytes)
    driver.funcSetAttribute(function,
                            FunctionAttribute::MaxDynamicSharedSizeBytes,
                            static_cast<int>(kernel.sharedBytes));
  return function;
}

void CudaExecutable::run(Work &work, void *stream) const {
  if (work.steps.empty())
    return;
  if (work.hasLoop && !graphs)
    fail(WF_ERROR_UNSUPPORTED, "a loop on the device needs a driver for CUDA ",
         spellVersion(GraphDriver::leastVersion),
         " or later, but this one is for CUDA ",
         spellVersion(context->driverVersion));
  context->enter([&] {
    if (work.missingScratchBytes == 0)
      launch(work, static_cast<Stream>(stream));
    else
      launchWithPooledScratch(work, static_cast<Stream>(stream));
  });
}

void CudaExecutable::launch(const Work &work, Stream stream) const {
  if (work.hasLoop)
    return graphs->launch(work, stream);
  LaunchAttribute startEarly{LaunchAttributeId::ProgrammaticStreamSerialization,
                             1};
  void *parameters[maxParameters];
  for (const Work::Step &step : work.steps) {
    const auto &[launch, gridSize, slots] = std::get<Work::Dispatch>(step);
    for (size_t index = 0; index < slots.size(); ++index)
      parameters[index] = &slots[index];
    // A kernel that does not wait by itself would read stale data.
    bool startsEarly = launch->dependent && context->hasDependentLaunch();
    LaunchConfig config{.grid = {gridSize, 1, 1},
                        .block = {launch->blockSize, 1, 1},
                        .sharedBytes = launch->sharedBytes,
                        .stream = stream,
                        .attributes = startsEarly ? &startEarly : nullptr,
                        .attributeCount = startsEarly};
    driver.launchKernelEx(&config, functions[launch->kernel], parameters,
                          nullptr);
  }
}

/// Each call allocates anew, since a buffer kept for each stream is not safe:
/// graphs replay it beside later calls, and stream handles are shared and
/// reused.
void CudaExecutable::launchWithPooledScratch(Work &work, Stream stream) const {
  if (!context->pool)
    fail(WF_ERROR_UNSUPPORTED,
         "this GPU has no memory pools, so the call must "
         "bring its ",
         work.missingScratchBytes, " bytes of scratch");

  if (stream == perThreadStream())
    drainAtThreadExit(context);

  context->sparingCaptures([&] {
    Address scratch;
    driver.memAllocFromPoolAsync(&scratch, work.missingScratchBytes,
                                 context->pool, stream);
    work.placeScratch(scratch);
    try {
      launch(work, stream);
    } catch (...) {
      driver.memFreeAsync.unchecked(scratch, stream);
      throw;
    }
    driver.memFreeAsync(scratch, stream);
  });
}

} // namespace warpfold::runtime::cuda
