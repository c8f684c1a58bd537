// Loads the NVIDIA driver, and turns its error codes into failures.

#include "devices/cuda/Driver.h"

#include "support/Failure.h"

#include <dlfcn.h>

namespace warpfold::runtime::cuda {

static void *openLibrary() {
  if (void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_LOCAL))
    return library;
  fail(WF_ERROR_NO_DEVICE, "no NVIDIA driver: ", dlerror());
}

void *findSymbol(const char *symbol) {
  static void *const library = openLibrary();
  if (void *address = dlsym(library, symbol))
    return address;
  fail(WF_ERROR_UNSUPPORTED, "the NVIDIA driver lacks ", symbol,
       ": update it to one for CUDA 12.0 or later, or 12.4 for loops");
}

std::string spellVersion(int version) {
  return concat(version / 1000, ".", version % 1000 / 10);
}

const Driver &Driver::get() {
  static const Driver driver;
  return driver;
}

static wf_status statusOf(Result result) {
  switch (result) {
  case Result::OutOfMemory:
    return WF_ERROR_OUT_OF_MEMORY;
  case Result::InvalidImage:
  case Result::InvalidPtx:
  case Result::NotFound:
    return WF_ERROR_INVALID_MODULE;
  case Result::NoBinaryForGpu:
  case Result::UnsupportedPtxVersion:
    return WF_ERROR_UNSUPPORTED;
  default:
    return WF_ERROR_DEVICE;
  }
}

void failCall(std::string_view symbol, Result result, std::string_view detail) {
  const char *name = nullptr, *meaning = nullptr;
  Driver::get().getErrorName.unchecked(result, &name);
  Driver::get().getErrorString.unchecked(result, &meaning);
  fail(statusOf(result), symbol, " failed with ", name ? name : "an error",
       " (", static_cast<int>(result), ")", meaning ? ": " : "",
       meaning ? meaning : "", detail.empty() ? "" : "\n", detail);
}

} // namespace warpfold::runtime::cuda
