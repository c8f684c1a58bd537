// A wf.kernel under construction, whose operands can still come and go.

#ifndef WARPFOLD_LIB_SUPPORT_KERNELDRAFT_H
#define WARPFOLD_LIB_SUPPORT_KERNELDRAFT_H

#include "dialect/Ops.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/IRMapping.h"

namespace warpfold {

class KernelDraft {
public:
  KernelDraft(mlir::Location loc, mlir::ValueRange extents,
              llvm::ArrayRef<int32_t> memberAxes, mlir::Value pattern = {},
              wf::StrategyAttr strategy = {});
  /// Takes over the body of `kernel`, which build() will replace.
  explicit KernelDraft(wf::KernelOp kernel);

  /// Emits into the body; at its end, unless moved.
  mlir::ImplicitLocOpBuilder body;
  wf::StrategyAttr strategy;
  wf::ScheduleAttr schedule;
  llvm::SmallVector<mlir::Value> geometry;

  mlir::ValueRange getIndices() {
    return getBlock().getArguments().take_front(extents.size());
  }
  wf::Axes getAllAxes() const { return wf::firstAxes(extents.size()); }
  wf::Axes getGroupAxes() const {
    return wf::otherAxes(memberAxes, extents.size());
  }
  mlir::Block &getBlock() { return region.front(); }

  /// The element of `tensor` at the current point.
  mlir::Value read(mlir::Value tensor, llvm::ArrayRef<int32_t> subscripts);
  /// What stands in the body for a scalar or a whole tensor from outside.
  mlir::Value capture(mlir::Value outer);
  /// What stands in the body for another kernel's `input`, where that kernel's
  /// axis `i` is this one's `axisMap[i]`.
  mlir::Value borrow(const wf::KernelInput &input,
                     llvm::ArrayRef<int32_t> axisMap);

  /// Clones `op` into the body, capturing what `mapping` does not cover.
  mlir::Operation *cloneCapturing(mlir::Operation &op,
                                  mlir::IRMapping &mapping);
  /// Clones what the body of `source` computes `value` from, as far as
  /// `mapping` does not cover it. `getInput` supplies the inputs.
  mlir::Value
  cloneSlice(wf::KernelOp source, mlir::Value value, mlir::IRMapping &mapping,
             llvm::function_ref<mlir::Value(const wf::KernelInput &)> getInput);

  /// Clones `fold` of `source` with what its combiner uses. The caller gives it
  /// its values.
  wf::FoldOp cloneFold(wf::KernelOp source, wf::FoldOp fold,
                       mlir::IRMapping &mapping,
                       llvm::ArrayRef<int32_t> axisMap);

  /// Adds an output. If it has a `result`, build() replaces that.
  void addOutput(const wf::KernelOutput &output);
  /// Adds an output into a new tensor, created through `outside`. Its type is
  /// `type`, or has dynamic extents.
  void write(mlir::OpBuilder &outside, mlir::Value value,
             llvm::ArrayRef<int32_t> subscripts,
             mlir::RankedTensorType type = {});
  void removeOutputs(llvm::function_ref<bool(const wf::KernelOutput &)> match);

  /// Has build() erase `kernel` too.
  void supersede(wf::KernelOp kernel) { superseded.push_back(kernel); }
  /// Creates the op, without the inputs that the body does not use.
  wf::KernelOp build(mlir::OpBuilder &builder);

private:
  struct Input {
    mlir::Value value;
    mlir::Attribute subscripts;
    bool operator==(const Input &) const = default;
  };

  mlir::Value addInput(Input input, mlir::Type argumentType);
  mlir::Operation *getYield() { return &getBlock().back(); }

  mlir::Location loc;
  llvm::SmallVector<mlir::Value> extents;
  wf::Axes memberAxes;
  mlir::Value pattern;
  mlir::Region region;
  llvm::SmallVector<Input> inputs;
  /// Their values are the terminator's operands, which follow replacements.
  llvm::SmallVector<wf::KernelOutput> outputs;
  llvm::SmallVector<wf::KernelOp> superseded;
};

/// Erases the ops of `block` that have no effect and no use.
void eraseDeadOps(mlir::Block &block);

/// `axes`, each replaced by its entry of `axisMap`.
wf::Axes mapAxes(llvm::ArrayRef<int32_t> axes, llvm::ArrayRef<int32_t> axisMap);

/// Those of `values` that `axes` name.
llvm::SmallVector<mlir::Value> pick(mlir::ValueRange values,
                                    llvm::ArrayRef<int32_t> axes);

} // namespace warpfold

#endif // WARPFOLD_LIB_SUPPORT_KERNELDRAFT_H
