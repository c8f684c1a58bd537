// Turns the words of a command line into the sizes of an entry's arguments.

#ifndef WARPFOLD_TOOLS_WARPFOLD_SIZES_H
#define WARPFOLD_TOOLS_WARPFOLD_SIZES_H

#include "lib/Compiler.h"

namespace warpfold {

/// Reads `words` for the first arguments of the one entry that `options` leave.
/// Each is what `run` takes, a shape such as "4096x512", or "_" for unknown.
std::vector<ArgumentSize> readSizes(SourceText source,
                                    const CompileOptions &options,
                                    std::span<const std::string> words);

} // namespace warpfold

#endif // WARPFOLD_TOOLS_WARPFOLD_SIZES_H
