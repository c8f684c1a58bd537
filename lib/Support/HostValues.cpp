#include "lib/Support/HostValues.h"

#include "dialect/Ops.h"
#include "dialect/SourceInterface.h"
#include "lib/Support/Launches.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace warpfold {

static bool isInteger(Type type) { return type.isIntOrIndex(); }

bool isDivision(Operation *op) {
  return isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp,
             arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(op);
}

bool isHostArithmetic(Operation *op) {
  if (isa<tensor::DimOp, memref::DimOp, wf::DimOp>(op))
    return true;
  return (isa<arith::ArithDialect>(op->getDialect()) ||
          isa<math::CountLeadingZerosOp>(op)) &&
         !isa<arith::BitcastOp>(op) && op->getNumResults() == 1 &&
         isInteger(op->getResult(0).getType()) &&
         llvm::all_of(op->getOperandTypes(), isInteger);
}

static bool isHostOp(Operation *op) {
  return isHostArithmetic(op) ||
         isa<wf::RequireOp, wf::FieldOp, wf::TransposeOp, arith::ConstantOp>(
             op);
}

void hoistHostOpsOutOf(Operation *control) {
  for (Block *block : getLaunchBlocks(control))
    for (Operation &op : llvm::make_early_inc_range(*block))
      if ((isHostOp(&op) || isa<tensor::ExtractSliceOp, tensor::CastOp>(op)) &&
          !(isa<wf::RequireOp>(op) && isa<scf::IfOp>(block->getParentOp())) &&
          llvm::none_of(op.getOperands(), [&](Value operand) {
            return control->isAncestor(operand.getParentBlock()->getParentOp());
          }))
        op.moveBefore(control);
}

Operation *hoistHostOps(Block &entry) {
  for (Operation &op : entry)
    hoistHostOpsOutOf(&op);

  Operation *firstDeviceOp = nullptr;
  for (Operation &op : llvm::make_early_inc_range(entry)) {
    bool isHost = isHostOp(&op);
    if (isHost && firstDeviceOp)
      op.moveBefore(firstDeviceOp);
    else if (!isHost && !firstDeviceOp)
      firstDeviceOp = &op;
  }
  return firstDeviceOp;
}

static auto getIntegerOperands(Operation *op) {
  return llvm::make_filter_range(op->getOperands(), [](Value operand) {
    return isInteger(operand.getType());
  });
}

static SmallVector<Value> getCheckedOperands(Operation *op) {
  auto source = dyn_cast<wf::SourceOpInterface>(op);
  return source ? source.getHostOperands() : SmallVector<Value>();
}

MutableArrayRef<OpOperand> getSizesThatMayBeOnDevice(Operation *op) {
  return TypeSwitch<Operation *, MutableArrayRef<OpOperand>>(op)
      .Case<tensor::ExtractSliceOp, tensor::InsertSliceOp>(
          [](auto slice) { return slice.getSizesMutable(); })
      .Case<tensor::EmptyOp, tensor::SplatOp>(
          [](auto fresh) { return fresh.getDynamicSizesMutable(); })
      .Case([](tensor::GenerateOp fresh) {
        return fresh.getDynamicExtentsMutable();
      })
      .Default(MutableArrayRef<OpOperand>());
}

SmallVector<Value> getMinimumOperands(Value value) {
  SetVector<Value> found;
  found.insert(value);
  for (size_t i = 0; i < found.size(); ++i)
    if (Operation *op = found[i].getDefiningOp();
        isa_and_present<arith::MinSIOp>(op))
      found.insert_range(op->getOperands());
  return SmallVector<Value>(found.getArrayRef().drop_front());
}

static bool mayBeOnDevice(Operation *op, Value operand) {
  if (auto slice = dyn_cast<OffsetSizeAndStrideOpInterface>(op))
    return !llvm::is_contained(slice.getStrides(), operand);
  return !getSizesThatMayBeOnDevice(op).empty();
}

static LogicalResult refuseDeviceValue(Operation *op, Value operand) {
  InFlightDiagnostic error = op->emitOpError(
      "is checked before the call, so it may depend only on extents and "
      "integer arguments, through integer arith ops");
  error.attachNote(operand.getLoc())
      << (operand.getDefiningOp<scf::IfOp>()
              ? "a branch runs on the device; choose with arith.select"
              : "this comes from the device");
  if (isa<tensor::ExtractSliceOp, tensor::InsertSliceOp>(op))
    error.attachNote() << "offsets and sizes may, but not strides";
  return error;
}

/// Adds to `known` the results of those `ops` that the host could compute from
/// it, and that `admits`.
static void addComputable(DenseSet<Value> &known, ArrayRef<Operation *> ops,
                          function_ref<bool(Operation *)> admits) {
  for (Operation *op : ops)
    if (isHostArithmetic(op) && admits(op) &&
        llvm::all_of(getIntegerOperands(op),
                     [&](Value operand) { return known.contains(operand); }))
      known.insert(op->getResult(0));
}

/// Adds `value` to `needed`, with all that it is computed from.
static void addWithSources(DenseSet<Value> &needed, Value value) {
  for (SmallVector<Value> pending{value}; !pending.empty();) {
    value = pending.pop_back_val();
    if (needed.insert(value).second && value.getDefiningOp())
      llvm::append_range(pending, getIntegerOperands(value.getDefiningOp()));
  }
}

FailureOr<DenseSet<Operation *>> findHostOps(func::FuncOp entry) {
  SmallVector<Operation *> ops;
  entry.getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    ops.push_back(op);
    return controlsLaunches(op) ? WalkResult::advance() : WalkResult::skip();
  });
  DenseSet<Value> computable(llvm::from_range, entry.getArguments()), needed;
  addComputable(computable, ops, [](Operation *) { return true; });

  for (Operation *op : ops) {
    for (Value operand : getCheckedOperands(op)) {
      if (computable.contains(operand))
        addWithSources(needed, operand);
      else if (!mayBeOnDevice(op, operand))
        return refuseDeviceValue(op, operand);
    }
    for (OpOperand &size : getSizesThatMayBeOnDevice(op))
      for (Value bound : getMinimumOperands(size.get()))
        if (computable.contains(bound))
          addWithSources(needed, bound);
    // The host checks these where it can, and else the device does.
    if (isa<cf::AssertOp>(op) ||
        (isa<tensor::ExtractOp>(op) && op->getParentOp() == entry))
      for (Value operand : getIntegerOperands(op))
        if (computable.contains(operand))
          addWithSources(needed, operand);
  }

  // Any further argument would have to come by value, and a divisor of 0 would
  // refuse the call.
  DenseSet<Value> atHand = needed;
  addComputable(atHand, ops, [](Operation *op) {
    return !isDivision(op) || matchPattern(op->getOperand(1), m_NonZero());
  });
  for (Operation *op : ops)
    if (auto branch = dyn_cast<scf::IfOp>(op);
        branch && controlsLaunches(op) &&
        atHand.contains(branch.getCondition()))
      addWithSources(needed, branch.getCondition());

  DenseSet<Operation *> hostOps;
  for (Value value : needed)
    if (Operation *op = value.getDefiningOp())
      hostOps.insert(op);
  return hostOps;
}

} // namespace warpfold
