// Compiles a gpu.module that is lowered to NVVM into PTX.

#include "lib/Math/Link.h"
#include "lib/Passes.h"
#include "lib/Target/Backend.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Target/LLVMIR/Export.h"

#include <thread>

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

/// Not by std::async, whose thread-local state would keep Python from loading
/// this after other C++ extensions.
static void runSideBySide(size_t count, function_ref<void(size_t)> run) {
  std::vector<std::jthread> threads;
  for (size_t number = 1; number < count; ++number)
    try {
      threads.emplace_back(run, number);
    } catch (const std::system_error &) {
      run(number);
    }
  run(0);
}

static FailureOr<std::string> generate(gpu::GPUModuleOp source,
                                       NVVM::NVVMTargetAttr target) {
  SmallVector<Piece> pieces = split(source);
  std::vector<llvm::LLVMContext> contexts(pieces.size());
  std::vector<std::unique_ptr<llvm::Module>> modules;
  for (auto [piece, context] : llvm::zip(pieces, contexts))
    if (!modules.emplace_back(translateModuleToLLVMIR(*piece, context)))
      return failure();
  std::vector<std::optional<llvm::Expected<std::string>>> texts(pieces.size());
  runSideBySide(pieces.size(), [&](size_t number) {
    texts[number] = generatePiece(*modules[number], number, target.getChip(),
                                  target.getFeatures());
  });
  std::string ptx;
  for (auto &text : texts) {
    if (!*text)
      return source.emitError(toString(text->takeError()));
    ptx += **text;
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
