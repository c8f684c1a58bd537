// The work that a kernel does at one level of its domain: for each member, for
// each group, or once.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOGPU_STAGE_H
#define WARPFOLD_LIB_CONVERSION_WFTOGPU_STAGE_H

#include "lib/Conversion/WfToGpu/Chunks.h"
#include "lib/Conversion/WfToGpu/Folds.h"

namespace warpfold {

enum class Level : uint8_t {
  /// Once, at the start.
  Uniform,
  Member,
  /// For each part of a group that is left to a kernel over runs.
  Run,
  Group,
  /// Once, or once in each block, after the fold over the groups.
  Whole,
};

/// The outputs of `kernel` that have an element for each point of `level`.
llvm::SmallVector<wf::KernelOutput> getOutputs(wf::KernelOp kernel,
                                               Level level);

/// What each point of a level stores and contributes to folds.
class Stage {
public:
  Stage(KernelBody &body, Level level);

  Folds folds;

  bool empty() const { return folds.empty() && outputs.empty(); }
  /// The values of the body that each point computes.
  mlir::ValueRange getValues() const { return values; }

  /// Computes and stores the valid points of `chunks`, and returns `state` with
  /// them folded in: all into one state, or each point of a chunk into its own.
  State run(Chunking &chunking, llvm::MutableArrayRef<Chunk> chunks,
            const State &state);

  /// The same for one point.
  State run(const Point &point, const State &state);

private:
  State runWhereValid(Point &point, mlir::ValueRange state);

  KernelBody &body;
  llvm::SmallVector<wf::KernelOutput> outputs;
  Values values;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOGPU_STAGE_H
