// Tells LLVM's loop vectorizer what the code of a task knows.

#ifndef WARPFOLD_LIB_TARGET_VECTORHINTS_H
#define WARPFOLD_LIB_TARGET_VECTORHINTS_H

#include "llvm/Transforms/Scalar/LoopPassManager.h"

namespace warpfold {

/// A loop with independent trips names a group of accesses, and this puts all
/// that it makes into the group. So it needs no test for overlap, which a
/// result in place would fail. All other loops stay scalar.
struct VectorHintsPass : llvm::PassInfoMixin<VectorHintsPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function,
                                     llvm::FunctionAnalysisManager &analyses);
};

/// A call keeps a loop scalar, so this inlines the math library into such
/// loops.
struct InlineMathPass : llvm::PassInfoMixin<InlineMathPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function,
                                     llvm::FunctionAnalysisManager &analyses);
};

/// A vector's load under a mask is slow, most of all where it has no memory. So
/// this takes the tests that all trips share out of such loops.
struct UnswitchVectorLoopsPass : llvm::PassInfoMixin<UnswitchVectorLoopsPass> {
  static llvm::PreservedAnalyses run(llvm::Loop &loop,
                                     llvm::LoopAnalysisManager &analyses,
                                     llvm::LoopStandardAnalysisResults &results,
                                     llvm::LPMUpdater &updater);
};

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_VECTORHINTS_H
