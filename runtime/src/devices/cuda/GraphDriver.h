// The part of the CUDA Driver API that only loops use. It stands apart from
// Driver.h so that a driver that lacks it still runs everything else.

#ifndef WARPFOLD_RUNTIME_DEVICES_CUDA_GRAPHDRIVER_H
#define WARPFOLD_RUNTIME_DEVICES_CUDA_GRAPHDRIVER_H

#include "devices/cuda/Driver.h"

namespace warpfold::runtime::cuda {

using Graph = struct CUgraph_st *;
using GraphExec = struct CUgraphExec_st *;
using Node = struct CUgraphNode_st *;
using Event = struct CUevent_st *;
using Condition = uint64_t; // CUgraphConditionalHandle

enum class NodeType { Kernel = 0, Conditional = 13 };
enum class ConditionalType { While = 1 };
enum class EdgeType : uint8_t { Full = 0, Programmatic = 1 };
enum class KernelPort : uint8_t { Completion = 0, Programmatic = 1 };
enum class CaptureUpdate : unsigned { SetDependencies = 1 };
enum class EventFlags : unsigned { DisableTiming = 2 };

struct Edge {
  KernelPort fromPort = KernelPort::Completion;
  uint8_t toPort = 0;
  EdgeType type = EdgeType::Full;
  std::byte unused[5]{};
};

// Two forms of CUgraphNodeParams.

struct KernelNode {
  NodeType type = NodeType::Kernel;
  int reserved[3]{};
  FunctionHandle function;
  unsigned grid[3];
  unsigned block[3];
  unsigned sharedBytes;
  unsigned padding = 0;
  void **parameters;
  std::byte unused[192]{};
};

struct WhileNode {
  NodeType type = NodeType::Conditional;
  int reserved[3]{};
  Condition condition;
  ConditionalType conditionalType = ConditionalType::While;
  unsigned bodyCount = 1;
  /// Set by the driver.
  Graph *bodies = nullptr;
  ContextHandle context;
  std::byte unused[208]{};
};

struct UpdateOutcome {
  int result;
  Node errorNode;
  Node errorFromNode;
};

static_assert(sizeof(Edge) == 8 && sizeof(KernelNode) == 256 &&
              sizeof(WhileNode) == 256 && sizeof(UpdateOutcome) == 24);

struct GraphDriver {
  static constexpr int leastVersion = 12040;

  /// Only for a driver of at least that version.
  static const GraphDriver &get() {
    static const GraphDriver driver;
    return driver;
  }

  // clang-format off
  Import<Graph *, unsigned>                                         graphCreate{"cuGraphCreate"};
  Import<Graph>                                                     graphDestroy{"cuGraphDestroy"};
  Import<Node *, Graph, const Node *, const Edge *, size_t, void *> graphAddNode{"cuGraphAddNode_v2"};
  Import<Node, LaunchAttributeId, const LaunchAttribute::Value *>   kernelNodeSetAttribute{"cuGraphKernelNodeSetAttribute"};
  Import<Condition *, Graph, ContextHandle, unsigned, unsigned>     conditionCreate{"cuGraphConditionalHandleCreate"};

  Import<GraphExec *, Graph, uint64_t>      graphInstantiate{"cuGraphInstantiateWithFlags"};
  Import<GraphExec, Graph, UpdateOutcome *> graphExecUpdate{"cuGraphExecUpdate_v2"};
  Import<GraphExec>                         graphExecDestroy{"cuGraphExecDestroy"};
  Import<GraphExec, Stream>                 graphLaunch{"cuGraphLaunch"};

  Import<Event *, EventFlags>               eventCreate{"cuEventCreate"};
  Import<Event>                             eventDestroy{"cuEventDestroy_v2"};
  Import<Event, Stream>                     eventRecord{"cuEventRecord"};
  Import<Event>                             eventQuery{"cuEventQuery"};

  Import<Stream, CaptureStatus *, uint64_t *, Graph *, const Node **, const Edge **, size_t *> getCaptureInfo{"cuStreamGetCaptureInfo_v3"};
  Import<Stream, Node *, const Edge *, size_t, CaptureUpdate>                                  updateCaptureDependencies{"cuStreamUpdateCaptureDependencies_v2"};
  // clang-format on
};

} // namespace warpfold::runtime::cuda

#endif // WARPFOLD_RUNTIME_DEVICES_CUDA_GRAPHDRIVER_H
