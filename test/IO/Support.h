// What the tests of the file formats share.

#ifndef WARPFOLD_TEST_IO_SUPPORT_H
#define WARPFOLD_TEST_IO_SUPPORT_H

#include "io/Array.h"
#include "io/Error.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <span>

namespace warpfold::io {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <typename Element>
std::vector<Element> elementsOf(const Array &array) {
  std::vector<Element> elements(array.bytes.size() / sizeof(Element));
  std::ranges::copy(array.bytes,
                    std::as_writable_bytes(std::span(elements)).begin());
  return elements;
}

/// The message with which `action` is refused.
std::string refusalOf(auto action) {
  try {
    action();
  } catch (const Error &error) {
    return error.what();
  }
  return "accepted";
}

} // namespace warpfold::io

#endif // WARPFOLD_TEST_IO_SUPPORT_H
