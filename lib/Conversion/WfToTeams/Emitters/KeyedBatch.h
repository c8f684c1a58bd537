// The members that a thread of a sort or of a tally takes at once.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_KEYEDBATCH_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_KEYEDBATCH_H

#include "lib/Conversion/WfToTeams/KernelBody.h"

namespace warpfold {

/// Its key is -1 if it is dropped.
struct KeyedMember {
  Index key;
  Values values;
};

/// A warp takes adjacent members, and its lanes interleave. Of `count` members
/// from `base` on, which are not 0, it takes those from `first` on. Those two
/// are `i32`s. `key` and `values` are of the body.
llvm::SmallVector<KeyedMember, 0> loadKeyedBatch(KernelBody &body, Index base,
                                                 Index count, Index first,
                                                 mlir::Value key,
                                                 mlir::ValueRange values = {});

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_KEYEDBATCH_H
