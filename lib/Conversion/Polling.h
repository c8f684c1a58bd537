// The loops of a task that must let the caller interrupt them.

#ifndef WARPFOLD_LIB_CONVERSION_POLLING_H
#define WARPFOLD_LIB_CONVERSION_POLLING_H

#include "mlir/IR/Builders.h"

namespace warpfold {

inline constexpr llvm::StringLiteral pollPeriodAttrName = "poll_period";

/// Has `loop` call the runtime once in so many `trips`. A call costs as much as
/// a few terms of a sum.
inline void pollEvery(int32_t trips, mlir::Operation *loop) {
  loop->setAttr(pollPeriodAttrName,
                mlir::Builder(loop->getContext()).getI32IntegerAttr(trips));
}

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_POLLING_H
