#include "lib/Target/Backend.h"

#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/PassInfo.h"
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

/// The schedule has already unrolled and vectorized, so this only inlines
/// libdevice and tidies up. LLVM's default pipeline would undo the vector
/// loads: it splits them into elements, and then merges the aligned path with
/// the other.
static constexpr StringLiteral gpuPasses =
    "nvvm-reflect,cgscc(inline),globaldce,"
    "function(nvvm-intr-range,sroa,early-cse<memssa>,instcombine<no-verify-"
    "fixpoint>,"
    "simplifycfg,loop-mssa(loop-rotate),early-cse<memssa>,"
    "instcombine<no-verify-fixpoint>,simplifycfg)";

static Error optimize(Module &module, TargetMachine &machine,
                      StringRef pipeline) {
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder(&machine);
  builder.registerLoopAnalyses(loops);
  builder.registerFunctionAnalyses(functions);
  builder.registerCGSCCAnalyses(components);
  builder.registerModuleAnalyses(modules);
  builder.crossRegisterProxies(loops, functions, components, modules);
  ModulePassManager passes;
  if (Error error = builder.parsePassPipeline(passes, pipeline))
    return error;
  passes.run(module, modules);
  return Error::success();
}

namespace {
struct Target {
  Triple triple;
  StringRef processor, features;
  StringRef passes;
  CodeGenOptLevel codeGeneration;
  CodeGenFileType fileType;
};

/// Leaves out what trades registers for instructions. LLVM takes PTX's
/// registers to be free, and would keep a pointer alive for each load of an
/// unrolled loop.
struct CodeGenerationPasses final : legacy::PassManager {
  void add(Pass *pass) override {
    const PassInfo *info = Pass::lookupPassInfo(pass->getPassID());
    if (info && is_contained({"loop-reduce", "early-machinelicm"},
                             info->getPassArgument()))
      delete pass;
    else
      PassManager::add(pass);
  }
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
  if (Error error = optimize(module, *machine, target.passes))
    return error;

  SmallString<0> output;
  raw_svector_ostream stream(output);
  CodeGenerationPasses passes;
  if (machine->addPassesToEmitFile(passes, stream, nullptr, target.fileType))
    return createStringError("LLVM cannot generate code for " +
                             target.triple.str());
  passes.run(module);
  return std::string(output);
}

Expected<std::string> generatePtx(Module &module, StringRef chip,
                                  StringRef features) {
  return generate(module,
                  {Triple("nvptx64-nvidia-cuda"), chip, features, gpuPasses,
                   CodeGenOptLevel::Default, CodeGenFileType::AssemblyFile});
}

Expected<std::string> generateHostObject(Module &module) {
  // The CPU device spends its time switching fibers, so quick compiling wins.
  return generate(module, {Triple(sys::getProcessTriple()), "", "",
                           "function(early-cse,adce)", CodeGenOptLevel::None,
                           CodeGenFileType::ObjectFile});
}

} // namespace warpfold
