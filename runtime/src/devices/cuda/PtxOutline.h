// What a module's PTX declares, read so that it can be held against the plan.

#ifndef WARPFOLD_RUNTIME_DEVICES_CUDA_PTXOUTLINE_H
#define WARPFOLD_RUNTIME_DEVICES_CUDA_PTXOUTLINE_H

#include <cstdint>
#include <string_view>
#include <unordered_map>

namespace warpfold::runtime::cuda {

struct PtxKernel {
  size_t parameterCount = 0;
  /// One that a launch's 8-byte slot cannot fill.
  bool hasWideParameter = false;
  int64_t maxBlockSize = INT64_MAX;
  bool waitsForPredecessor = false;
};

/// It points into the text that it was read from.
struct PtxOutline {
  /// 80 for `.target sm_80`.
  int64_t architecture = 0;
  std::unordered_map<std::string_view, PtxKernel> kernels;
};

/// Fails if the text stops short. All other syntax is left to the driver.
PtxOutline readOutline(std::string_view ptx);

} // namespace warpfold::runtime::cuda

#endif // WARPFOLD_RUNTIME_DEVICES_CUDA_PTXOUTLINE_H
