// The loops of a task that must let the caller interrupt them.

#ifndef WARPFOLD_LIB_CONVERSION_SOURCELOOPS_H
#define WARPFOLD_LIB_CONVERSION_SOURCELOOPS_H

#include "llvm/ADT/StringRef.h"

namespace warpfold {

/// Marks a loop that the source has written. The others end with their data.
inline constexpr llvm::StringLiteral sourceLoopAttrName = "from_source";

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_SOURCELOOPS_H
