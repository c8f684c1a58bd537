// How each value in a kernel's body relates to the axes of the domain.

#ifndef WARPFOLD_DIALECT_VARIANCE_H
#define WARPFOLD_DIALECT_VARIANCE_H

#include "dialect/Ops.h"

namespace warpfold::wf {

/// Bit `i` stands for axis `i`.
using AxisSet = unsigned;

AxisSet toAxisSet(llvm::ArrayRef<int32_t> axes);

/// The values that `op` or its regions use and that are defined outside it.
llvm::SmallVector<mlir::Value> getUsedValues(mlir::Operation *op);

/// The ops of a kernel's body that `values` are computed by, in order. The
/// search stops at the values for which `isKnown` holds.
llvm::SmallVector<mlir::Operation *>
getBodySlice(mlir::ValueRange values,
             llvm::function_ref<bool(mlir::Value)> isKnown = nullptr);

/// Whether a kernel's body computes `value` from `source`.
bool dependsOn(mlir::Value value, mlir::Value source);

/// Whether `output` is a scalar that needs none of its kernel's domain, so that
/// one thread stores it at the start.
bool isUniformOutput(const KernelOutput &output);

/// Whether `kernel` may use a fold over its members for each member again: it
/// is dense, and its last axis is of members.
bool allowsSweeps(KernelOp kernel);

/// The sweep over the members in which `fold` takes its terms: 0 if these need
/// no fold over members, else one more than the latest that they need.
unsigned getSweep(FoldOp fold);

/// How often `kernel` passes over the members of a group, for its folds and its
/// outputs. Softmax has three sweeps: the maximum, the sum and the quotients.
unsigned countSweeps(KernelOp kernel);

class Variance {
public:
  struct Info {
    /// The axes along which the value changes.
    AxisSet varying = 0;
    /// The axes that must be folded before the value is known.
    AxisSet folded = 0;
    /// The sweeps over the members that must end before the value is known.
    unsigned sweeps = 0;
  };

  explicit Variance(KernelOp kernel);

  /// For values that the body's own block defines.
  Info of(mlir::ValueRange values) const;

private:
  llvm::DenseMap<mlir::Value, Info> infos;
};

} // namespace warpfold::wf

#endif // WARPFOLD_DIALECT_VARIANCE_H
