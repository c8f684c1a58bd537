// The cluster layer: what blocks do together.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_CLUSTERS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_CLUSTERS_H

#include "lib/Conversion/WfToTeams/Folds.h"

namespace warpfold {

/// Folds the states of so many `blocks`, for all their threads. Each thread
/// brings that of its block.
State foldCluster(Folds &folds, const State &own, Index blocks);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_CLUSTERS_H
