// How much a thread takes on at once.

#ifndef WARPFOLD_LIB_TRANSFORMS_SCHEDULE_TUNING_H
#define WARPFOLD_LIB_TRANSFORMS_SCHEDULE_TUNING_H

#include "dialect/Ops.h"

namespace warpfold {

/// The constants of a schedule.
struct Tuning {
  unsigned threads, vector, unroll;
  unsigned registers = 0;
  wf::BlockStage block = wf::BlockStage::Shuffle;
};

/// How many blocks share a fold whose parts are powers of two. Beyond `few`,
/// their runs grow as far as `shortRun`, and again only beyond `many`: the
/// fewer there are, the more it costs that the last ones run alone.
struct BlockCounts {
  int64_t few, many;
  int64_t shortRun = 4;
};

/// The registers of a thread that let an SM hold all the threads that it can,
/// and half of them.
inline constexpr unsigned fullOccupancy = 32, halfOccupancy = 64;

/// The loads that a thread keeps in flight, over all its inputs.
inline constexpr unsigned loadsInFlight = 8;

wf::StrategyAttr getNoWishes(mlir::MLIRContext *context);

/// For blocks of `threads` that read members where they lie in tensors.
Tuning tuneStreams(wf::KernelOp kernel, unsigned threads);

/// `tuning`, with no more copies of the body than compile quickly, and with
/// whatever the user `wishes`.
Tuning adjust(Tuning tuning, wf::KernelOp kernel, wf::StrategyAttr wishes);

/// The same for a batch that must be a subtree.
Tuning adjustToSubtree(Tuning tuning, wf::KernelOp kernel,
                       wf::StrategyAttr wishes);

/// The states of which a thread has room for several in shared memory.
unsigned getMaxStates(wf::KernelOp kernel);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_SCHEDULE_TUNING_H
