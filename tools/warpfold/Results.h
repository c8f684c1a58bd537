// The forms in which an entry's results reach the user.

#ifndef WARPFOLD_TOOLS_WARPFOLD_RESULTS_H
#define WARPFOLD_TOOLS_WARPFOLD_RESULTS_H

#include "io/Array.h"
#include "tools/support/Outputs.h"

#include <span>
#include <string>

namespace warpfold {

// Both refer to their argument.

/// For the standard output: one result a line, a tensor as "[[1, 2], [3, 4]]".
Output asText(std::span<const io::Array> results);
Output asNpy(const io::Array &result, const std::string &path);

} // namespace warpfold

#endif // WARPFOLD_TOOLS_WARPFOLD_RESULTS_H
