// The element types of format/ElementTypes.h, as types of MLIR.

#ifndef WARPFOLD_DIALECT_ELEMENTTYPES_H
#define WARPFOLD_DIALECT_ELEMENTTYPES_H

#include "format/ElementTypes.h"

#include "mlir/IR/Types.h"

namespace warpfold::wf {

/// How a scalar of `type` lies in memory, an `index` as an `i64`. Null for a
/// type that the language lacks.
const format::ElementType *findStoredType(mlir::Type type);

/// For messages: "i1, i8, ..., f32 or f64".
std::string listStoredTypes();

} // namespace warpfold::wf

#endif // WARPFOLD_DIALECT_ELEMENTTYPES_H
