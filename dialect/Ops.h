// The ops of the `wf` dialect.

#ifndef WARPFOLD_DIALECT_OPS_H
#define WARPFOLD_DIALECT_OPS_H

#include "dialect/Dialect.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace warpfold::wf {

/// Of a tensor in the source.
inline constexpr unsigned maxRank = 4;

/// Of a kernel's domain, which for a convolution has more than any operand.
inline constexpr unsigned maxAxes = 8;

inline constexpr int64_t warpSize = 32;

/// Axes of a kernel's domain.
using Axes = llvm::SmallVector<int32_t, maxRank>;

/// Those of a kernel over a pattern: of a matrix, its rows and its columns.
inline constexpr int32_t groupAxis = 0, memberAxis = 1;
/// The third that it may have, along which several vectors share the pattern.
inline constexpr int32_t vectorAxis = 2;

/// 0, 1, ..., `count` - 1.
Axes firstAxes(size_t count);

/// Those of the first `rank` axes that are not among `axes`.
Axes otherAxes(llvm::ArrayRef<int32_t> axes, size_t rank);

/// Of a kernel's domain: how often something happens.
enum class Level : uint8_t {
  /// Once, at the start.
  Uniform,
  Member,
  /// For each piece of a group that is cut.
  Piece,
  Group,
  /// Once, or once in each block, after the fold over the groups.
  Whole,
};

struct KernelInput {
  mlir::Value value;
  /// What stands for it in the body.
  mlir::BlockArgument argument;
  /// None for an input that is passed whole.
  std::optional<Axes> subscripts;

  bool isGathered() const {
    return !subscripts && mlir::isa<mlir::ShapedType>(value.getType());
  }
};

struct KernelOutput {
  mlir::Value destination;
  mlir::Value yielded;
  Axes subscripts;
  /// Null once bufferized.
  mlir::Value result;
  OutputRole role = OutputRole::Store;
};

/// Whether `type` is a scalar type of the language.
bool isElementType(mlir::Type type);

/// The type of the elements of a tensor, a buffer or a matrix.
mlir::Type getElementType(mlir::Type type);

/// The bytes that an element takes in memory.
unsigned getStorageBytes(mlir::Type elementType);

/// Checks that `region` of `op` combines two states of `types`, whose
/// identities are `identities`.
mlir::LogicalResult verifyCombiner(mlir::Operation *op, mlir::Region &region,
                                   mlir::ArrayAttr identities,
                                   mlir::TypeRange types);

/// Checks the constants that all schedules have.
mlir::LogicalResult
verifyBatch(llvm::function_ref<mlir::InFlightDiagnostic()> emitError,
            unsigned threads, unsigned vector, unsigned unroll);

/// What a state of all folds of `scope` takes in registers.
int64_t getStateBytes(KernelOp kernel, FoldScope scope);

} // namespace warpfold::wf

#define GET_OP_CLASSES
#include "dialect/Ops.h.inc"

#endif // WARPFOLD_DIALECT_OPS_H
