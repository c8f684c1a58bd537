// PTX that the driver has compiled into a context.

#ifndef WARPFOLD_RUNTIME_DEVICES_CUDA_LOADEDPTX_H
#define WARPFOLD_RUNTIME_DEVICES_CUDA_LOADEDPTX_H

#include "devices/cuda/Context.h"

#include <string>

namespace warpfold::runtime::cuda {

class LoadedPtx {
public:
  /// `context` must be current, and outlive this object.
  LoadedPtx(const Context &context, const std::string &ptx);
  LoadedPtx(const LoadedPtx &) = delete;
  ~LoadedPtx();

  FunctionHandle find(const char *kernel) const;

private:
  const Context &context;
  ModuleHandle module = nullptr;
};

} // namespace warpfold::runtime::cuda

#endif // WARPFOLD_RUNTIME_DEVICES_CUDA_LOADEDPTX_H
