// The `wf` dialect, with its types and attributes.

#ifndef WARPFOLD_DIALECT_DIALECT_H
#define WARPFOLD_DIALECT_DIALECT_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"

#include "dialect/Dialect.h.inc"
#include "dialect/Enums.h.inc"

namespace warpfold::wf {
class KernelOp;
} // namespace warpfold::wf

#include "dialect/ScheduleInterface.h.inc"

#define GET_ATTRDEF_CLASSES
#include "dialect/Attributes.h.inc"

#define GET_TYPEDEF_CLASSES
#include "dialect/Types.h.inc"

#endif // WARPFOLD_DIALECT_DIALECT_H
