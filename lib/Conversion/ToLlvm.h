// The part of the lowering to the `llvm` dialect that both devices share.

#ifndef WARPFOLD_LIB_CONVERSION_TOLLVM_H
#define WARPFOLD_LIB_CONVERSION_TOLLVM_H

#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace warpfold {

/// Lowers all of `module` with upstream's patterns, and the device's `patterns`
/// for the rest.
mlir::LogicalResult convertToLlvm(mlir::gpu::GPUModuleOp module,
                                  mlir::LLVMTypeConverter &converter,
                                  mlir::RewritePatternSet patterns);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_TOLLVM_H
