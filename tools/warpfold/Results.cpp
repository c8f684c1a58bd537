#include "Results.h"

#include "Numbers.h"

#include "io/Npy.h"

namespace warpfold {

/// Prints the next elements of an array, and advances `next` past them.
static void print(llvm::raw_ostream &os, io::ElementType type,
                  std::span<const int64_t> shape, const std::byte *&next) {
  if (shape.empty()) {
    os << printNumber(next, type);
    next += io::sizeOf(type);
    return;
  }
  os << '[';
  for (int64_t index = 0; index < shape.front(); ++index)
    print(os << (index > 0 ? ", " : ""), type, shape.subspan(1), next);
  os << ']';
}

Output asText(std::span<const io::Array> results) {
  return {"-", [results](llvm::raw_ostream &os) {
            for (const io::Array &result : results) {
              const std::byte *next = result.bytes.data();
              print(os, result.type, result.shape, next);
              os << '\n';
            }
          }};
}

Output asNpy(const io::Array &result, const std::string &path) {
  return {path, [&result](llvm::raw_ostream &os) {
            os << io::npyHeader(result);
            os.write(reinterpret_cast<const char *>(result.bytes.data()),
                     result.bytes.size());
          }};
}

} // namespace warpfold
