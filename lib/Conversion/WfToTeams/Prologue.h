// What a block does before it turns to the domain.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_PROLOGUE_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_PROLOGUE_H

#include "lib/Conversion/WfToTeams/KernelBody.h"

namespace warpfold {

/// Folds the partials of earlier kernels, and computes what is the same at all
/// points. All threads take part. It writes no global memory.
void computeUniformValues(KernelBody &body);

/// Makes the sizes of its limits known too, which may take a gather.
void computeLimits(KernelBody &body);

void storeUniformOutputs(KernelBody &body);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_PROLOGUE_H
