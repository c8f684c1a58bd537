// Short code for taking every fourth element of a vector.

#ifndef WARPFOLD_LIB_TARGET_TRANSPOSES_H
#define WARPFOLD_LIB_TARGET_TRANSPOSES_H

#include "llvm/IR/PassManager.h"

namespace warpfold {

/// A fold of 32-bit terms does that to all that it loads, and LLVM shuffles
/// each part across the whole vector. This transposes blocks of four by four
/// instead, with the quick shuffles that stay within 128 bits.
struct TransposesPass : llvm::PassInfoMixin<TransposesPass> {
  static llvm::PreservedAnalyses run(llvm::Function &function,
                                     llvm::FunctionAnalysisManager &analyses);
};

} // namespace warpfold

#endif // WARPFOLD_LIB_TARGET_TRANSPOSES_H
