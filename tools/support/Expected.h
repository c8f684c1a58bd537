// The commands fail by exception, as the runtime and the readers do. These
// bring LLVM's errors into line.

#ifndef WARPFOLD_TOOLS_SUPPORT_EXPECTED_H
#define WARPFOLD_TOOLS_SUPPORT_EXPECTED_H

#include "io/Error.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace warpfold {

template <typename T>
T valueOrThrow(llvm::Expected<T> expected) {
  if (!expected)
    throw io::Error(llvm::toString(expected.takeError()));
  return std::move(*expected);
}

inline std::unique_ptr<llvm::MemoryBuffer>
readOrThrow(const std::string &file) {
  auto contents = llvm::MemoryBuffer::getFileOrSTDIN(file);
  if (!contents)
    throw io::Error(file, ": ", contents.getError().message());
  return std::move(*contents);
}

} // namespace warpfold

#endif // WARPFOLD_TOOLS_SUPPORT_EXPECTED_H
