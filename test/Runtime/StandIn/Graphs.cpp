// The stand-in's graphs and events. A graph is the list of its launches, in the
// order that they were added.

#include "Kernels.h"

#include "devices/cuda/GraphDriver.h"

#include <algorithm>
#include <list>

namespace warpfold::test {
namespace {

constexpr int updateFailure = 910;

/// What a Graph points to: a whole graph, or the body of a WHILE node.
struct Scope {
  Launches *launches;
  int depth = 0;
  std::list<Scope> bodies{};
  Graph handle = reinterpret_cast<Graph>(this);
};

/// Starts with its scope, so that both have one address.
struct OwnGraph {
  Scope scope{&launches};
  Launches launches;
};

/// For each stream that is, or was, being captured.
std::map<Stream, Scope> captureScopes;

/// The node that this thread has added last.
thread_local std::pair<Node, RecordedLaunch *> latestKernel;

Scope &unwrap(Graph graph) { return *reinterpret_cast<Scope *>(graph); }

} // namespace

extern "C" {

Result cuGraphCreate(Graph *graph, unsigned) {
  return serve([&] { handOut(graph, "graph", std::make_shared<OwnGraph>()); });
}

Result cuGraphDestroy(Graph graph) {
  return serveRelease([&] { takeBack(graph, "graph"); });
}

Result cuGraphAddNode_v2(Node *node, Graph graph, const Node *,
                         const Edge *edges, size_t edgeCount,
                         void *description) {
  return serve([&] {
    Scope &scope = unwrap(graph);
    *node = reinterpret_cast<Node>(state.callCount);
    if (*static_cast<NodeType *>(description) == NodeType::Conditional) {
      Scope &body = scope.bodies.emplace_back(scope.launches, scope.depth + 1);
      static_cast<WhileNode *>(description)->bodies = &body.handle;
      return;
    }
    const auto &kernel = *static_cast<KernelNode *>(description);
    RecordedLaunch &launch = scope.launches->emplace_back(
        recordLaunch(kernel.function, kernel.grid[0], kernel.block[0],
                     kernel.sharedBytes, kernel.parameters));
    launch.startsEarly = edgeCount > 0 && edges->type == EdgeType::Programmatic;
    launch.depth = scope.depth;
    latestKernel = {*node, &launch};
  });
}

Result cuGraphKernelNodeSetAttribute(Node node, LaunchAttributeId id,
                                     const LaunchAttribute::Value *value) {
  return serve([&] {
    require(node == latestKernel.first, "is not for the latest kernel");
    setAttribute(*latestKernel.second, id, *value);
  });
}

Result cuGraphConditionalHandleCreate(Condition *condition, Graph,
                                      ContextHandle, unsigned, unsigned) {
  return serve([&] { *condition = 0; });
}

Result cuGraphInstantiateWithFlags(GraphExec *executable, Graph graph,
                                   uint64_t) {
  return serve([&] {
    requireContext();
    handOut(executable, "executable graph",
            std::make_shared<Launches>(*unwrap(graph).launches));
  });
}

Result cuGraphExecUpdate_v2(GraphExec executable, Graph graph,
                            UpdateOutcome *) {
  return serve([&] {
    if (!state.machine.updatesGraphs)
      throw Refusal{Result{updateFailure}};
    Launches &old = *lookUp<Launches>(executable, "executable graph");
    require(std::ranges::equal(old, *unwrap(graph).launches, {},
                               &RecordedLaunch::kernel,
                               &RecordedLaunch::kernel),
            "changes the topology");
    old = *unwrap(graph).launches;
    ++state.graphUpdates;
  });
}

Result cuGraphExecDestroy(GraphExec executable) {
  return serveRelease([&] { takeBack(executable, "executable graph"); });
}

Result cuGraphLaunch(GraphExec executable, Stream stream) {
  return serve([&] {
    requireContext();
    require(!state.captures.contains(stream), "is in a capture");
    Launches &nodes = *lookUp<Launches>(executable, "executable graph");
    state.launches.insert(state.launches.end(), nodes.begin(), nodes.end());
  });
}

// An event is whether it is busy.

Result cuEventCreate(Event *event, EventFlags) {
  return serve([&] {
    requireContext();
    handOut(event, "event", std::make_shared<bool>(false));
  });
}

Result cuEventDestroy_v2(Event event) {
  return serveRelease([&] { takeBack(event, "event"); });
}

Result cuEventRecord(Event event, Stream) {
  return serve(
      [&] { *lookUp<bool>(event, "event") = !state.machine.finishesWork; });
}

Result cuEventQuery(Event event) {
  return serve([&] {
    requireRelaxedMode();
    if (*lookUp<bool>(event, "event"))
      throw Refusal{Result::NotReady};
  });
}

Result cuStreamGetCaptureInfo_v3(Stream stream, CaptureStatus *status,
                                 uint64_t *, Graph *graph, const Node **,
                                 const Edge **, size_t *dependencyCount) {
  return serve([&] {
    *status = {};
    if (!state.captures.contains(stream))
      return;
    Scope &scope = captureScopes[stream];
    scope.launches = &launchesOn(stream);
    *status = CaptureStatus::Active;
    *graph = scope.handle;
    *dependencyCount = 0;
  });
}

Result cuStreamUpdateCaptureDependencies_v2(Stream stream, Node *, const Edge *,
                                            size_t, CaptureUpdate) {
  return serve(
      [&] { require(state.captures.contains(stream), "is in no capture"); });
}

} // extern "C"

} // namespace warpfold::test
