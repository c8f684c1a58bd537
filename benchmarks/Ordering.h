// The order that finite element codes give the nodes of a mesh.

#ifndef WARPFOLD_BENCHMARKS_ORDERING_H
#define WARPFOLD_BENCHMARKS_ORDERING_H

#include <cstdint>
#include <vector>

namespace warpfold::bench {

/// The nodes of an undirected graph in an order that reduces its bandwidth. The
/// search of a component starts at its first node, which should be on its rim.
std::vector<int32_t> reverseCuthillMcKee(const std::vector<int32_t> &offsets,
                                         const std::vector<int32_t> &neighbors);

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_ORDERING_H
