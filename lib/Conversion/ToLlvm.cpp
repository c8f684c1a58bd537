#include "lib/Conversion/ToLlvm.h"

#include "lib/Conversion/ExactMath.h"
#include "lib/Conversion/SoftHalves.h"
#include "lib/Math/Calls.h"

#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ComplexToLLVM/ComplexToLLVM.h"
#include "mlir/Conversion/ControlFlowToLLVM/ControlFlowToLLVM.h"
#include "mlir/Conversion/MemRefToLLVM/MemRefToLLVM.h"
#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "mlir/Transforms/DialectConversion.h"
#include "llvm/ADT/StringSet.h"

using namespace mlir;

namespace warpfold {

/// Lowering a loop or a branch moves the rest of its block into a new one. From
/// the last to the first, that moves each op once; the conversion driver would
/// move, and record, each op once for every branch before it.
static LogicalResult lowerControlFlow(gpu::GPUModuleOp module) {
  RewritePatternSet patterns(module.getContext());
  populateSCFToControlFlowConversionPatterns(patterns);
  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();

  SmallVector<Operation *> ops;
  module.walk<WalkOrder::PreOrder, ReverseIterator>([&](Operation *op) {
    if (isa<scf::ForOp, scf::IfOp, scf::WhileOp>(op))
      ops.push_back(op);
  });
  PatternRewriter rewriter(module.getContext());
  for (Operation *op : ops)
    if (failed(applicator.matchAndRewrite(op, rewriter)))
      return op->emitOpError("cannot be lowered to branches");
  return success();
}

/// Some of upstream's patterns call malloc, puts or libdevice. A kernel may
/// call by name only what `module` declares already, which is the math library.
static ConversionTarget getTarget(gpu::GPUModuleOp module) {
  llvm::StringSet<> library;
  for (auto function : module.getOps<LLVM::LLVMFuncOp>())
    library.insert(function.getName());
  ConversionTarget target(*module.getContext());
  target.addLegalDialect<LLVM::LLVMDialect, NVVM::NVVMDialect>();
  target.addLegalOp<gpu::GPUModuleOp, UnrealizedConversionCastOp>();
  target.addDynamicallyLegalOp<LLVM::CallOp>([=](LLVM::CallOp call) {
    std::optional<StringRef> callee = call.getCallee();
    return !callee || library.contains(*callee);
  });
  return target;
}

LogicalResult convertToLlvm(gpu::GPUModuleOp module,
                            LLVMTypeConverter &converter,
                            RewritePatternSet patterns) {
  arith::populateArithToLLVMConversionPatterns(converter, patterns);
  populateComplexToLLVMConversionPatterns(converter, patterns);
  cf::populateControlFlowToLLVMConversionPatterns(converter, patterns);
  populateFinalizeMemRefToLLVMConversionPatterns(converter, patterns);
  populateVectorToLLVMConversionPatterns(converter, patterns);
  ub::populateUBToLLVMConversionPatterns(converter, patterns);

  // By default an i64 is aligned to 4 bytes, and a GPU loads it in halves.
  module->setAttr(LLVM::LLVMDialect::getDataLayoutAttrName(),
                  StringAttr::get(module.getContext(), "e-i64:64"));
  expandBF16Conversions(module);
  callMathLibrary(module);
  if (failed(lowerExactMath(module)) || failed(lowerControlFlow(module)) ||
      failed(
          applyFullConversion(module, getTarget(module), std::move(patterns))))
    return failure();

  SmallVector<UnrealizedConversionCastOp> casts;
  module.walk([&](UnrealizedConversionCastOp cast) { casts.push_back(cast); });
  reconcileUnrealizedCasts(casts);
  // Upstream orders each atomic against all memory of the system. A fold needs
  // none of that.
  module.walk([](LLVM::AtomicRMWOp atomic) {
    atomic.setOrdering(LLVM::AtomicOrdering::monotonic);
  });
  return success();
}

} // namespace warpfold
