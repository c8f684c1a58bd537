// Values as the 32-bit words that threads and blocks can send each other.

#ifndef WARPFOLD_LIB_CONVERSION_WORDS_H
#define WARPFOLD_LIB_CONVERSION_WORDS_H

#include "lib/Support/Index.h"

namespace warpfold {

/// One or two for each real value, the low word first.
Values toWords(mlir::ImplicitLocOpBuilder &builder, mlir::ValueRange values);
Values fromWords(mlir::ImplicitLocOpBuilder &builder, mlir::ValueRange words,
                 mlir::TypeRange types);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WORDS_H
