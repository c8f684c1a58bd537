// Scalars as text, such that what is printed reads back exactly.

#ifndef WARPFOLD_TOOLS_WARPFOLD_NUMBERS_H
#define WARPFOLD_TOOLS_WARPFOLD_NUMBERS_H

#include "io/Array.h"

#include <string>

namespace warpfold {

/// Whether `text` is a number of any type, such as "-3", "1e-8", "inf",
/// "nan" or "1-2j".
bool isNumber(const std::string &text);

/// Throws unless `text` is a number in the range of `type`. Integers are
/// signed, but for `i1`, which is 0 or 1.
io::Array parseNumber(const std::string &text, io::ElementType type);

/// The fewest digits that give the same bits. All NaNs are "nan".
std::string printNumber(const std::byte *element, io::ElementType type);

} // namespace warpfold

#endif // WARPFOLD_TOOLS_WARPFOLD_NUMBERS_H
