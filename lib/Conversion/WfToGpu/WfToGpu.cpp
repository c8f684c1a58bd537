// Turns each wf.kernel into a gpu.func, and leaves its launch in its place.

#include "lib/Conversion/WfToGpu/DeviceControl.h"
#include "lib/Conversion/WfToGpu/EvenSplit.h"
#include "lib/Conversion/WfToGpu/GridFold.h"
#include "lib/Conversion/WfToGpu/Prologue.h"
#include "lib/Conversion/WfToGpu/Runs.h"
#include "lib/Conversion/WfToGpu/Tiles.h"
#include "lib/Passes.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Names.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
#define GEN_PASS_DEF_CONVERTWFTOGPUPASS
#include "lib/Passes.h.inc"

static void emitDomain(KernelBody &body) {
  switch (body.kernel.getDomain()) {
  case Domain::Dense:
  case Domain::Rows:
    return emitLanesPerGroup(body);
  case Domain::Segments:
    return emitEvenSplit(body);
  case Domain::Tiles:
    return emitTiles(body);
  case Domain::Runs:
    return emitRunFolds(body);
  }
}

/// In a spare turn, partials are whatever lies in their slot. A combiner that
/// gathers or loops might fault or hang on that.
static bool toleratesJunkPartials(KernelOp kernel) {
  return llvm::none_of(kernel.getFolds(FoldScope::Partials), [](FoldOp fold) {
    return fold
        .walk([](Operation *op) {
          return isa<tensor::ExtractOp, LoopLikeOpInterface>(op)
                     ? WalkResult::interrupt()
                     : WalkResult::advance();
        })
        .wasInterrupted();
  });
}

static LogicalResult convert(KernelOp kernel, SymbolTable &module,
                             StringRef name, FaultMessages &messages,
                             const FaultFlag &flag) {
  if (!kernel.isScheduled() || kernel.getNumResults() > 0)
    return kernel.emitOpError("must be scheduled and bufferized first");
  DeviceFunction function(kernel, module, name);
  FaultLog faults(kernel, function, messages, flag);
  emitIfTaken(function, kernel, [&] {
    // Most prologues need not wait to learn whether their turn is a spare one.
    Index hasWork = isRunning(function, kernel);
    KernelBody body(kernel, function, faults);
    bool startsEarly = toleratesJunkPartials(kernel);
    if (startsEarly)
      computeUniformValues(body);
    emitIf(hasWork, [&] {
      if (!startsEarly)
        computeUniformValues(body);
      storeUniformOutputs(body);
      emitDomain(body);
      faults.flush();
    });
  });
  return function.launch();
}

namespace {
struct ConvertWfToGpuPass : impl::ConvertWfToGpuPassBase<ConvertWfToGpuPass> {
  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    registry.insert<LLVM::LLVMDialect>();
  }

  void runOnOperation() override {
    ModuleOp program = getOperation();
    OpBuilder builder(&getContext());
    program->setAttr(gpu::GPUDialect::getContainerModuleAttrName(),
                     builder.getUnitAttr());
    auto module =
        gpu::GPUModuleOp::create(builder, program.getLoc(), "kernels");
    SymbolTable(program).insert(module);
    SymbolTable functions(module);

    for (auto entry : program.getOps<func::FuncOp>()) {
      if (failed(convertLoops(entry)))
        return signalPassFailure();
      FaultMessages messages;
      FaultFlag flag(entry, functions);
      for (auto [number, kernel] : llvm::enumerate(getKernels(entry)))
        if (failed(convert(kernel, functions, getKernelName(entry, number),
                           messages, flag)))
          return signalPassFailure();
      flattenBranches(entry);
      if (!messages.empty())
        entry->setAttr(WfDialect::faultsAttrName,
                       builder.getArrayAttr(llvm::to_vector(messages.keys())));
    }
  }
};
} // namespace
} // namespace warpfold
