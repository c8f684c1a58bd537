// Lets each kernel start while its predecessor still runs.

#ifndef WARPFOLD_LIB_CONVERSION_DEPENDENTLAUNCH_H
#define WARPFOLD_LIB_CONVERSION_DEPENDENTLAUNCH_H

#include "lib/Target/Architectures.h"

#include "mlir/IR/BuiltinOps.h"

namespace warpfold {

/// Where the `architecture` can. Elsewhere it drops the prefetches that were to
/// use that time.
void overlapLaunches(mlir::ModuleOp program, Architecture architecture);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_DEPENDENTLAUNCH_H
