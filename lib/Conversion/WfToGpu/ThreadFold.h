// The thread layer: a thread folds its share of the members of its groups.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOGPU_THREADFOLD_H
#define WARPFOLD_LIB_CONVERSION_WFTOGPU_THREADFOLD_H

#include "lib/Conversion/WfToGpu/Stage.h"

namespace warpfold {

/// Which members of a group are a thread's. The members are cut into tiles, of
/// one batch for each lane; the blocks that share the group take tiles in turn.
struct Share {
  Index lane, lanes;
  Index part, parts;
};

/// Runs `members` over the thread's share of each point of `groups`, and
/// returns their states. Threads do not meet.
State foldShare(KernelBody &body, Stage &members, Chunking &groupChunking,
                const Chunk &groups, const Share &share);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOGPU_THREADFOLD_H
