// The GPU architectures that the compiler knows.

#ifndef WARPFOLD_LIB_TARGET_ARCHITECTURES_H
#define WARPFOLD_LIB_TARGET_ARCHITECTURES_H

#include "llvm/Support/Error.h"

namespace warpfold {

/// Compute capability times ten.
using Architecture = unsigned;
inline constexpr Architecture defaultArchitecture = 80;
/// From this one on, blocks can meet in clusters. The emulator's can too.
inline constexpr Architecture firstWithClusters = 90;

/// Reads "sm_90" as 90.
llvm::Expected<Architecture> parseArchitecture(llvm::StringRef name);
std::string getArchitectureName(Architecture architecture);

/// The newest architecture that the compiler knows and that `gpu` runs.
Architecture bestArchitectureFor(Architecture gpu);

/// The oldest PTX version that will do, as an LLVM feature, so that the oldest
/// driver will too.
std::string getPtxFeature(Architecture architecture, bool hasClusters);

/// The most blocks of so many `threads` to ask an SM to hold.
int32_t getMaxBlocksPerSm(Architecture architecture, int32_t threads);

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_ARCHITECTURES_H
