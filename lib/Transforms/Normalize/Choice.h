// A loop that keeps its greatest or least term, with what goes with it, is how
// other front ends write argmax:
//
//   best, at = x > best ? (x, i) : (best, at)
//
// They differ in what ties and NaNs do, and few such steps are associative as
// they stand. So a step is tried on each way in which two terms can compare,
// and then folded to exactly what the loop gives.

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_CHOICE_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_CHOICE_H

#include "lib/Support/Index.h"

namespace warpfold {

struct Choice {
  /// What a term does whose key is NaN.
  enum class NaN : uint8_t {
    /// It is greater than any number, or less.
    Ranks,
    IsSkipped,
    /// It makes the key NaN, and then nothing changes any more.
    Stops,
    /// It is taken, and so is the next term.
    Restarts,
  };

  /// The accumulators that take part. The first, the *key*, decides.
  llvm::SmallVector<unsigned> numbers;
  /// For each of those: itself, the term that it may take, and its next value.
  Values olds, terms, nexts;
  NaN nan = NaN::Ranks;
  /// Whether all this holds only if the key does not start as NaN.
  bool needsNumberAtFirst = false;
};

/// The choice that accumulator `key` decides, if it does, in a block that takes
/// `accumulators` to `nexts`.
std::optional<Choice> findChoice(mlir::ValueRange accumulators,
                                 mlir::ValueRange nexts, unsigned key);

/// What the loop makes of `inits`, given `terms` for each member of a kernel.
Values foldChoice(mlir::ImplicitLocOpBuilder &builder, const Choice &choice,
                  mlir::ValueRange inits, mlir::ValueRange terms);

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_CHOICE_H
