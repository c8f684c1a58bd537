// The schedule for `packed` matrices, whose tiles say how many lanes a row has.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOGPU_TILES_H
#define WARPFOLD_LIB_CONVERSION_WFTOGPU_TILES_H

#include "lib/Conversion/WfToGpu/KernelBody.h"

namespace warpfold {

void emitTiles(KernelBody &body);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOGPU_TILES_H
