// Compiles a gpu.module that is lowered to NVVM into PTX.

#include "lib/Passes.h"
#include "lib/Target/Backend.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Target/LLVMIR/Export.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/IPO/Internalize.h"

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_EMITPTXPASS
#include "lib/Passes.h.inc"

static std::string getToolkitLibdevice() {
  return llvm::sys::Process::GetEnv("CUDA_HOME").value_or("/usr/local/cuda") +
         "/nvvm/libdevice/libdevice.10.bc";
}

/// Without this, calls into libdevice would stay unresolved, and fail only when
/// the module is loaded.
static LogicalResult linkLibdevice(gpu::GPUModuleOp source,
                                   llvm::Module &module, StringRef path) {
  LLVM::CallOp call;
  source.walk([&](LLVM::CallOp found) { call = call ? call : found; });
  if (!call)
    return success();
  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> libdevice =
      llvm::getLazyIRFileModule(path, problem, module.getContext());
  if (!libdevice)
    return call.emitError("on a GPU this function needs the CUDA toolkit's "
                          "libdevice, which is not at ")
           << path << " (" << problem.getMessage()
           << "); set CUDA_HOME, or pass --libdevice";
  libdevice->setTargetTriple(module.getTargetTriple());
  libdevice->setDataLayout(module.getDataLayout());
  if (llvm::Linker::linkModules(module, std::move(libdevice),
                                llvm::Linker::LinkOnlyNeeded))
    return call.emitError("cannot link ") << path;
  llvm::internalizeModule(module, [](const llvm::GlobalValue &value) {
    auto *function = dyn_cast<llvm::Function>(&value);
    return function &&
           function->getCallingConv() == llvm::CallingConv::PTX_Kernel;
  });
  return success();
}

static LogicalResult emitPtx(gpu::GPUModuleOp source, StringRef libdevice) {
  NVVM::NVVMTargetAttr target;
  if (ArrayAttr targets = source.getTargetsAttr())
    target = dyn_cast<NVVM::NVVMTargetAttr>(targets[0]);
  if (!target)
    return source.emitOpError("has no target; run wf-convert-to-nvvm first");

  llvm::LLVMContext context;
  std::unique_ptr<llvm::Module> module =
      translateModuleToLLVMIR(source, context);
  if (!module || failed(linkLibdevice(source, *module, libdevice)))
    return failure();
  llvm::Expected<std::string> ptx =
      generatePtx(*module, target.getChip(), target.getFeatures());
  if (!ptx)
    return source.emitError(toString(ptx.takeError()));

  OpBuilder builder(source);
  Attribute object = gpu::ObjectAttr::get(
      target, gpu::CompilationTarget::Assembly, builder.getStringAttr(*ptx));
  gpu::BinaryOp::create(builder, source.getLoc(), source.getName(), Attribute(),
                        ArrayRef(object));
  source.erase();
  return success();
}

namespace {
struct EmitPtxPass : impl::EmitPtxPassBase<EmitPtxPass> {
  using Base::Base;

  void runOnOperation() override {
    for (auto module :
         llvm::to_vector(getOperation().getOps<gpu::GPUModuleOp>()))
      if (failed(emitPtx(module, libdevice.empty() ? getToolkitLibdevice()
                                                   : libdevice.getValue())))
        return signalPassFailure();
  }
};
} // namespace
} // namespace warpfold
