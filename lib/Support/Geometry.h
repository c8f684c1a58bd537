// What scheduling and code generation both know about a GPU.

#ifndef WARPFOLD_LIB_SUPPORT_GEOMETRY_H
#define WARPFOLD_LIB_SUPPORT_GEOMETRY_H

#include "dialect/Ops.h"

namespace warpfold {

using wf::warpSize;

/// What every supported GPU grants a block.
inline constexpr int64_t maxSharedBytes = 64 << 10;

/// The widest load of a thread.
inline constexpr unsigned vectorBytes = 16;

/// A thread has room for the pending subtrees of 2^24 turns, so no schedule
/// gives it more.
inline constexpr unsigned maxTurnBits = 24;

/// A warp of an even split counts in 32 bits, and may take twice its quota.
inline constexpr int64_t maxQuota = int64_t{1} << 29;

/// Lanes that lie across several vectors take a row alone only if the count of
/// its members has so many bits.
inline constexpr unsigned loneBits = 12;

/// Each block of a sort sums the counts of so few runs for itself.
inline constexpr int64_t fewRuns = 64;

/// A group that is cut is listed as its number, and as where its pieces begin
/// and end.
inline constexpr int64_t wordsPerCut = 3;

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_GEOMETRY_H
