// A tile of terms in shared memory. The lanes of a warp store it interleaved,
// and each folds adjacent terms from any place on.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_STAGEDTERMS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_STAGEDTERMS_H

#include "lib/Conversion/WfToTeams/Folds.h"

namespace warpfold {

/// Folds `count` terms from `first` on, or those that are `remaining`: at least
/// one. So many `together` are in adjacent slots from any place on, and are
/// loaded at once.
State foldSlots(Folds &folds, const Slots &slots, Index first, int64_t count,
                Index remaining, int64_t together,
                llvm::function_ref<Index(Index)> findSlot);

/// The terms lie in rows of 32. Each row also repeats the start of the next, so
/// that a lane's loads are a constant apart. Its odd length keeps lanes that
/// are a power of two apart in different banks.
class StagedTerms {
public:
  explicit StagedTerms(Folds &folds);

  /// So many terms before the tile are still there, at negative places.
  int64_t getKept() const { return kept; }
  /// Takes the lane's batch of the next tile.
  void advance(llvm::ArrayRef<Values> terms);
  /// Folds a batch from `first` on, or as much of it as is `remaining`: at
  /// least one term.
  State fold(Index first, Index remaining);

private:
  Index getOwnSlot(int64_t i, int64_t origin);
  void store(llvm::ArrayRef<Values> terms, int64_t origin);

  Folds &folds;
  int64_t width, batch, kept, slotsPerWarp;
  Slots slots;
  Index firstSlot;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_STAGEDTERMS_H
