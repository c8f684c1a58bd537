// A breadth-first search that takes each node's neighbors by rising degree.

#include "Ordering.h"

#include <algorithm>
#include <utility>

namespace warpfold::bench {

std::vector<int32_t>
reverseCuthillMcKee(const std::vector<int32_t> &offsets,
                    const std::vector<int32_t> &neighbors) {
  std::vector<int32_t> order;
  std::vector<bool> isReached(offsets.size() - 1);
  auto reach = [&](int32_t node) {
    if (!isReached[node])
      order.push_back(node);
    isReached[node] = true;
  };
  auto byDegree = [&](int32_t node) {
    return std::pair(offsets[node + 1] - offsets[node], node);
  };

  size_t next = 0;
  for (int32_t root = 0; root < std::ssize(isReached); ++root)
    for (reach(root); next < order.size(); ++next) {
      int32_t node = order[next];
      int64_t known = std::ssize(order);
      for (int32_t edge = offsets[node]; edge < offsets[node + 1]; ++edge)
        reach(neighbors[edge]);
      std::ranges::sort(order.begin() + known, order.end(), {}, byDegree);
    }
  std::ranges::reverse(order);
  return order;
}

} // namespace warpfold::bench
