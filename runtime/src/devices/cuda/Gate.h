// The runtime's own kernel, which steers a graph's WHILE node by a loop's
// flags.

#ifndef WARPFOLD_RUNTIME_DEVICES_CUDA_GATE_H
#define WARPFOLD_RUNTIME_DEVICES_CUDA_GATE_H

#include "devices/cuda/LoadedPtx.h"

namespace warpfold::runtime::cuda {

/// One thread runs `function(condition, flags, flag)`, which does what
/// Work::Loop says of a gate, and sets the condition.
struct Gate {
  Gate(const Context &context, bool dependent);

  /// As that of a launch.
  bool dependent;
  LoadedPtx module;
  FunctionHandle function;
};

} // namespace warpfold::runtime::cuda

#endif // WARPFOLD_RUNTIME_DEVICES_CUDA_GATE_H
