// Replaces, in program order, each op that touches device data by its kernel.

#include "lib/Passes.h"
#include "lib/Support/HostValues.h"
#include "lib/Support/Names.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_NORMALIZEPASS
#include "lib/Passes.h.inc"

/// Replaces each query for an extent, in `root` or its regions, by the host
/// value.
static void resolveExtents(Operation *root) {
  Shapes shapes(root);
  root->walk([&](Operation *op) {
    std::optional<int64_t> axis;
    if (auto dim = dyn_cast<tensor::DimOp>(op))
      axis = dim.getConstantIndex();
    else if (auto dim = dyn_cast<wf::DimOp>(op))
      axis = dim.getAxis();
    if (!axis)
      return;
    op->getResult(0).replaceAllUsesWith(shapes.of(op->getOperand(0))[*axis]);
    op->erase();
  });
}

static void requireKnownIndices(tensor::ExtractOp op) {
  Shapes shapes(op);
  Index one(shapes.host, 1);
  for (auto [index, extent] :
       llvm::zip(op.getIndices(), shapes.of(op.getTensor())))
    if (!index.getDefiningOp<tensor::ExtractOp>())
      shapes.requireWithin({shapes.host, index}, one, one, extent);
}

/// `tensor` as a value of `type`: the element, if that is a scalar type.
static Value castTo(Type type, Value tensor, Operation *before) {
  ImplicitLocOpBuilder builder(before->getLoc(), before);
  if (isa<TensorType>(type))
    return tensor;
  return tensor::ExtractOp::create(builder, tensor, ValueRange());
}

/// Gives each returned value a kernel result of its own, so that bufferization
/// can put it in the caller's buffer.
static void separateResults(func::ReturnOp op) {
  DenseSet<Value> returned;
  for (OpOperand &operand : op->getOpOperands()) {
    Value tensor = operand.get();
    if (auto element = tensor.getDefiningOp<tensor::ExtractOp>())
      tensor = element.getTensor();
    if (!tensor.getDefiningOp<wf::KernelOp>() ||
        !returned.insert(tensor).second)
      operand.set(
          castTo(operand.get().getType(), emitCopy(op, operand.get()), op));
  }
}

static void normalizeOp(Operation *op) {
  if (auto assertion = dyn_cast<cf::AssertOp>(op)) {
    Shapes(op).require(assertion);
    return op->erase();
  }
  if (auto cast = dyn_cast<tensor::CastOp>(op)) {
    Shapes shapes(op);
    return shapes.requireType(shapes.of(cast.getSource()), cast.getType());
  }
  if (auto extract = dyn_cast<tensor::ExtractOp>(op))
    requireKnownIndices(extract);
  if (op->getNumResults() == 0)
    return op->erase();

  rememberSource(op);
  Values tensors =
      TypeSwitch<Operation *, Values>(op)
          .Case<arith::ConstantOp, tensor::SplatOp, tensor::GenerateOp,
                tensor::ExtractSliceOp, tensor::InsertSliceOp,
                tensor::CollapseShapeOp, tensor::ExpandShapeOp, wf::MapOp,
                wf::ReduceOp, wf::ArgReduceOp, wf::Nrm2Op, wf::SegmentReduceOp,
                wf::SpmvOp, wf::DiagonalOp>(
              [](auto op) { return normalize(op); })
          .Default(normalizeElementwise);
  if (tensors.front() == op->getResult(0))
    return;
  for (auto [result, tensor] : llvm::zip_equal(op->getResults(), tensors))
    result.replaceAllUsesWith(castTo(result.getType(), tensor, op));
  op->erase();
}

namespace {
struct NormalizePass : impl::NormalizePassBase<NormalizePass> {
  void runOnOperation() override {
    Block &entry = getOperation().front();
    FailureOr<DenseSet<Operation *>> hostOps = findHostOps(getOperation());
    if (failed(hostOps))
      return signalPassFailure();

    for (Operation &op : llvm::make_early_inc_range(entry)) {
      bool isExtent = isa<tensor::DimOp, wf::DimOp>(op);
      resolveExtents(&op);
      if (isExtent || hostOps->contains(&op))
        continue;
      if (auto returnOp = dyn_cast<func::ReturnOp>(op))
        separateResults(returnOp);
      else if (!isa<arith::ConstantOp>(op) ||
               isa<TensorType>(op.getResult(0).getType()))
        normalizeOp(&op);
    }
    eraseDeadOps(entry);
  }
};
} // namespace
} // namespace warpfold
