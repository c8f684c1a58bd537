// Has kernels compute with the parts of complex numbers:
//
//   %s = wf.fold members %z : complex<f32> identities [...] { complex.add }
//
//   %re = complex.re %z
//   %im = complex.im %z
//   %t:2 = wf.fold members %re, %im : f32, f32 identities [...] { arith.addf }
//   %s = complex.create %t#0, %t#1

#include "lib/Passes.h"
#include "lib/Support/Complex.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Launches.h"
#include "lib/Transforms/Complex/Formulas.h"

#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_SPLITCOMPLEXPASS
#include "lib/Passes.h.inc"

/// Every op that combines states, as a fold does, has this attribute.
static constexpr StringLiteral identitiesName = "identities";

static bool touchesComplex(Operation *op) {
  return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<ComplexType>) ||
         llvm::any_of(op->getResultTypes(), llvm::IsaPred<ComplexType>);
}

static Values splitValues(ImplicitLocOpBuilder &b, ValueRange values) {
  Values parts;
  for (Value value : values)
    parts.append(getParts(b, value));
  return parts;
}

static SmallVector<Type> splitTypes(TypeRange types) {
  SmallVector<Type> parts;
  for (Type type : types)
    parts.append(isa<ComplexType>(type) ? 2 : 1, getPartType(type));
  return parts;
}

static ArrayAttr splitIdentities(Builder &b, ArrayAttr identities) {
  SmallVector<Attribute> parts;
  for (Attribute identity : identities) {
    auto number = dyn_cast<complex::NumberAttr>(identity);
    if (!number)
      parts.push_back(identity);
    else
      for (const APFloat &part : {number.getReal(), number.getImag()})
        parts.push_back(b.getFloatAttr(getPartType(number.getType()), part));
  }
  return b.getArrayAttr(parts);
}

static void replaceByParts(ImplicitLocOpBuilder &b, ValueRange values,
                           ValueRange parts) {
  for (Value value : values) {
    size_t count = isa<ComplexType>(value.getType()) ? 2 : 1;
    value.replaceAllUsesWith(joinParts(b, parts.take_front(count)));
    parts = parts.drop_front(count);
  }
}

static void splitArguments(Block &block, Location loc) {
  auto b = ImplicitLocOpBuilder::atBlockBegin(loc, &block);
  Values whole(block.getArguments()), parts;
  for (Type type : splitTypes(ValueRange(whole).getTypes()))
    parts.push_back(block.addArgument(type, loc));
  replaceByParts(b, whole, parts);
  block.eraseArguments(0, whole.size());
}

/// A loop, a branch or a fold takes any tuple of scalars, so one with two reals
/// for each complex number does the same.
static void splitTuples(ImplicitLocOpBuilder &b, Operation *op) {
  OperationState state(op->getLoc(), op->getName(),
                       splitValues(b, op->getOperands()),
                       splitTypes(op->getResultTypes()), op->getAttrs());
  if (auto identities = op->getAttrOfType<ArrayAttr>(identitiesName))
    state.attributes.set(identitiesName, splitIdentities(b, identities));
  for (Region &region : op->getRegions()) {
    Block &block = region.front();
    splitArguments(block, op->getLoc());
    ImplicitLocOpBuilder end(op->getLoc(), block.getTerminator());
    block.getTerminator()->setOperands(
        splitValues(end, block.getTerminator()->getOperands()));
    state.addRegion()->takeBody(region);
  }
  replaceByParts(b, op->getResults(), b.OpBuilder::create(state)->getResults());
  op->erase();
}

static void split(Operation *op) {
  if (!touchesComplex(op))
    return;
  ImplicitLocOpBuilder b(op->getLoc(), op);
  if (op->getNumRegions() > 0)
    return splitTuples(b, op);
  Value replacement;
  if (auto choice = dyn_cast<arith::SelectOp>(op)) {
    Values first = getParts(b, choice.getTrueValue());
    replacement = joinParts(b, choose({b, choice.getCondition()}, first,
                                      getParts(b, choice.getFalseValue())));
  } else {
    replacement = emitFormula(b, op);
  }
  if (replacement)
    IRRewriter(b).replaceOp(op, replacement);
}

static bool holdsComplex(wf::KernelOp kernel) {
  return kernel.getBody()
      ->walk([](Operation *op) {
        return touchesComplex(op) ? WalkResult::interrupt()
                                  : WalkResult::advance();
      })
      .wasInterrupted();
}

namespace {
struct SplitComplexPass : impl::SplitComplexPassBase<SplitComplexPass> {
  void runOnOperation() override {
    for (wf::KernelOp kernel : getKernels(getOperation())) {
      if (!holdsComplex(kernel))
        continue;
      kernel.getBody()->walk(split);
      forwardParts(kernel);
      kernel.walk([](Block *block) { eraseDeadOps(*block); });
    }
  }
};
} // namespace
} // namespace warpfold
