// Turns each wf.kernel into a gpu.func, and leaves its launch in its place.

#include "lib/Conversion/WfToGpu/EvenSplit.h"
#include "lib/Conversion/WfToGpu/GridFold.h"
#include "lib/Conversion/WfToGpu/Runs.h"
#include "lib/Conversion/WfToGpu/Tiles.h"
#include "lib/Passes.h"
#include "lib/Support/Names.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
#define GEN_PASS_DEF_CONVERTWFTOGPUPASS
#include "lib/Passes.h.inc"

static LogicalResult convert(KernelOp kernel, SymbolTable &module,
                             StringRef name) {
  if (!kernel.isScheduled() || kernel.getNumResults() > 0)
    return kernel.emitOpError("must be scheduled and bufferized first");
  DeviceFunction function(kernel, module, name);
  KernelBody body(kernel, function);
  switch (kernel.getDomain()) {
  case Domain::Dense:
  case Domain::Rows:
    emitLanesPerGroup(body);
    break;
  case Domain::Segments:
    emitEvenSplit(body);
    break;
  case Domain::Tiles:
    emitTiles(body);
    break;
  case Domain::Runs:
    emitRunFolds(body);
    break;
  }
  return function.launch();
}

namespace {
struct ConvertWfToGpuPass : impl::ConvertWfToGpuPassBase<ConvertWfToGpuPass> {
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
      SmallVector<KernelOp> kernels;
      entry.walk([&](KernelOp kernel) { kernels.push_back(kernel); });
      for (auto [number, kernel] : llvm::enumerate(kernels))
        if (failed(convert(kernel, functions, getKernelName(entry, number))))
          return signalPassFailure();
    }
  }
};
} // namespace
} // namespace warpfold
