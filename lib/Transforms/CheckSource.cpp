// Refuses what is not in the language, with a diagnostic at the op.

#include "dialect/ElementTypes.h"
#include "dialect/Ops.h"
#include "lib/Passes.h"
#include "lib/Support/HostValues.h"
#include "lib/Support/Limits.h"
#include "lib/Transforms/Normalize/Models.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/Support/JSON.h"

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_CHECKSOURCEPASS
#include "lib/Passes.h.inc"

static bool isTensor(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && !tensor.getEncoding() && tensor.getRank() <= wf::maxRank &&
         wf::isElementType(tensor.getElementType());
}

static bool isTooLarge(TensorType type) {
  int64_t room = limits::elements;
  for (int64_t extent : type.getShape())
    room /= std::max<int64_t>(extent, 1);
  return room == 0;
}

static LogicalResult checkTypes(Operation *op, TypeRange types) {
  for (Type type : types) {
    if (isa<wf::MatrixType>(type))
      return op->emitError("a matrix can only be an argument; use it directly, "
                           "or choose between two products with scf.if");
    if (!wf::isElementType(type) && !isTensor(type))
      return op->emitError("unsupported type ")
             << type << "; use " << wf::listStoredTypes()
             << ", or index, or a tensor of one of them of rank " << wf::maxRank
             << " or less";
    if (auto tensor = dyn_cast<TensorType>(type); tensor && isTooLarge(tensor))
      return op->emitError() << type << " has more than 2^56 elements";
  }
  return success();
}

/// MLIR lets any op carry any attribute, so a misspelled one would do nothing.
/// Those of other dialects, such as a front end's, may stay.
static LogicalResult checkAttributes(Operation *op) {
  for (NamedAttribute attribute : op->getDiscardableAttrs()) {
    StringRef name = attribute.getName();
    bool isOurs = name.starts_with("wf.") ||
                  isa<wf::WfDialect>(attribute.getValue().getDialect()) ||
                  (isa<wf::WfDialect>(op->getDialect()) && !name.contains('.'));
    if (isOurs)
      return op->emitOpError("takes no attribute '") << name << "'";
  }
  return success();
}

static StringRef suggestInstead(Operation *op) {
  if (isa<scf::SCFDialect>(op->getDialect()))
    return "scf.if, scf.for or scf.while";
  return "arith, math, tensor.generate or wf.map";
}

static LogicalResult checkCarried(Operation *loop) {
  if (llvm::any_of(loop->getOperandTypes(), isTensor) && isInScalarRegion(loop))
    return loop->emitOpError("carries a tensor inside a region, which may only "
                             "compute scalars; use it from outside");
  return checkTypes(loop, loop->getOperandTypes());
}

static LogicalResult checkOp(Operation *op) {
  if (auto call = dyn_cast<func::CallOp>(op))
    return call.emitError("cannot inline @")
           << call.getCallee()
           << "; it needs a body of one block, and no no_inline";
  if (failed(checkAttributes(op)) ||
      (!isa<wf::TransposeOp>(op) &&
       failed(checkTypes(op, op->getResultTypes()))))
    return failure();
  if (llvm::any_of(op->getResultTypes(), isTensor) && isInScalarRegion(op))
    return op->emitOpError("makes a tensor inside a region, which may only "
                           "compute scalars; move it out");

  auto source = dyn_cast<wf::SourceOpInterface>(op);
  if (!source)
    return op->emitOpError("is not in the language; write it with ")
           << suggestInstead(op);
  if (failed(source.check()))
    return failure();
  if (source.needsLaunch() && isInScalarRegion(op))
    return op->emitOpError("cannot stand inside a region; move it out");
  return isa<LoopLikeOpInterface>(op) ? checkCarried(op) : success();
}

static LogicalResult checkEntry(func::FuncOp entry) {
  if (entry.getName().contains('\0') || !llvm::json::isUTF8(entry.getName()))
    return entry.emitError(
        "the name of an entry must be UTF-8, without a null character");
  if (!entry.getBody().hasOneBlock())
    return entry.emitError("an entry must have a body of one block; write "
                           "control flow with scf");
  if (entry.getNumResults() == 0)
    return entry.emitError("an entry must return something");
  auto arguments = llvm::filter_to_vector(
      entry.getArgumentTypes(), [](Type t) { return !isa<wf::MatrixType>(t); });
  if (failed(checkTypes(entry, arguments)) ||
      failed(checkTypes(entry, entry.getResultTypes())))
    return failure();
  WalkResult result = entry.getBody().walk<WalkOrder::PreOrder>(
      [](Operation *op) { return WalkResult(checkOp(op)); });
  if (result.wasInterrupted())
    return failure();
  return findHostOps(entry);
}

namespace {
struct CheckSourcePass : impl::CheckSourcePassBase<CheckSourcePass> {
  void runOnOperation() override {
    bool hasEntry = false;
    for (Operation &op : getOperation().getOps()) {
      auto function = dyn_cast<func::FuncOp>(op);
      if (!function) {
        op.emitOpError("cannot stand outside a function");
        return signalPassFailure();
      }
      if (function.isPrivate())
        continue;
      hasEntry = true;
      if (failed(checkEntry(function)))
        signalPassFailure();
    }
    if (!hasEntry) {
      emitError(getOperation().getLoc(), "there is no public func.func");
      signalPassFailure();
    }
  }
};
} // namespace
} // namespace warpfold
