#include "lib/Conversion/ExactMath.h"

#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace warpfold {

namespace {
template <typename OpT>
struct ToIntrinsic : ConvertOpToLLVMPattern<OpT> {
  ToIntrinsic(const LLVMTypeConverter &converter, StringRef name)
      : ConvertOpToLLVMPattern<OpT>(converter), name(name) {}

  LogicalResult
  matchAndRewrite(OpT op, typename OpT::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    rewriter.replaceOpWithNewOp<LLVM::CallIntrinsicOp>(
        op, op.getType(), rewriter.getStringAttr(name), adaptor.getOperands());
    return success();
  }

  StringRef name;
};
} // namespace

/// Whether `op` is no arithmetic on floats, or has one right result.
static bool isExact(Operation *op) {
  using namespace LLVM;
  return !isa<FastmathFlagsInterface>(op) ||
         isa<FAddOp, FSubOp, FMulOp, FDivOp, FMAOp, SqrtOp, FNegOp, FAbsOp,
             CopySignOp, FCeilOp, FFloorOp, FTruncOp, RoundOp, RoundEvenOp,
             FCmpOp, MaximumOp, MinimumOp, SelectOp, CallOp, CallIntrinsicOp>(
             op);
}

LogicalResult lowerExactMath(Operation *module) {
  MLIRContext *context = module->getContext();
  LLVMTypeConverter converter(context);
  RewritePatternSet patterns(context);
  // convert-gpu-to-nvvm would call NVIDIA's library, even for a square root.
  populateMathToLLVMConversionPatterns(converter, patterns);
  // llvm.maxnum leaves the sign of a zero to the target, and fptosi the result
  // out of range.
  patterns.add<ToIntrinsic<arith::MaxNumFOp>>(converter, "llvm.maximumnum");
  patterns.add<ToIntrinsic<arith::MinNumFOp>>(converter, "llvm.minimumnum");
  patterns.add<ToIntrinsic<arith::FPToSIOp>>(converter, "llvm.fptosi.sat");
  patterns.add<ToIntrinsic<arith::FPToUIOp>>(converter, "llvm.fptoui.sat");

  ConversionTarget target(*context);
  // Upstream's patterns would also make llvm.exp and its kin, which a code
  // generator turns into calls to whatever C library there is.
  target.addDynamicallyLegalDialect<LLVM::LLVMDialect>(isExact);
  target.addIllegalDialect<math::MathDialect>();
  target.addIllegalOp<arith::MaxNumFOp, arith::MinNumFOp, arith::FPToSIOp,
                      arith::FPToUIOp, arith::RemFOp>();
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  // An op that is refused must not be folded by the C library instead.
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  return applyPartialConversion(module, target, std::move(patterns), config);
}

} // namespace warpfold
