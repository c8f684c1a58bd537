#include "lib/Target/Backend.h"

#include "lib/Math/Link.h"
#include "lib/Target/Transposes.h"
#include "lib/Target/VectorHints.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/Transforms/Scalar.h"

using namespace llvm;

namespace warpfold {

void registerTargets() {
  [[maybe_unused]] static const bool registered = [] {
    LLVMInitializeNVPTXTargetInfo();
    LLVMInitializeNVPTXTarget();
    LLVMInitializeNVPTXTargetMC();
    LLVMInitializeNVPTXAsmPrinter();
    return !InitializeNativeTarget() && !InitializeNativeTargetAsmPrinter();
  }();
}

/// The schedule has already unrolled and vectorized, so this only inlines short
/// math functions and tidies up. LLVM's default pipeline would undo the vector
/// loads: it splits them into elements, and then merges the aligned path with
/// the other.
static constexpr StringLiteral gpuPasses =
    "always-inline,globaldce,"
    "function(nvvm-intr-range,sroa,early-cse<memssa>,instcombine<no-verify-"
    "fixpoint>,"
    "simplifycfg,loop-mssa(loop-rotate),early-cse<memssa>,"
    "instcombine<no-verify-fixpoint>,simplifycfg)";

/// Only what readies the loops of a task for the vectorizer, and tidies up
/// behind it: the default pipeline would take several times as long.
static constexpr StringLiteral taskPasses =
    "always-inline,function(wf-inline-math),globaldce,"
    "function(lower-expect,early-cse,instcombine<no-verify-fixpoint>,sroa,"
    "early-cse<memssa>,instcombine<no-verify-fixpoint>,"
    "simplifycfg,loop-mssa(loop-rotate,licm,wf-unswitch),"
    "simplifycfg,"
    "instcombine<no-verify-fixpoint>,wf-vector-hints,"
    "loop-vectorize<interleave-forced-only>,early-cse,"
    "instcombine<no-verify-fixpoint>,simplifycfg,wf-transposes)";

/// Rotating loops takes time that is quadratic in the blocks of a function, as
/// do some passes of the code generator.
static bool isLong(const Function &function) {
  constexpr unsigned manyBlocks = 4096;
  return hasNItemsOrMore(function, manyBlocks);
}

/// To analyze a loop, LLVM looks at the exit of each unrotated one before it,
/// which takes worse than cubic time.
static bool hasManyUnrotatedLoops(Function &function) {
  constexpr int64_t manyLoops = 128;
  DominatorTree dominators(function);
  LoopInfo loops(dominators);
  return count_if(loops.getLoopsInPreorder(), [](const Loop *loop) {
           return !loop->isRotatedForm();
         }) >= manyLoops;
}

/// The search for loads that could be joined looks at each pair in a block.
static bool hasManyLoads(const BasicBlock &block) {
  constexpr int64_t manyLoads = 2048;
  return count_if(block, IsaPred<LoadInst>) > manyLoads;
}

/// Has the code generator do only what it must for such functions. The driver
/// optimizes them still.
static void spareHugeFunctions(Module &module) {
  for (Function &function : module)
    if (!function.isDeclaration() &&
        (isLong(function) || hasManyUnrotatedLoops(function) ||
         any_of(function, hasManyLoads))) {
      function.addFnAttr(Attribute::NoInline);
      function.addFnAttr(Attribute::OptimizeNone);
    }
}

static Error optimize(Module &module, TargetMachine &machine,
                      StringRef pipeline) {
  PassInstrumentationCallbacks callbacks;
  callbacks.registerShouldRunOptionalPassCallback([](StringRef, Any unit) {
    if (const auto *function = any_cast<const Function *>(&unit))
      return !(*function)->hasOptNone();
    const auto *loop = any_cast<const Loop *>(&unit);
    if (!loop)
      return true;
    const Function &function = *(*loop)->getHeader()->getParent();
    return !function.hasOptNone() && !isLong(function);
  });
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder(&machine, {}, std::nullopt, &callbacks);
  builder.registerLoopAnalyses(loops);
  builder.registerFunctionAnalyses(functions);
  builder.registerCGSCCAnalyses(components);
  builder.registerModuleAnalyses(modules);
  builder.crossRegisterProxies(loops, functions, components, modules);
  builder.registerPipelineParsingCallback(
      [](StringRef name, FunctionPassManager &passes, auto) {
        if (name == "wf-vector-hints")
          passes.addPass(VectorHintsPass());
        else if (name == "wf-inline-math")
          passes.addPass(InlineMathPass());
        else if (name == "wf-transposes")
          passes.addPass(TransposesPass());
        else
          return false;
        return true;
      });
  builder.registerPipelineParsingCallback(
      [](StringRef name, LoopPassManager &passes, auto) {
        if (name == "wf-unswitch")
          passes.addPass(UnswitchVectorLoopsPass());
        return name == "wf-unswitch";
      });
  ModulePassManager passes;
  if (Error error = builder.parsePassPipeline(passes, pipeline))
    return error;
  passes.run(module, modules);
  spareHugeFunctions(module);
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

/// LLVM's code generator, without the passes that do harm here.
class CodeGenerationPasses final : public legacy::PassManager {
public:
  CodeGenerationPasses(const Module &module, const Triple &triple) {
    // It would move a prologue, whose stack probes overwrite r11, to where that
    // register is in use.
    omitted.push_back(&ShrinkWrapID);
    // These trade registers for instructions, since LLVM takes PTX's registers
    // to be free. With strength reduction, which keeps a pointer for each load
    // of an unrolled loop, a kernel of fused.mlir took 74 registers on sm_90
    // instead of 58; with hoisting, one of blas.mlir took 40 instead of 32. The
    // first also analyzes even the loops of a function that it spares.
    if (triple.isNVPTX() ||
        any_of(module, std::mem_fn(&Function::hasOptNone))) {
      // LLVM exports no ID for this one.
      std::unique_ptr<Pass> reduction(createLoopStrengthReducePass());
      omitted.append({reduction->getPassID(), &EarlyMachineLICMID});
    }
  }

  void add(Pass *pass) override {
    if (is_contained(omitted, pass->getPassID()))
      delete pass;
    else
      PassManager::add(pass);
  }

private:
  SmallVector<AnalysisID> omitted;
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
  if (Error error = linkMathLibrary(module))
    return error;
  if (Error error = optimize(module, *machine, target.passes))
    return error;

  SmallString<0> output;
  raw_svector_ostream stream(output);
  CodeGenerationPasses passes(module, target.triple);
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

/// A thread of the CPU device has a stack of 1 MiB, in every release of the
/// runtime. The rest is for what a kernel calls, and for signal handlers.
static constexpr uint64_t maxFrameBytes = 896 << 10;

namespace {
/// Hears from the code generator of the first frame that is too large.
struct FrameWatcher final : DiagnosticHandler {
  explicit FrameWatcher(std::string &problem) : problem(problem) {}

  bool handleDiagnostics(const DiagnosticInfo &info) override {
    const auto *frame = dyn_cast<DiagnosticInfoStackSize>(&info);
    if (frame && problem.empty())
      problem = formatv("kernel '{0}' needs {1} bytes of stack on the CPU "
                        "device, but a thread has {2}; shorten its regions, "
                        "a combiner first",
                        frame->getFunction().getName(), frame->getStackSize(),
                        maxFrameBytes);
    return frame != nullptr;
  }

  std::string &problem;
};
} // namespace

static Expected<std::string> generateHostObject(Module &module,
                                                StringRef features,
                                                StringRef passes,
                                                CodeGenOptLevel level) {
  for (Function &function : module)
    function.addFnAttr("warn-stack-size", std::to_string(maxFrameBytes));
  std::string problem;
  module.getContext().setDiagnosticHandler(
      std::make_unique<FrameWatcher>(problem));
  Expected<std::string> object =
      generate(module, {Triple(sys::getProcessTriple()), "", features, passes,
                        level, CodeGenFileType::ObjectFile});
  module.getContext().setDiagnosticHandler(
      std::make_unique<DiagnosticHandler>());
  if (object && !problem.empty())
    return createStringError(problem);
  return object;
}

Expected<std::string> generateEmulatedObject(Module &module) {
  // The emulator spends its time switching fibers, so quick compiling wins.
  return generateHostObject(module, "", "function(early-cse,adce)",
                            CodeGenOptLevel::None);
}

static std::string getFeatures(format::CpuVectors vectors) {
  std::string features(format::cpuFeatures[static_cast<size_t>(vectors)]);
  // Many processors gather and scatter more slowly than they load and store.
  return features.empty() ? features
                          : features + ",+prefer-no-gather,+prefer-no-scatter";
}

void useVectors(Function &function, format::CpuVectors vectors) {
  function.addFnAttr("target-features", getFeatures(vectors));
  // A frame may be larger than the guard page of its caller's stack.
  function.addFnAttr("probe-stack", "inline-asm");
}

Expected<std::string> generateTaskObject(Module &module,
                                         format::CpuVectors vectors) {
  // These passes are slower on such functions than those for a GPU.
  spareHugeFunctions(module);
  return generateHostObject(module, getFeatures(vectors), taskPasses,
                            CodeGenOptLevel::Less);
}

} // namespace warpfold
