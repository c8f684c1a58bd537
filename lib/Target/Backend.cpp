#include "lib/Target/Backend.h"

#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"

using namespace llvm;

namespace warpfold {

static void registerTargets() {
  [[maybe_unused]] static const bool registered = [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    return !InitializeNativeTarget() && !InitializeNativeTargetAsmPrinter();
  }();
}

static void optimize(Module &module, TargetMachine &machine,
                     OptimizationLevel level) {
  // The schedule has already unrolled and vectorized as far as pays.
  PipelineTuningOptions tuning;
  tuning.LoopUnrolling = tuning.LoopInterleaving = false;
  tuning.LoopVectorization = tuning.SLPVectorization = false;

  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder(&machine, tuning);
  builder.registerLoopAnalyses(loops);
  builder.registerFunctionAnalyses(functions);
  builder.registerCGSCCAnalyses(components);
  builder.registerModuleAnalyses(modules);
  builder.crossRegisterProxies(loops, functions, components, modules);
  builder.buildPerModuleDefaultPipeline(level).run(module, modules);
}

namespace {
struct Target {
  Triple triple;
  StringRef processor, features;
  OptimizationLevel optimization;
  CodeGenOptLevel codeGeneration;
  CodeGenFileType fileType;
};
} // namespace

static Expected<std::string> generate(Module &module, const Target &target) {
  registerTargets();
  std::string error;
  const llvm::Target *backend =
      TargetRegistry::lookupTarget(target.triple, error);
  if (!backend)
    return createStringError(error);
  // Only an explicit fma may be fused, or the devices would round differently.
  TargetOptions options;
  options.AllowFPOpFusion = FPOpFusion::Strict;
  std::unique_ptr<TargetMachine> machine(backend->createTargetMachine(
      target.triple, target.processor, target.features, options, Reloc::PIC_,
      std::nullopt, target.codeGeneration));
  module.setTargetTriple(target.triple);
  module.setDataLayout(machine->createDataLayout());
  optimize(module, *machine, target.optimization);

  SmallString<0> output;
  raw_svector_ostream stream(output);
  legacy::PassManager passes;
  if (machine->addPassesToEmitFile(passes, stream, nullptr, target.fileType))
    return createStringError("LLVM cannot generate code for " +
                             target.triple.str());
  passes.run(module);
  return std::string(output);
}

Expected<std::string> generatePtx(Module &module, StringRef chip,
                                  StringRef features) {
  return generate(module, {Triple("nvptx64-nvidia-cuda"), chip, features,
                           OptimizationLevel::O2, CodeGenOptLevel::Default,
                           CodeGenFileType::AssemblyFile});
}

Expected<std::string> generateHostObject(Module &module) {
  // The CPU device spends its time switching fibers, so quick compiling wins.
  return generate(module, {Triple(sys::getProcessTriple()), "", "",
                           OptimizationLevel::O0, CodeGenOptLevel::None,
                           CodeGenFileType::ObjectFile});
}

} // namespace warpfold
