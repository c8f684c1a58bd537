// Some folds of a kernel, seen as a single fold over the tuple of their values.
//
// Schedules fill the tree of the one order up with *neutral* states, which
// change no bit of what they are combined with. Where a fold's identity is not
// that exact, its state has a flag, and a state without terms is passed over.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_FOLDS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_FOLDS_H

#include "lib/Conversion/WfToTeams/KernelBody.h"

namespace warpfold {

/// The values and flags of the folds. Several states may lie end to end, as for
/// a thread that owns several groups.
using State = Values;

/// `terms` after a fault among them: their floats are NaN.
Values spoilFloats(mlir::ImplicitLocOpBuilder &builder, mlir::ValueRange terms);

class Folds {
public:
  Folds(KernelBody &body, llvm::ArrayRef<wf::FoldOp> ops);

  KernelBody &body;

  bool empty() const { return folds.empty(); }
  size_t getStateSize() const { return stateSize; }
  /// Whether all groupings and orders give the same bits.
  bool isOrderFree() const;
  bool isCommutative() const;

  /// The values of the body that are folded, and what they give.
  mlir::ValueRange getOperands() const { return operands; }
  Values getResults() const;

  /// The state of a single member, with a term for each operand.
  State lift(mlir::ValueRange terms) const;
  /// The terms that lift to `state`, which is not neutral.
  Values lower(mlir::ValueRange state) const;
  State getNeutral(size_t copies = 1) const;
  State spoil(mlir::ValueRange state) const;

  /// Combines `left` and `right` state by state.
  State combine(mlir::ValueRange left, mlir::ValueRange right);
  /// Folds `states`, which are adjacent subtrees of one size.
  State combineAll(llvm::SmallVector<State> states);
  /// The same as far as they `exist`: the first does, and none after one that
  /// does not. The others may hold anything.
  State combinePrefix(llvm::SmallVector<State> states,
                      llvm::function_ref<Index(size_t)> exist);
  /// The same for states that lie end to end.
  State combineCopies(mlir::ValueRange states);

  /// The results of the folds, from the `state` of all their terms. A fold that
  /// leaves partials is completed by another kernel.
  Values complete(mlir::ValueRange state);
  /// Makes those the folds' results at each of `points`, which have a state
  /// each.
  void bind(llvm::MutableArrayRef<Point> points, mlir::ValueRange states);

private:
  struct Fold {
    /// Mutable since the accessors of an op are not const.
    mutable wf::FoldOp op;
    /// Where its values lie in a state. Its flag follows them.
    size_t first, size;
    bool hasFlag;
  };

  Values getIdentity(const Fold &fold) const;
  Values applyCombiner(const Fold &fold, mlir::ValueRange left,
                       mlir::ValueRange right);

  llvm::SmallVector<Fold> folds;
  Values operands;
  size_t stateSize = 0;
  /// Knows what the combiners use from outside.
  Point surroundings;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_FOLDS_H
