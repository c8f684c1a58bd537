// `warpfold compile`: from a source file to a module, an object or a header.

#ifndef WARPFOLD_TOOLS_WARPFOLD_COMPILE_H
#define WARPFOLD_TOOLS_WARPFOLD_COMPILE_H

#include "lib/Compiler.h"

#include <vector>

namespace warpfold {

enum class Emit : uint8_t { Ptx, Object };

struct CompileRequest {
  std::string file, output;
  /// Empty for none.
  std::string header;
  /// The prefix of the C names; by default the stem of `file`.
  std::string name;
  /// What the linker calls the image; by default its C name.
  std::string symbol;
  std::vector<std::string> architectures;
  Emit emit;
  CompileOptions options;
};

void compile(const CompileRequest &request);

} // namespace warpfold

#endif // WARPFOLD_TOOLS_WARPFOLD_COMPILE_H
