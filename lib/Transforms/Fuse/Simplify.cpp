// Tidies a kernel between rounds of fusion.

#include "dialect/Variance.h"
#include "lib/Support/Complex.h"
#include "lib/Support/DeviceLimits.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Patches.h"
#include "lib/Transforms/Fuse/Fusion.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Transforms/CSE.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Whether `condition` holds only if `number` is negative.
static bool needsNegative(Value condition, Value number) {
  auto isTest = [&](Value value) {
    auto test = value.getDefiningOp<arith::CmpIOp>();
    return test && test.getPredicate() == arith::CmpIPredicate::slt &&
           test.getLhs() == number && matchPattern(test.getRhs(), m_Zero());
  };
  auto both = condition.getDefiningOp<arith::AndIOp>();
  return both ? llvm::any_of(both->getOperands(), isTest) : isTest(condition);
}

/// The operand that `op` passes on unchanged, if that is an index of the
/// domain. Array code arrives at one by `arange(n) * 1 + 0`, and then counts
/// from the end if it is negative.
static Value getPassedOn(Operation *op) {
  if ((isa<arith::AddIOp>(op) && matchPattern(op->getOperand(1), m_Zero())) ||
      (isa<arith::MulIOp>(op) && matchPattern(op->getOperand(1), m_One())))
    return op->getOperand(0);
  if (auto cast = dyn_cast<arith::IndexCastOp>(op);
      cast && (cast.getType().isIndex() || cast.getType().isInteger(64)))
    return cast.getIn();
  if (auto choice = dyn_cast<arith::SelectOp>(op);
      choice && needsNegative(choice.getCondition(), choice.getFalseValue()))
    return choice.getFalseValue();
  return nullptr;
}

/// The axes that `gather` reads along, if its indices are the domain's own.
static std::optional<Axes> getSubscripts(tensor::ExtractOp gather,
                                         ValueRange domain) {
  Axes subscripts;
  for (Value index : gather.getIndices()) {
    while (index && index.getDefiningOp())
      index = getPassedOn(index.getDefiningOp());
    auto axis =
        static_cast<int32_t>(llvm::find(domain, index) - domain.begin());
    if (axis == std::ssize(domain) || llvm::is_contained(subscripts, axis))
      return std::nullopt;
    subscripts.push_back(axis);
  }
  return subscripts;
}

/// Whether a kernel makes `tensor` over `extents`.
static bool isMadeOver(Value tensor, ValueRange extents) {
  auto producer = tensor.getDefiningOp<KernelOp>();
  if (!producer || producer.scatters() || hasLimits(producer) ||
      getPatched(tensor))
    return false;
  KernelOutput output =
      producer.getOutput(cast<OpResult>(tensor).getResultNumber());
  return llvm::equal(pick(producer.getExtents(), output.subscripts), extents);
}

/// Once its readers have taken in its elements, all that is left of a map may
/// be the scalar code that had joined it.
static KernelOp dropUnusedDomain(KernelOp kernel) {
  SmallVector<KernelOutput> outputs = kernel.getAllOutputs();
  if (!kernel.isDense() || !llvm::all_of(outputs, isUniformOutput))
    return kernel;
  KernelDraft draft(kernel.getLoc(), {}, {});
  IRMapping mapping;
  for (const KernelInput &input : kernel.getAllInputs())
    if (input.subscripts.value_or(Axes()).empty())
      mapping.map(input.argument, draft.borrow(input, {}));
  for (Operation *op : getBodySlice(kernel.getYieldedValues()))
    draft.body.clone(*op, mapping);
  for (KernelOutput &output : outputs) {
    output.yielded = mapping.lookup(output.yielded);
    draft.addOutput(output);
  }
  draft.supersede(kernel);
  OpBuilder builder(kernel);
  return draft.build(builder);
}

void simplify(KernelOp kernel) {
  if (kernel->use_empty())
    return kernel.erase();
  forwardParts(kernel);
  IRRewriter rewriter(kernel);
  SmallVector<KernelInput> inputs = kernel.getAllInputs();
  KernelDraft draft(kernel);
  for (KernelInput &input : inputs) {
    // Finds the first of equal inputs, and clones constants.
    if (Value first = draft.borrow(input, draft.getAllAxes());
        first != input.argument)
      input.argument.replaceAllUsesWith(first);
    if (!input.isGathered())
      continue;
    for (Operation *user : llvm::to_vector(input.argument.getUsers())) {
      // A prologue takes its partials whole.
      auto gather = dyn_cast<tensor::ExtractOp>(user);
      if (!gather)
        continue;
      std::optional<Axes> subscripts =
          getSubscripts(gather, draft.getIndices());
      // A gather under a condition may be out of range elsewhere.
      if (subscripts &&
          (gather->getBlock() == &draft.getBlock() ||
           (!kernel.getPattern() &&
            isMadeOver(input.value, pick(kernel.getExtents(), *subscripts))))) {
        gather.replaceAllUsesWith(draft.read(input.value, *subscripts));
        gather.erase();
      }
    }
  }
  // Both of two merged kernels have brought theirs.
  DenseSet<Value> limited;
  for (LimitOp limit :
       llvm::make_early_inc_range(draft.getBlock().getOps<LimitOp>()))
    if (!limited.insert(limit.getIndex()).second)
      limit.erase();
  draft.removeOutputs(
      [](const KernelOutput &output) { return output.result.use_empty(); });
  eraseDeadOps(draft.getBlock());
  kernel = dropUnusedDomain(draft.build(rewriter));

  DominanceInfo dominance;
  eliminateCommonSubExpressions(rewriter, dominance, kernel);
}

} // namespace warpfold
