// A failed load carries the compiler's log.

#include "devices/cuda/LoadedPtx.h"

#include "support/Failure.h"

#include <iterator>

namespace warpfold::runtime::cuda {

LoadedPtx::LoadedPtx(const Context &context, const std::string &ptx)
    : context(context) {
  char log[8192] = {};
  JitOption options[] = {JitOption::ErrorLogBuffer,
                         JitOption::ErrorLogBufferSizeBytes};
  void *settings[] = {log, reinterpret_cast<void *>(sizeof log - 1)};
  const auto &load = context.driver.moduleLoadDataEx;
  Result result = load.unchecked(&module, ptx.c_str(), std::size(options),
                                 options, settings);
  if (result == Result::UnsupportedPtxVersion)
    concerning(concat("the PTX is too new for this driver, which is for CUDA ",
                      spellVersion(context.driverVersion),
                      "; update it, or compile for an older --arch"),
               [&] { failCall(load.symbol, result, log); });
  if (result != Result::Success)
    failCall(load.symbol, result, log);
}

LoadedPtx::~LoadedPtx() {
  context.cleanUp([&] { context.driver.moduleUnload.unchecked(module); });
}

FunctionHandle LoadedPtx::find(const char *kernel) const {
  FunctionHandle function;
  context.driver.moduleGetFunction(&function, module, kernel);
  return function;
}

} // namespace warpfold::runtime::cuda
