// The work that a kernel does at one level of its domain: for each member, for
// each group, or once.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_STAGE_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_STAGE_H

#include "lib/Conversion/WfToTeams/Chunks.h"
#include "lib/Conversion/WfToTeams/Folds.h"

namespace warpfold {

/// What each of some points stores and contributes to folds.
class Stage {
public:
  Stage(KernelBody &body, wf::Level level);
  Stage(KernelBody &body, llvm::ArrayRef<wf::FoldOp> folded,
        llvm::ArrayRef<wf::KernelOutput> stored);

  Folds folds;

  bool empty() const { return folds.empty() && outputs.empty(); }
  /// The values of the body that each point computes.
  mlir::ValueRange getValues() const { return values; }

  /// Computes and stores the valid points of `chunks`. Returns for each chunk
  /// the states of its points, end to end, which are neutral for the others.
  llvm::SmallVector<State> run(Chunking &chunking,
                               llvm::MutableArrayRef<Chunk> chunks);
  /// The same for one point.
  State run(const Point &point);

  /// Loads what the chunks need and runs them. Returns a state for each.
  llvm::SmallVector<State> foldEach(Chunking &chunking,
                                    llvm::MutableArrayRef<Chunk> chunks);
  /// Loads and folds chunks of one point, of which none is valid after one that
  /// is not. There must be no outputs.
  State foldPrefix(Chunking &chunking, llvm::MutableArrayRef<Chunk> chunks);

private:
  State compute(Point &point);

  KernelBody &body;
  llvm::SmallVector<wf::KernelOutput> outputs;
  Values values;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_STAGE_H
