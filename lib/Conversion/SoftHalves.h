// Converts between f32 and the 16-bit floats with integer operations.

#ifndef WARPFOLD_LIB_CONVERSION_SOFTHALVES_H
#define WARPFOLD_LIB_CONVERSION_SOFTHALVES_H

#include "mlir/IR/Operation.h"

namespace warpfold {

/// For every device: hosts flush subnormals, and older GPUs have no
/// instruction.
void expandBF16Conversions(mlir::Operation *module);

/// For hosts, which might otherwise call a library that is not there.
void expandF16Conversions(mlir::Operation *module);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_SOFTHALVES_H
