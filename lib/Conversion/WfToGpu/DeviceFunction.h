// A gpu.func under construction. Whatever it uses of the host becomes a
// parameter, and an operand of its launch.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOGPU_DEVICEFUNCTION_H
#define WARPFOLD_LIB_CONVERSION_WFTOGPU_DEVICEFUNCTION_H

#include "dialect/Ops.h"
#include "lib/Conversion/WfToGpu/Buffer.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

namespace warpfold {

class DeviceFunction {
public:
  DeviceFunction(wf::KernelOp kernel, mlir::SymbolTable &module,
                 llvm::StringRef name);

  mlir::ImplicitLocOpBuilder builder;
  /// Emits before the launch.
  mlir::ImplicitLocOpBuilder host;
  const int64_t threads;

  Index index(int64_t constant) { return {builder, constant}; }
  Index getThreadId() { return {builder, threadId}; }
  Index getBlockId() { return {builder, blockId}; }

  /// The warp's number in the grid.
  Index getGlobalWarp();
  /// A constant `i32`.
  Index word(int64_t constant) { return index(constant).narrow(); }

  /// Rank-0 memrefs are parameters of one pointer.
  mlir::Value addParameter(mlir::Value hostValue);
  /// An integer that the host knows.
  Index capture(mlir::Value hostValue);
  /// A scalar from the host, or one that the caller may keep on the device.
  mlir::Value captureScalar(mlir::Value scalar);
  const Buffer &captureBuffer(mlir::Value memref);
  Index captureRows(mlir::Value matrix);
  Index captureField(mlir::Value matrix, llvm::StringRef name);
  Buffer captureField(mlir::Value matrix, llvm::StringRef name,
                      mlir::Type elementType, Index length);
  /// The results of wf.fault_record.
  std::pair<Index, Index> captureFaultRecord();

  /// `length` elements of shared memory that nothing else uses.
  Buffer allocateShared(mlir::Type elementType, int64_t length);

  /// Left alone, ptxas may serialize loads to stay within 32 registers.
  void allowRegisters(int64_t registers);

  /// Completes the function, and launches it in place of the kernel.
  mlir::LogicalResult launch();

private:
  wf::KernelOp kernel;
  mlir::gpu::GPUFuncOp function;
  /// Emits what must be visible in the whole function.
  mlir::ImplicitLocOpBuilder prologue;
  mlir::Value threadId, blockId;
  wf::FaultRecordOp faultRecord;
  Values launchOperands;
  llvm::DenseMap<mlir::Value, mlir::Value> captured;
  llvm::DenseMap<mlir::Value, std::unique_ptr<Buffer>> buffers;
  int64_t sharedBytes = 0;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOGPU_DEVICEFUNCTION_H
