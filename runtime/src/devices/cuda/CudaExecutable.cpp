// Loads PTX and launches its kernels. All that can be is done at load, so that
// a call costs one driver call for each launch and one to see the context.

#include "devices/cuda/CudaExecutable.h"

namespace warpfold::runtime::cuda {

/// A kernel must opt in to more dynamic shared memory than this.
static constexpr unsigned defaultSharedBytes = 48 << 10;
/// The first architecture with programmatic dependent launch.
static constexpr int dependentLaunchArchitecture = 90;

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

CudaExecutable::CudaExecutable(std::shared_ptr<const Context> context,
                               Plan plan)
    : Executable(WF_GPU, std::move(plan)), context(std::move(context)),
      driver(Driver::get()) {}

std::unique_ptr<Executable>
CudaExecutable::load(std::shared_ptr<const Context> context, Plan plan,
                     const std::string &ptx) {
  std::unique_ptr<CudaExecutable> loaded(
      new CudaExecutable(std::move(context), std::move(plan)));
  loaded->context->enter([&] {
    loaded->compile(ptx);
    for (const Kernel &kernel : loaded->plan.kernels)
      concerning(concat("kernel '", kernel.symbol, "'"), [&] {
        checkParameterCount(ptx, kernel);
        loaded->functions.push_back(loaded->findFunction(kernel));
      });
  });
  return loaded;
}

CudaExecutable::~CudaExecutable() {
  if (module)
    context->cleanUp([&] { driver.moduleUnload.unchecked(module); });
}

void CudaExecutable::compile(const std::string &ptx) {
  char log[8192] = {};
  JitOption options[] = {JitOption::ErrorLogBuffer,
                         JitOption::ErrorLogBufferSizeBytes};
  void *settings[] = {log, reinterpret_cast<void *>(sizeof log - 1)};
  ModuleHandle compiled;
  Result result = driver.moduleLoadDataEx.unchecked(
      &compiled, ptx.c_str(), std::size(options), options, settings);
  if (result != Result::Success)
    failCall(driver.moduleLoadDataEx.symbol, result, log);
  module = compiled;
}

FunctionHandle CudaExecutable::findFunction(const Kernel &kernel) const {
  FunctionHandle function;
  driver.moduleGetFunction(&function, module, kernel.symbol.c_str());
  if (kernel.sharedBytes > defaultSharedBytes)
    driver.funcSetAttribute(function,
                            FunctionAttribute::MaxDynamicSharedSizeBytes,
                            static_cast<int>(kernel.sharedBytes));
  return function;
}

void CudaExecutable::run(Work &work, void *stream) const {
  if (work.steps.empty())
    return;
  context->enter([&] {
    if (work.missingScratchBytes == 0)
      launch(work, static_cast<Stream>(stream));
    else
      launchWithPooledScratch(work, static_cast<Stream>(stream));
  });
}

void CudaExecutable::launch(const Work &work, Stream stream) const {
  LaunchAttribute startEarly{LaunchAttributeId::ProgrammaticStreamSerialization,
                             1};
  void *parameters[maxParameters];
  for (const auto &[launch, gridSize, slots] : work.steps) {
    for (size_t index = 0; index < slots.size(); ++index)
      parameters[index] = &slots[index];
    // A kernel that does not wait by itself would read stale data.
    bool startsEarly = launch->dependent &&
                       context->architecture >= dependentLaunchArchitecture;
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

  // In any other mode, allocating invalidates another thread's capture.
  CaptureMode mode = CaptureMode::Relaxed;
  driver.exchangeCaptureMode(&mode);
  ScopeExit restoreMode([&] { driver.exchangeCaptureMode.unchecked(&mode); });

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
}

} // namespace warpfold::runtime::cuda
