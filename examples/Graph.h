// Directed graphs as edge lists, and their matrices.

#ifndef WARPFOLD_EXAMPLES_GRAPH_H
#define WARPFOLD_EXAMPLES_GRAPH_H

#include "Host.h"

#include <random>

template <typename T>
struct Graph {
  struct Edge {
    int32_t from, to;
    T weight;
  };

  /// Row i of the matrix has the weights of the edges that end at node i. Edges
  /// are listed by where they start, so the packer transposes them.
  warpfold::Matrix packIncoming(const warpfold::Device &device) const {
    HostCsr<T> outgoing;
    auto edge = edges.begin();
    for (int32_t node = 0; node < nodes; ++node) {
      for (; edge != edges.end() && edge->from == node; ++edge)
        outgoing.add(edge->to, edge->weight);
      outgoing.endRow();
    }
    wf_pack_options options{};
    options.transpose = 1;
    return outgoing.pack(device, options);
  }

  int32_t nodes;
  /// In the order of `from`.
  std::vector<Edge> edges;
};

/// The same in every run. A node has 0 to 7 edges, which favour the first nodes
/// and have whole weights from 1 to 9.
template <typename T>
Graph<T> randomGraph(int32_t nodes, unsigned seed = 1) {
  std::minstd_rand engine(seed);
  auto below = [&](int32_t end) {
    return static_cast<int32_t>(engine() % end);
  };
  Graph<T> graph{nodes, {}};
  for (int32_t from = 0; from < nodes; ++from)
    for (int32_t left = below(8); left > 0; --left)
      graph.edges.push_back(
          {from, below(1 + below(nodes)), static_cast<T>(1 + below(9))});
  return graph;
}

#endif // WARPFOLD_EXAMPLES_GRAPH_H
