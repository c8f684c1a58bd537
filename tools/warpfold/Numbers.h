// Scalars as text, such that what is printed reads back exactly. A scalar's
// bits lie in the low bytes of a uint64_t.

#ifndef WARPFOLD_TOOLS_WARPFOLD_NUMBERS_H
#define WARPFOLD_TOOLS_WARPFOLD_NUMBERS_H

#include "io/ElementType.h"

#include <string>

namespace warpfold {

/// Whether `text` is a number of any type, such as "-3", "1e-8", "inf" or
/// "nan".
bool isNumber(const std::string &text);

/// Throws unless `text` is a number in the range of `type`. Integers are
/// signed, but for `i1`, which is 0 or 1.
uint64_t parseNumber(const std::string &text, io::ElementType type);

/// The fewest digits that give the same bits. All NaNs are "nan".
std::string printNumber(uint64_t bits, io::ElementType type);

} // namespace warpfold

#endif // WARPFOLD_TOOLS_WARPFOLD_NUMBERS_H
