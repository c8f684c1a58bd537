#include "ReferenceFold.h"

namespace warpfold::test {

Groups groupAlong(const Shape &shape, const Shape &axes) {
  Shape kept = shape;
  for (int64_t axis : axes)
    kept[axis] = 1;
  Groups groups(countOf(kept));
  for (int64_t position = 0, end = countOf(shape); position < end; ++position) {
    int64_t rest = position, group = 0, stride = 1;
    for (size_t axis = shape.size(); axis-- > 0; rest /= shape[axis]) {
      group += rest % kept[axis] * stride;
      stride *= kept[axis];
    }
    groups[group].push_back(position);
  }
  return groups;
}

Groups groupBetween(const std::vector<int64_t> &offsets) {
  Groups groups;
  for (size_t i = 1; i < offsets.size(); ++i) {
    Group &group = groups.emplace_back(offsets[i] - offsets[i - 1]);
    std::iota(group.begin(), group.end(), offsets[i - 1]);
  }
  return groups;
}

testing::AssertionResult hasBits(const Array &actual, const Array &expected) {
  int64_t count = countOf(actual.shape);
  if (actual.bytes.size() != expected.bytes.size())
    return testing::AssertionFailure()
           << count << " elements, not " << countOf(expected.shape);
  for (int64_t i = 0; i < count; ++i)
    if (actual.getBits(i) != expected.getBits(i))
      return testing::AssertionFailure()
             << (testing::Message()
                 << "element " << i << " of " << count << " is 0x" << std::hex
                 << actual.getBits(i) << ", not 0x" << expected.getBits(i));
  return testing::AssertionSuccess();
}

} // namespace warpfold::test
