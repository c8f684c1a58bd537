#include "lib/Target/VectorHints.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Scalar/SimpleLoopUnswitch.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace warpfold {

static MDNode *findAccessGroups(const Loop &loop) {
  return findOptionMDForLoop(&loop, "llvm.loop.parallel_accesses");
}

/// Whether `loop` is innermost, and has independent trips.
static bool isForVectors(const Loop &loop) {
  return loop.isInnermost() && findAccessGroups(loop);
}

static void hint(Loop &loop) {
  MDNode *groups = findAccessGroups(loop);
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

static bool mayInline(const CallBase *call) {
  const Function *callee = call->getCalledFunction();
  return callee && !callee->isDeclaration() && !call->isNoInline();
}

PreservedAnalyses InlineMathPass::run(Function &function,
                                      FunctionAnalysisManager &analyses) {
  // Each takes some milliseconds to compile.
  constexpr size_t mostCalls = 24;
  SmallVector<CallBase *> pending;
  for (Loop *loop :
       analyses.getResult<LoopAnalysis>(function).getLoopsInPreorder()) {
    if (!isForVectors(*loop))
      continue;
    SmallVector<CallBase *> calls;
    for (BasicBlock *block : loop->blocks())
      for (Instruction &instruction : *block)
        if (isa<CallBase>(instruction) && !isa<IntrinsicInst>(instruction))
          calls.push_back(cast<CallBase>(&instruction));
    if (pending.size() + calls.size() <= mostCalls && all_of(calls, mayInline))
      pending.append(calls);
  }
  while (!pending.empty()) {
    InlineFunctionInfo inlined;
    InlineFunction(*pending.pop_back_val(), inlined);
    copy_if(inlined.InlinedCallSites, std::back_inserter(pending), mayInline);
  }
  return PreservedAnalyses::none();
}

PreservedAnalyses
UnswitchVectorLoopsPass::run(Loop &loop, LoopAnalysisManager &analyses,
                             LoopStandardAnalysisResults &results,
                             LPMUpdater &updater) {
  if (!isForVectors(loop))
    return PreservedAnalyses::all();
  return SimpleLoopUnswitchPass(/*NonTrivial=*/true)
      .run(loop, analyses, results, updater);
}

} // namespace warpfold
