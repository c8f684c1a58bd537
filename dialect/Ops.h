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

inline constexpr unsigned maxRank = 3;

/// Axes of a kernel's domain.
using Axes = llvm::SmallVector<int32_t, maxRank>;

/// 0, 1, ..., `count` - 1.
Axes firstAxes(size_t count);

/// Those of the first `rank` axes that are not among `axes`.
Axes otherAxes(llvm::ArrayRef<int32_t> axes, size_t rank);

/// Which members a group has.
enum class Domain : uint8_t { Dense, Ell, Segments, Runs };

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
};

/// The type of the elements of a tensor, a buffer or a matrix.
mlir::Type getElementType(mlir::Type type);

/// The bytes that an element takes in memory.
unsigned getStorageBytes(mlir::Type elementType);

/// Checks that `region` of `op` combines two states of `types`, whose
/// identities are `identities`.
mlir::LogicalResult verifyCombiner(mlir::Operation *op, mlir::Region &region,
                                   mlir::ArrayAttr identities,
                                   mlir::TypeRange types);

} // namespace warpfold::wf

#define GET_OP_CLASSES
#include "dialect/Ops.h.inc"

#endif // WARPFOLD_DIALECT_OPS_H
