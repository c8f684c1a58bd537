// The warp and block layers: threads fold their states together.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOGPU_BLOCKFOLD_H
#define WARPFOLD_LIB_CONVERSION_WFTOGPU_BLOCKFOLD_H

#include "lib/Conversion/WfToGpu/Folds.h"

namespace warpfold {

/// The threads of a block that fold together: those whose ids differ only by
/// multiples of `spacing` within an aligned run of `span`. Both are powers of
/// two, the same in all threads. The first of a team is its leader.
struct Team {
  Index spacing, span;
};

/// Folds the states of each team's threads within a warp. All 32 lanes take
/// part, and the first of each team in the warp gets the result.
State foldWarp(DeviceFunction &function, Folds &folds, State state,
               const Team &team);

/// The same for the whole warp as one team.
State foldWarp(DeviceFunction &function, Folds &folds, State state);

/// Combines each lane's state with those of the lanes below it, down to one
/// that `restarts`. All 32 lanes take part.
State scanWarp(DeviceFunction &function, Folds &folds, State state,
               Index restarts);

/// Folds the states of each team. All threads of the block take part, and the
/// leaders get the results. Running it twice takes a barrier in between.
State foldBlock(DeviceFunction &function, Folds &folds, State state,
                const Team &team, wf::BlockStage stage);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOGPU_BLOCKFOLD_H
