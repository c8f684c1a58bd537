// Hands an entry's results to the user.

#ifndef WARPFOLD_TOOLS_WARPFOLD_RESULTS_H
#define WARPFOLD_TOOLS_WARPFOLD_RESULTS_H

#include "io/Array.h"

#include <span>
#include <string>

namespace warpfold {

/// Prints one result a line, a tensor as "[[1, 2], [3, 4]]".
void printResults(std::span<const io::Array> results);

/// Saves each result as a .npy file. No file is replaced before all are written
/// in full.
void saveResults(std::span<const io::Array> results,
                 std::span<const std::string> paths);

} // namespace warpfold

#endif // WARPFOLD_TOOLS_WARPFOLD_RESULTS_H
