// Says why a tensor cannot be made in the buffer of another.

#ifndef WARPFOLD_LIB_SUPPORT_HAZARDS_H
#define WARPFOLD_LIB_SUPPORT_HAZARDS_H

#include "mlir/IR/Operation.h"

namespace warpfold {

/// A tensor that a terminator passes on, and one whose buffer it is to take.
struct Overwrite {
  mlir::OpOperand *made;
  mlir::Value old;
};

/// Those of an entry's results that may be arguments, or of what the body of a
/// rotated loop carries.
llvm::SmallVector<Overwrite> getOverwrites(mlir::Block &block);

/// A read of the old tensor that might see the new.
struct Hazard {
  enum Kind : uint8_t {
    /// By a later launch than the first that writes.
    ReadLater,
    /// By a launch that writes.
    ReadOutOfStep,
  };

  Kind kind;
  mlir::Operation *reader;

  /// A clause about the old tensor.
  llvm::StringRef describe() const;
};

std::optional<Hazard> findHazard(const Overwrite &overwrite);

/// Whether `reader` is done when `writer` starts, or they never both run.
bool staysBefore(mlir::Operation *reader, mlir::Operation *writer);

/// Whether a kernel reads each element of its operand `read` only in the thread
/// that then writes that element of its output `write`, or in those that this
/// one waits for.
bool readsInStep(mlir::OpOperand &read, mlir::OpOperand &write);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_HAZARDS_H
