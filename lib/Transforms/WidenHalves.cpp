// Retypes f16 and bf16 to f32 everywhere but in the caller's buffers. What
// remains of them is conversions from and to f32.

#include "lib/Passes.h"
#include "lib/Transforms/HalfRoundings.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
#define GEN_PASS_DEF_WIDENHALVESPASS
#include "lib/Passes.h.inc"

static void retype(Value value) {
  Type f32 = Float32Type::get(value.getContext());
  auto tensor = dyn_cast<TensorType>(value.getType());
  if (isHalf(value.getType()))
    value.setType(tensor ? tensor.clone(f32) : f32);
}

static Attribute widen(Attribute attribute) {
  auto number = dyn_cast<FloatAttr>(attribute);
  if (!number || !isHalf(number.getType()))
    return attribute;
  return FloatAttr::get(Float32Type::get(number.getContext()),
                        number.getValueAsDouble());
}

/// Leaves `half` as it is, and gives its users an f32.
static void extend(Value half) {
  ImplicitLocOpBuilder b(half.getLoc(), half.getContext());
  b.setInsertionPointAfterValue(half);
  auto wide = arith::ExtFOp::create(b, b.getF32Type(), half);
  half.replaceAllUsesExcept(wide, wide);
}

/// `operandType` is what the first operand had before any was widened.
static void widenOp(Operation *op, Type operandType) {
  ImplicitLocOpBuilder b(op->getLoc(), op);
  if (auto constant = dyn_cast<arith::ConstantOp>(op))
    constant.setValueAttr(cast<TypedAttr>(widen(constant.getValue())));
  if (auto fold = dyn_cast<FoldOp>(op))
    fold.setIdentitiesAttr(b.getArrayAttr(llvm::map_to_vector(
        fold.getIdentities(), [](Attribute a) { return widen(a); })));
  if (isa<arith::BitcastOp>(op) && isHalf(operandType))
    op->setOperand(0,
                   arith::TruncFOp::create(b, operandType, op->getOperand(0)));
  bool isImplicit = op->removeAttr(implicitAttrName) != nullptr;
  if ((isa<arith::ExtFOp>(op) && isHalf(operandType) &&
       op->getResult(0).getType().isF32()) ||
      (isImplicit && operandType.isF32())) {
    op->replaceAllUsesWith(op->getOperands());
    return op->erase();
  }

  bool makesRealHalf =
      (isa<arith::TruncFOp>(op) && !isImplicit) ||
      isa<arith::BitcastOp, LookupOp>(op) ||
      (isa<tensor::ExtractOp>(op) && isHalf(op->getOperand(0).getType()));
  if (makesRealHalf && isHalf(op->getResult(0).getType()))
    return extend(op->getResult(0));
  llvm::for_each(op->getResults(), retype);
  for (Region &region : op->getRegions())
    llvm::for_each(region.getArguments(), retype);
}

/// Has `use`, which leads to the caller, see its tensor rounded to `type`.
static void roundFor(OpOperand &use, RankedTensorType type) {
  Shapes shapes(use.getOwner());
  Values extents = shapes.of(use.get());
  KernelDraft draft(use.get().getLoc(), extents, firstAxes(extents.size()));
  Value rounded =
      arith::TruncFOp::create(draft.body, type.getElementType(),
                              draft.read(use.get(), draft.getAllAxes()));
  draft.write(shapes.host, rounded, draft.getAllAxes(), type);
  use.set(draft.build(shapes.host).getResult(0));
}

static void widenResult(Value result) {
  auto type = cast<RankedTensorType>(result.getType());
  retype(result);
  for (OpOperand &use : llvm::make_early_inc_range(result.getUses()))
    if (isHalf(type) &&
        !isa<KernelOp, scf::ForOp, scf::WhileOp, scf::YieldOp>(use.getOwner()))
      roundFor(use, type);
}

static void widenKernel(KernelOp kernel) {
  spellOutRoundings(kernel);
  SmallVector<std::pair<Operation *, Type>> ops;
  kernel.getBody()->walk([&](Operation *op) {
    ops.emplace_back(op, op->getNumOperands() > 0 ? op->getOperand(0).getType()
                                                  : Type());
  });
  for (KernelInput &input : kernel.getAllInputs()) {
    if (!isHalf(input.value.getType()))
      retype(input.argument);
    else if (!input.isGathered())
      extend(input.argument);
  }
  for (auto [op, operandType] : ops)
    widenOp(op, operandType);

  llvm::for_each(kernel.getOutputs(), retype);
}

static void widenBlock(Block &block) {
  for (Operation *op : llvm::to_vector(llvm::make_pointer_range(block))) {
    if (auto kernel = dyn_cast<KernelOp>(op))
      widenKernel(kernel);
    else if (isa<scf::ForOp, scf::WhileOp, scf::IfOp>(op))
      for (Region &region : op->getRegions()) {
        llvm::for_each(region.getArguments(), retype);
        llvm::for_each(region, widenBlock);
      }
    else
      continue;
    llvm::for_each(op->getResults(), widenResult);
  }
}

namespace {
struct WidenHalvesPass : impl::WidenHalvesPassBase<WidenHalvesPass> {
  void runOnOperation() override { widenBlock(getOperation().front()); }
};
} // namespace

} // namespace warpfold
