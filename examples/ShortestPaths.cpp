// Finds the distances from one node with shortest_paths.mlir, in one call.
//
//   warpfold-shortest-paths cpu|gpu
//
// The lengths are small integers, so their sums are exact.

#include "Graph.h"
#include "shortest_paths.h"

#include <algorithm>
#include <limits>
#include <optional>

using namespace warpfold;

constexpr int32_t nodes = 500, source = 0;
constexpr float unreached = std::numeric_limits<float>::infinity();

/// Nothing if the source reaches a negative cycle.
static std::optional<std::vector<float>>
distancesOnHost(const Graph<float> &graph) {
  std::vector<float> distances(nodes, unreached);
  distances[source] = 0;
  for (int32_t round = 0; round < nodes; ++round) {
    std::vector<float> before = distances;
    for (auto [from, to, length] : graph.edges)
      distances[to] = std::min(distances[to], distances[from] + length);
    if (distances == before)
      return distances;
  }
  return std::nullopt;
}

static void search(const Device &device, const Entry &shortestPaths,
                   const Graph<float> &graph) {
  Matrix incoming = graph.packIncoming(device);
  Buffer distancesOnDevice(device, nodes * sizeof(float));
  Scalar<int64_t> rounds(device, WF_I64);
  Scalar<uint8_t> hasNegativeCycle(device, WF_I1);
  shortestPaths.call(
      {incoming, wf_i64(source)},
      {wf_vector(WF_F32, distancesOnDevice, nodes), rounds, hasNegativeCycle});

  std::optional<std::vector<float>> distances;
  std::cout << rounds.download() << " rounds: ";
  if (hasNegativeCycle.download()) {
    std::cout << "a negative cycle\n";
  } else {
    distances = distancesOnDevice.download<float>();
    std::cout << nodes - std::ranges::count(*distances, unreached) << " of "
              << nodes << " nodes reached\n";
  }
  require(distances == distancesOnHost(graph),
          "a plain loop gives other distances");
}

static void searchTwoGraphs(const Device &device) {
  Entry shortestPaths =
      Module::loadImage(device, shortest_paths_image).entry("shortest_paths");
  Graph<float> graph = randomGraph<float>(nodes);
  search(device, shortestPaths, graph);

  // To the last node and back now has the length -1.
  graph.edges.insert(graph.edges.begin(), {source, nodes - 1, 1});
  graph.edges.push_back({nodes - 1, source, -2});
  search(device, shortestPaths, graph);
}

int main(int argc, char **argv) {
  return runExample(argc, argv, searchTwoGraphs);
}
