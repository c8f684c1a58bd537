#include "lib/Support/HostValues.h"

#include "dialect/Ops.h"
#include "lib/Support/Launches.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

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
         isa<wf::RequireOp, wf::FieldOp, arith::ConstantOp>(op);
}

void hoistHostOpsOutOf(Operation *control) {
  for (Block *block : getLaunchBlocks(control))
    for (Operation &op : llvm::make_early_inc_range(*block))
      if ((isHostOp(&op) || isa<tensor::ExtractSliceOp, tensor::CastOp>(op)) &&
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

FailureOr<DenseSet<Operation *>> findHostOps(func::FuncOp entry) {
  auto integerOperands = [](Operation &op) {
    return llvm::make_filter_range(op.getOperands(), [](Value operand) {
      return isInteger(operand.getType());
    });
  };

  DenseSet<Operation *> computable;
  auto isComputable = [&](Value value) {
    return isEntryArgument(value) || computable.contains(value.getDefiningOp());
  };
  SmallVector<Value> needed;
  SmallVector<Operation *> ops;
  entry.getBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    ops.push_back(op);
    return controlsLaunches(op) ? WalkResult::advance() : WalkResult::skip();
  });
  for (Operation &op : llvm::make_pointee_range(ops)) {
    Operation::operand_range operands = op.getOperands();
    if (isHostArithmetic(&op)) {
      if (llvm::all_of(integerOperands(op), isComputable))
        computable.insert(&op);
      continue;
    }
    // An index that the host can know is checked like the bounds of a slice.
    if (isa<tensor::ExtractOp>(op) && op.getParentOp() == entry) {
      llvm::copy_if(integerOperands(op), std::back_inserter(needed),
                    isComputable);
      continue;
    }
    if (isa<tensor::SplatOp>(op))
      operands = operands.drop_front();
    else if (!isa<cf::AssertOp, tensor::EmptyOp, tensor::GenerateOp,
                  tensor::ExtractSliceOp, tensor::InsertSliceOp,
                  tensor::ExpandShapeOp>(op))
      continue;
    for (Value operand : operands) {
      if (!isInteger(operand.getType()))
        continue;
      if (!isComputable(operand)) {
        InFlightDiagnostic error = op.emitOpError(
            "is checked before the call, so it may depend only on extents and "
            "integer arguments, through integer arith ops");
        error.attachNote(operand.getLoc())
            << (operand.getDefiningOp<scf::IfOp>()
                    ? "a branch runs on the device; choose with arith.select"
                    : "this comes from the device");
        if (isa<tensor::ExtractSliceOp, tensor::InsertSliceOp>(op))
          error.attachNote()
              << "at an offset from the device, read with tensor.extract in a "
                 "region, and write with a wf.map that selects by its index";
        return error;
      }
      needed.push_back(operand);
    }
  }

  DenseSet<Operation *> hostOps;
  while (!needed.empty())
    if (Operation *op = needed.pop_back_val().getDefiningOp();
        op && hostOps.insert(op).second)
      llvm::append_range(needed, integerOperands(*op));
  return hostOps;
}

} // namespace warpfold
