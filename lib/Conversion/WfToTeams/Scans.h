// The scans of a kernel, seen as a single scan over the tuple of their values.
//
// In the one order, a prefix is its last term with each subtree to the left of
// that put before it, from the least to the greatest: one for each bit of its
// position. Each layer does so for its own bits.
//
//   prefix 13 = [0..7] + ([8..11] + ([12] + 13))

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_SCANS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_SCANS_H

#include "lib/Conversion/WfToTeams/Stage.h"

namespace warpfold {

/// An aligned run of members. Its total may be the states of several groups,
/// end to end, and then so is each of its prefixes.
struct Run {
  State total;
  Values prefixes;
};

/// What lies to the right reaches no prefix, so no state needs to be neutral
/// but that from which an exclusive prefix starts. Only such scans keep flags.
class Scans {
public:
  explicit Scans(KernelBody &body);

  KernelBody &body;
  const bool isExclusive;

  bool isOrderFree() const { return terms.folds.isOrderFree(); }
  bool isCommutative() const { return terms.folds.isCommutative(); }
  State getNeutral(size_t copies = 1) const;

  /// Between `states` that are not neutral, and their bare values.
  Values lower(mlir::ValueRange states) const;
  Values lift(mlir::ValueRange values) const;

  /// Loads and computes the states of `chunks`, all end to end.
  Values computeTerms(Chunking &chunking, llvm::MutableArrayRef<Chunk> chunks);
  State computeTerm(const Point &point);
  /// Makes `prefix` the result of the scans at `point`.
  void bind(Point &point, mlir::ValueRange prefix);

  /// Puts `left` before each of the like states that lie in `right`.
  Values prepend(mlir::ValueRange left, mlir::ValueRange right);
  /// Joins a power of two of `runs`. Where only so many in a row are `together`
  /// in a group, the total means nothing.
  Run join(llvm::ArrayRef<Run> runs, std::optional<Index> together = {});

  /// Whether other parts may come before a task's own.
  bool hasCarries() const { return !!carry; }
  /// Those bits of `part` for each of which a carry comes before it.
  Index getCarryBits(Index part);
  State loadCarry(const Point &group, Index part, Index bit);

private:
  Values dropFlags(mlir::ValueRange states) const;
  State addFlags(mlir::ValueRange state) const;

  Stage terms;
  wf::CarryOp carry;
};

/// As forEachBit, for `bits` that may be 0.
Values forAnyBits(Index bits, mlir::ValueRange state,
                  llvm::function_ref<Values(Index, Values)> emitBody);

/// What a thread keeps of the equal runs that it has scanned one after the
/// other: a subtree for each bit of their count, or if any order will do, one
/// total.
class EarlierRuns {
public:
  /// For up to 2^`bits` runs, whose totals have so many `copies`.
  EarlierRuns(Scans &scans, unsigned bits, size_t copies = 1);

  /// `state = visit(subtree, state)` for each that comes before the run with
  /// that `number`, from the least on.
  Values forEach(Index number, mlir::ValueRange state,
                 llvm::function_ref<Values(const State &, Values)> visit);
  void add(Index number, const State &total);

private:
  Scans &scans;
  Slots slots;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_SCANS_H
