#include "lib/Pipelines/Pipelines.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Transforms/Passes.h"

using namespace mlir;

namespace warpfold {

void addFusionStage(OpPassManager &passes) {
  passes.addPass(createCheckLimitsPass());
  // Nothing may fold before shapes are checked: (a + b) - b would lose b.
  passes.addPass(createInlinerPass({}, [](OpPassManager &) {}));
  passes.addPass(createSymbolDCEPass());
  passes.addPass(createCheckSourcePass());
  OpPassManager &entry = passes.nest<func::FuncOp>();
  entry.addPass(createNormalizePass());
  entry.addPass(createUnifyShapesPass());
  entry.addPass(createProveIndicesPass());
  entry.addPass(createPinArithmeticPass());
  entry.addPass(createWidenHalvesPass());
  entry.addPass(createHoistInvariantsPass());
  entry.addPass(createFusePass());
  // Counters and tests become kernels here, and join their neighbours.
  entry.addPass(createRotateLoopsPass());
  entry.addPass(createFusePass());
  entry.addPass(createGuardBranchesPass());
}

void addScheduleStage(OpPassManager &passes,
                      const SchedulePassOptions &strategy) {
  OpPassManager &entry = passes.nest<func::FuncOp>();
  entry.addPass(createDeferFoldsPass({strategy.grid}));
  entry.addPass(createResolveHazardsPass());
  entry.addPass(createSchedulePass(strategy));
  entry.addPass(createSplitPhasesPass());
  entry.addPass(createCacheHotColumnsPass());
}

namespace {
/// A pattern gives its new op the places of all ops that it has matched. Along
/// a chain, such as n - 1 - 1 - 1, those lists would add up to a square.
struct KeepFirstPlace final : RewriterBase::Listener {
  void notifyOperationInserted(Operation *op, OpBuilder::InsertPoint) override {
    if (auto places = dyn_cast<FusedLoc>(op->getLoc());
        places && !places.getLocations().empty())
      op->setLoc(places.getLocations().front());
  }
};
} // namespace

/// Leaves out upstream's patterns that skip a rounding or a truncation, and one
/// that makes an empty slice of an empty slice invalid. Each goes by the name
/// that clang or gcc gave its class.
static std::unique_ptr<Pass> createExactCanonicalizerPass() {
  SmallVector<std::string> unsound;
  for (std::string scope : {"(anonymous namespace)::", "{anonymous}::"})
    for (const char *name : {"TruncFSIToFPToSIToFP", "TruncFUIToFPToUIToFP",
                             "IndexCastOfIndexCast", "IndexCastUIOfIndexCastUI",
                             "SubViewOpMemRefCastFolder"})
      unsound.push_back(scope + name);
  static KeepFirstPlace listener;
  return createCanonicalizerPass(
      GreedyRewriteConfig()
          .setListener(&listener)
          .setUseTopDownTraversal()
          .setRegionSimplificationLevel(GreedySimplifyRegionLevel::Normal),
      unsound);
}

void addGpuStage(OpPassManager &passes) {
  OpPassManager &entry = passes.nest<func::FuncOp>();
  entry.addPass(createShieldMathPass());
  entry.addPass(createBufferizePass());
  entry.addPass(createExactCanonicalizerPass());
  entry.addPass(createCSEPass());
  entry.addPass(createPackScratchPass());

  passes.addPass(createConvertWfToGpuPass());
  passes.addNestedPass<gpu::GPUModuleOp>(createCSEPass());

  // Slices become offsets and strides, which a plan can compute.
  OpPassManager &host = passes.nest<func::FuncOp>();
  host.addPass(memref::createExpandStridedMetadataPass());
  host.addPass(createLowerAffinePass());
  host.addPass(createExactCanonicalizerPass());
  host.addPass(createCSEPass());
}

namespace {
/// Those of wf-schedule.
struct StrategyOptions : PassPipelineOptions<StrategyOptions> {
  Option<unsigned> vector{*this, "vector",
                          llvm::cl::desc("Adjacent elements in a load")};
  Option<unsigned> unroll{*this, "unroll",
                          llvm::cl::desc("Loads in flight in a thread")};
  Option<unsigned> threads{*this, "threads",
                           llvm::cl::desc("Threads in a block")};
  Option<std::string> block{*this, "block",
                            llvm::cl::desc("shuffle, tree or tree_shuffle")};
  Option<unsigned> maxBlocks{
      *this, "max_blocks", llvm::cl::desc("The most blocks that share a fold")};
  Option<std::string> grid{*this, "grid",
                           llvm::cl::desc("two_phase or atomic")};

  SchedulePassOptions get() const {
    return {vector, unroll, threads, block, maxBlocks, grid};
  }
};

struct PtxOptions : StrategyOptions {
  Option<std::string> arch{*this, "arch",
                           llvm::cl::desc("The GPU architecture"),
                           llvm::cl::init("sm_80")};
};
} // namespace

llvm::Expected<SchedulePassOptions> parseStrategy(StringRef text) {
  StrategyOptions options;
  std::string problem;
  llvm::raw_string_ostream stream(problem);
  if (failed(options.parseFromString(text, stream)))
    return llvm::createStringError(
        "cannot read the strategy '" + text +
        "'; expected KEY=VALUE for any of vector, unroll, threads, block, "
        "max_blocks and grid, separated by spaces");
  return options.get();
}

static void buildToGpu(OpPassManager &passes, const StrategyOptions &options) {
  addFusionStage(passes);
  addScheduleStage(passes, options.get());
  addGpuStage(passes);
}

static void buildToNvvm(OpPassManager &passes, const PtxOptions &options) {
  buildToGpu(passes, options);
  passes.addPass(createConvertKernelsToNvvmPass({options.arch}));
}

void registerPipelines() {
  registerWarpfoldPasses();
  registerTransformsPasses();
  registerPass([] { return memref::createExpandStridedMetadataPass(); });
  registerPass([] { return createLowerAffinePass(); });

  PassPipelineRegistration<>(
      "wf-to-kernels", "From source to fused wf.kernel ops", addFusionStage);
  PassPipelineRegistration<StrategyOptions>(
      "wf-to-gpu", "From source to the gpu dialect", buildToGpu);
  PassPipelineRegistration<PtxOptions>(
      "wf-to-nvvm", "From source to the nvvm dialect", buildToNvvm);
  PassPipelineRegistration<PtxOptions>(
      "wf-to-ptx", "From source to a gpu.binary that holds PTX",
      [](OpPassManager &passes, const PtxOptions &options) {
        buildToNvvm(passes, options);
        passes.addPass(createEmitPtxPass());
      });
  PassPipelineRegistration<StrategyOptions>(
      "wf-to-cpu",
      "From source to the CPU device's functions in the llvm dialect",
      [](OpPassManager &passes, const StrategyOptions &options) {
        buildToGpu(passes, options);
        passes.addPass(createConvertKernelsToCpuPass());
      });
}

} // namespace warpfold
