// Compiles a gpu.module that is lowered to NVVM into PTX.

#include "lib/Math/Link.h"
#include "lib/Passes.h"
#include "lib/Target/Backend.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Target/LLVMIR/Export.h"

#include <future>

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_EMITPTXPASS
#include "lib/Passes.h.inc"

/// LLVM takes most of a compilation, and takes each piece on a thread. So few
/// kernels are not worth one.
static constexpr size_t leastKernels = 4, mostPieces = 16;

using Piece = OwningOpRef<gpu::GPUModuleOp>;

/// Moves the kernels of `source` into modules that each have all the rest. How
/// many there are must not depend on the machine, or the text would.
static SmallVector<Piece> split(gpu::GPUModuleOp source) {
  auto kernels = llvm::filter_to_vector(
      source.getOps<LLVM::LLVMFuncOp>(), [](LLVM::LLVMFuncOp function) {
        return function->hasAttr(NVVM::NVVMDialect::getKernelFuncAttrName());
      });
  for (Operation *kernel : kernels)
    kernel->remove();
  SmallVector<Piece> pieces(
      std::clamp<size_t>(kernels.size() / leastKernels, 1, mostPieces));
  for (Piece &piece : pieces)
    piece = source.clone();
  for (auto [number, kernel] : llvm::enumerate(kernels))
    pieces[number * pieces.size() / kernels.size()]->getBody()->push_back(
        kernel);
  return pieces;
}

/// The PTX that continues the pieces before the one with that `number`.
static llvm::Expected<std::string> generatePiece(llvm::Module &module,
                                                 size_t number, StringRef chip,
                                                 StringRef features) {
  if (number == 0)
    return generatePtx(module, chip, features);
  if (llvm::Error error = linkMathLibrary(module))
    return error;
  for (llvm::GlobalValue &symbol : module.global_values())
    if (symbol.hasLocalLinkage() || isa<llvm::GlobalVariable>(symbol))
      symbol.setName(symbol.getName() + "$" + Twine(number));
  llvm::Expected<std::string> ptx = generatePtx(module, chip, features);
  if (!ptx)
    return ptx;
  return StringRef(*ptx).split(".address_size 64\n").second.str();
}

static FailureOr<std::string> generate(gpu::GPUModuleOp source,
                                       NVVM::NVVMTargetAttr target) {
  SmallVector<Piece> pieces = split(source);
  std::vector<llvm::LLVMContext> contexts(pieces.size());
  std::vector<std::future<llvm::Expected<std::string>>> texts;
  for (auto [number, piece, context] : llvm::enumerate(pieces, contexts)) {
    std::unique_ptr<llvm::Module> module =
        translateModuleToLLVMIR(*piece, context);
    if (!module)
      return failure();
    // Without a thread to be had, it runs when its text is asked for.
    texts.push_back(
        std::async([number, module = std::move(module), chip = target.getChip(),
                    features = target.getFeatures()] {
          return generatePiece(*module, number, chip, features);
        }));
  }
  std::string ptx;
  for (auto &future : texts) {
    llvm::Expected<std::string> text = future.get();
    if (!text)
      return source.emitError(toString(text.takeError()));
    ptx += *text;
  }
  return ptx;
}

static LogicalResult emitPtx(gpu::GPUModuleOp source) {
  NVVM::NVVMTargetAttr target;
  if (ArrayAttr targets = source.getTargetsAttr())
    target = dyn_cast<NVVM::NVVMTargetAttr>(targets[0]);
  if (!target)
    return source.emitOpError("has no target; run wf-convert-to-nvvm first");
  FailureOr<std::string> ptx = generate(source, target);
  if (failed(ptx))
    return failure();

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
  void runOnOperation() override {
    for (auto module :
         llvm::to_vector(getOperation().getOps<gpu::GPUModuleOp>()))
      if (failed(emitPtx(module)))
        return signalPassFailure();
  }
};
} // namespace
} // namespace warpfold
