// States as 32-bit words, in which they travel between blocks.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_WORDS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_WORDS_H

#include "lib/Support/Index.h"

namespace warpfold {

/// Two for a value of 64 bits, and one for any other.
Values toWords(mlir::ImplicitLocOpBuilder &b, mlir::ValueRange values);
Values fromWords(mlir::ImplicitLocOpBuilder &b, mlir::ValueRange words,
                 mlir::TypeRange types);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_WORDS_H
