#include "lib/Target/VectorHints.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace warpfold {

static void hint(Loop &loop) {
  MDNode *groups = findOptionMDForLoop(&loop, "llvm.loop.parallel_accesses");
  if (!groups)
    return addStringMetadataToLoop(&loop, "llvm.loop.isvectorized", 1);
  for (BasicBlock *block : loop.blocks())
    for (Instruction &access : *block)
      if (isa<LoadInst, StoreInst>(access))
        access.setMetadata(LLVMContext::MD_access_group,
                           cast<MDNode>(groups->getOperand(1)));
}

PreservedAnalyses VectorHintsPass::run(Function &function,
                                       FunctionAnalysisManager &analyses) {
  for (Loop *loop :
       analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder())
    if (loop->isInnermost())
      hint(*loop);
  constexpr uint64_t cacheLine = 64;
  for (Instruction &instruction : function.getEntryBlock())
    if (auto *array = dyn_cast<AllocaInst>(&instruction))
      array->setAlignment(Align(cacheLine));
  return PreservedAnalyses::allInSet<CFGAnalyses>();
}

} // namespace warpfold
