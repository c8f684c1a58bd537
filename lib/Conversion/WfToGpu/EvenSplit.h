// The schedule for groups of any mix of lengths.
//
// The members and the ends of the groups, in order, form one path, of which
// each warp takes an equal share (the merge path of Merrill and Garland, SC
// 2016). A warp completes the groups that end in its share, except the first.
// For that one and for the one that it leaves open it stores partials.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOGPU_EVENSPLIT_H
#define WARPFOLD_LIB_CONVERSION_WFTOGPU_EVENSPLIT_H

#include "lib/Conversion/WfToGpu/KernelBody.h"

namespace warpfold {

void emitEvenSplit(KernelBody &body);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOGPU_EVENSPLIT_H
