#include "lib/Math/Calls.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/FunctionCallUtils.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

namespace warpfold {

bool isLibraryFunction(Operation *op) {
  using namespace math;
  return isa<AcosOp, AcoshOp, AsinOp, AsinhOp, AtanOp, Atan2Op, AtanhOp, CbrtOp,
             CosOp, CoshOp, ErfOp, ErfcOp, ExpOp, Exp2Op, ExpM1Op, LogOp,
             Log10Op, Log1pOp, Log2Op, PowFOp, SinOp, SinhOp, TanOp, TanhOp,
             arith::RemFOp>(op);
}

void callMathLibrary(Operation *module) {
  SymbolTableCollection symbols;
  module->walk([&](Operation *op) {
    if (!isLibraryFunction(op))
      return;
    Type type = op->getResult(0).getType();
    // No kernel has a dot in its name, nor does LLVM take this for C's.
    std::string name =
        op->getName().getStringRef().str() + (type.isF32() ? ".f32" : ".f64");
    IRRewriter rewriter(op);
    FailureOr<LLVM::LLVMFuncOp> callee = LLVM::lookupOrCreateFn(
        rewriter, module, name, llvm::to_vector(op->getOperandTypes()), type,
        /*isVarArg=*/false, /*isReserved=*/false, &symbols);
    rewriter.replaceOpWithNewOp<LLVM::CallOp>(op, callee.value(),
                                              op->getOperands());
  });
}

} // namespace warpfold
