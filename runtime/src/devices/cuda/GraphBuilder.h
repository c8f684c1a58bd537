// Adds the steps of a call to a CUDA graph, as a chain of nodes.

#ifndef WARPFOLD_RUNTIME_DEVICES_CUDA_GRAPHBUILDER_H
#define WARPFOLD_RUNTIME_DEVICES_CUDA_GRAPHBUILDER_H

#include "devices/cuda/Gate.h"
#include "devices/cuda/GraphDriver.h"
#include "plan/Work.h"

namespace warpfold::runtime::cuda {

/// What the nodes of a module's graphs run.
struct GraphKernels {
  const Context &context;
  /// One for each of the plan's kernels.
  std::span<const FunctionHandle> functions;
  Gate gate;
};

/// The nodes that another comes after, each with its edge.
struct Dependencies {
  const Node *nodes = nullptr;
  const Edge *edges = nullptr;
  size_t count = 0;
};

/// Returns the last node. `steps` is not empty.
Node addToGraph(Graph graph, Dependencies start, const Work::Steps &steps,
                const GraphKernels &kernels);

} // namespace warpfold::runtime::cuda

#endif // WARPFOLD_RUNTIME_DEVICES_CUDA_GRAPHBUILDER_H
