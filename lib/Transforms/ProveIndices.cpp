// Removes the check of a gather whose index cannot be out of range, given the
// kernel's domain and the loops and conditions around it. Upstream's
// ValueBounds knows neither conditions nor that integers wrap.

#include "lib/Passes.h"
#include "lib/Support/DeviceLimits.h"
#include "lib/Support/Index.h"
#include "lib/Support/Inequalities.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Limits.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace warpfold::wf;
using Predicate = arith::CmpIPredicate;

namespace warpfold {

#define GEN_PASS_DEF_PROVEINDICESPASS
#include "lib/Passes.h.inc"

namespace {
/// Bounds the time for one proof. Any further value may be anything.
constexpr unsigned maxValues = 48;

/// An integer of 64 bits, with its sign.
struct Number {
  /// One that might be as large has perhaps wrapped.
  static constexpr double any = 0x1p62;

  Linear form;
  /// It is no further from 0.
  double size = any;
};

bool isWide(Value value) {
  return value.getType().isIndex() || value.getType().isInteger(64);
}

/// Looks from an input of a kernel to the host's value, or into the scalar
/// kernel that computes it.
Value getSource(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  auto kernel = argument
                    ? dyn_cast<KernelOp>(argument.getOwner()->getParentOp())
                    : nullptr;
  if (!kernel || argument.getArgNumber() < kernel.getRank())
    return value;
  KernelInput input = kernel.getInput(argument);
  if (!input.subscripts)
    return input.value;
  auto producer = input.value.getDefiningOp<KernelOp>();
  if (!producer || producer.getRank() > 0)
    return value;
  return producer
      .getYieldedValues()[cast<OpResult>(input.value).getResultNumber()];
}

class Prover {
public:
  bool isInRange(CheckOp check) {
    Linear index = describe(check.getFirst()).form;
    Linear bound = describe(check.getSecond()).form;
    for (Operation *op = check; !isa<KernelOp>(op); op = op->getParentOp())
      if (auto branch = dyn_cast<scf::IfOp>(op->getParentOp()))
        assume(branch.getCondition(), op->getBlock() == branch.thenBlock());
    facts.insert(facts.begin(), {less(index, 0), atMost(bound, index)});
    return contradict(facts, variables);
  }

private:
  Number declare(double size = Number::any) {
    return {Linear::variable(variables++), size};
  }

  Number describe(Value value) {
    if (auto known = numbers.find(value); known != numbers.end())
      return known->second;
    Number number = ++visits > maxValues ? declare() : analyze(value);
    numbers.try_emplace(value, number);
    return number;
  }

  Number analyze(Value value) {
    if (std::optional<int64_t> constant = getConstantIntValue(value))
      return {*constant, std::abs(static_cast<double>(*constant))};
    if (Value source = getSource(value); source != value)
      return describe(source);
    if (auto argument = dyn_cast<BlockArgument>(value))
      return analyzeCounter(argument);
    return TypeSwitch<Operation *, Number>(value.getDefiningOp())
        .Case<tensor::DimOp, wf::DimOp>([&](auto) {
          Number extent = declare(limits::elements);
          facts.push_back({atMost(0, extent.form)});
          return extent;
        })
        .Case<arith::IndexCastOp, arith::IndexCastUIOp>([&](auto cast) {
          return isWide(cast.getIn()) ? describe(cast.getIn()) : declare();
        })
        .Case<arith::AddIOp, arith::SubIOp, arith::MulIOp>(
            [&](Operation *op) { return analyzeLinear(op); })
        .Case<arith::MinSIOp, arith::MaxSIOp, arith::SelectOp>(
            [&](Operation *op) { return analyzeChoice(op); })
        .Case<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(
            [&](Operation *op) { return analyzeDivision(op); })
        .Default([&](Operation *) { return declare(); });
  }

  /// An index of the domain, or the counter of a loop.
  Number analyzeCounter(BlockArgument argument) {
    auto between = [&](const Number &begin, const Number &end) {
      Number counter = declare(std::max(begin.size, end.size));
      facts.push_back({both(atMost(begin.form, counter.form),
                            less(counter.form, end.form))});
      return counter;
    };
    Operation *owner = argument.getOwner()->getParentOp();
    if (auto kernel = dyn_cast<KernelOp>(owner);
        kernel && argument.getArgNumber() < kernel.getRank()) {
      auto axis = static_cast<int32_t>(argument.getArgNumber());
      LimitOp limit = findLimit(kernel, axis);
      Number extent =
          describe(limit ? limit.getSize() : kernel.getExtents()[axis]);
      return between({0, 0}, {extent.form, limits::elements});
    }
    if (auto loop = dyn_cast<scf::ForOp>(owner);
        loop && argument == loop.getInductionVar() && !loop.getUnsignedCmp()) {
      Number begin = describe(loop.getLowerBound());
      return between(begin, describe(loop.getUpperBound()));
    }
    return declare();
  }

  Number analyzeLinear(Operation *op) {
    Number a = describe(op->getOperand(0)), b = describe(op->getOperand(1));
    std::optional<Number> exact;
    if (isa<arith::AddIOp>(op))
      exact = {a.form + b.form, a.size + b.size};
    else if (isa<arith::SubIOp>(op))
      exact = {a.form - b.form, a.size + b.size};
    else if (auto right = getConstantIntValue(op->getOperand(1)))
      exact = {a.form * *right, a.size * b.size};
    else if (auto left = getConstantIntValue(op->getOperand(0)))
      exact = {b.form * *left, a.size * b.size};
    return exact && exact->size < Number::any ? *exact : declare();
  }

  Number analyzeChoice(Operation *op) {
    ValueRange choices = op->getOperands().take_back(2);
    Number a = describe(choices[0]), b = describe(choices[1]);
    Number chosen = declare(std::max(a.size, b.size));
    Cases cases;
    for (const auto &[isFirst, own, other] :
         {std::tuple(true, a.form, b.form), std::tuple(false, b.form, a.form)})
      for (const Case &reason :
           isa<arith::SelectOp>(op)  ? casesOf(op->getOperand(0), isFirst)
           : isa<arith::MinSIOp>(op) ? Cases{atMost(own, other)}
                                     : Cases{atMost(other, own)})
        cases.push_back(both(reason, equal(chosen.form, own)));
    facts.push_back(cases);
    return chosen;
  }

  /// It knows only of a dividend from 0 up, and of a divisor from 1.
  Number analyzeDivision(Operation *op) {
    Linear dividend = describe(op->getOperand(0)).form,
           divisor = describe(op->getOperand(1)).form, result = declare().form;
    Case known = atMost(0, result);
    if (isa<arith::RemSIOp, arith::RemUIOp>(op))
      known = both(known, less(result, divisor));
    else if (auto constant = getConstantIntValue(op->getOperand(1)))
      known = both(known, atMost(result * *constant, dividend));
    facts.push_back({known, less(divisor, 1)});
    if (!isa<arith::RemUIOp>(op))
      facts.back().push_back(less(dividend, 0));
    return {result};
  }

  /// What follows if `condition` is `truth`.
  Cases casesOf(Value condition, bool truth) {
    auto test = condition.getDefiningOp<arith::CmpIOp>();
    if (!test || !isWide(test.getLhs()))
      return {Case()};
    Linear a = describe(test.getLhs()).form, b = describe(test.getRhs()).form;
    switch (truth ? test.getPredicate()
                  : arith::invertPredicate(test.getPredicate())) {
    case Predicate::eq:
      return {equal(a, b)};
    case Predicate::ne:
      return {less(a, b), less(b, a)};
    case Predicate::slt:
      return {less(a, b)};
    case Predicate::sle:
      return {atMost(a, b)};
    case Predicate::sgt:
      return {less(b, a)};
    case Predicate::sge:
      return {atMost(b, a)};
    case Predicate::ult:
      return {both(atMost(0, a), less(a, b)), less(b, 0)};
    case Predicate::ule:
      return {both(atMost(0, a), atMost(a, b)), less(b, 0)};
    case Predicate::ugt:
      return {both(atMost(0, b), less(b, a)), less(a, 0)};
    case Predicate::uge:
      return {both(atMost(0, b), atMost(b, a)), less(a, 0)};
    }
    llvm_unreachable("unknown predicate");
  }

  void assume(Value condition, bool truth) {
    Operation *op = condition.getDefiningOp();
    if (!op || ++visits > maxValues)
      return;
    if (truth ? isa<arith::AndIOp>(op) : isa<arith::OrIOp>(op)) {
      for (Value part : op->getOperands())
        assume(part, truth);
      return;
    }
    Cases cases = casesOf(condition, truth);
    facts.push_back(cases);
  }

  DenseMap<Value, Number> numbers;
  SmallVector<Cases> facts;
  unsigned variables = 0, visits = 0;
};

/// Puts the gather in the place of the branch around it.
void dropGuard(scf::IfOp guard) {
  Block &taken = *guard.thenBlock();
  guard.replaceAllUsesWith(guard.thenYield().getOperands());
  guard->getBlock()->getOperations().splice(
      guard->getIterator(), taken.getOperations(), taken.begin(),
      std::prev(taken.end()));
  guard.erase();
}

/// Takes `holds`, which is known to be true, out of the guard of its gather.
void dropCondition(Value holds) {
  Operation *user = *holds.user_begin();
  if (auto guard = dyn_cast<scf::IfOp>(user))
    return dropGuard(guard);
  auto all = dyn_cast<arith::AndIOp>(user);
  if (!all) {
    ImplicitLocOpBuilder builder(holds.getLoc(), user);
    return holds.replaceAllUsesWith(Index::boolean(builder, true));
  }
  all.replaceAllUsesWith(all.getLhs() == holds ? all.getRhs() : all.getLhs());
  all.erase();
}

struct ProveIndicesPass : impl::ProveIndicesPassBase<ProveIndicesPass> {
  void runOnOperation() override {
    SmallVector<CheckOp> checks;
    getOperation().walk([&](CheckOp check) { checks.push_back(check); });
    for (CheckOp check : checks) {
      if (!check->hasOneUse() || !Prover().isInRange(check))
        continue;
      dropCondition(check);
      Operation *test = check.getCondition().getDefiningOp();
      check.erase();
      if (test && test->use_empty())
        test->erase();
    }
  }
};
} // namespace

} // namespace warpfold
