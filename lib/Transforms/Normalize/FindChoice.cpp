// Tells what a loop's step chooses, by running it on stand-ins for its terms.

#include "lib/Transforms/Normalize/Choice.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/TypeSwitch.h"

#include <cmath>

using namespace mlir;

namespace warpfold {

/// What the block of `accumulators` computes from them, and they themselves.
static DenseSet<Value> getDependents(ValueRange accumulators) {
  Block *block = accumulators.front().getParentBlock();
  SetVector<Value> found(accumulators.begin(), accumulators.end());
  for (size_t i = 0; i < found.size(); ++i)
    for (Operation *user : found[i].getUsers())
      found.insert_range(block->findAncestorOpInBlock(*user)->getResults());
  return {found.begin(), found.end()};
}

namespace {
/// An op that gives the greater or the lesser of its operands.
struct Extreme {
  bool isGreater, isUnsigned = false, skipsNaN = false;
};

/// Stand-ins for an accumulator and its term.
struct Pair {
  double old, term;
};
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr Pair less{1, 0}, equal{0, 0}, greater{0, 1}, termIsNaN{0, notANumber},
    oldIsNaN{notANumber, 0}, bothAreNaN{notANumber, notANumber};

/// `Either` is what an extreme of two equal ones gives.
enum class Pick : uint8_t { Old, Term, Either };

/// What an accumulator gets where the term that breaks ties is less than its
/// own accumulator, equal, and greater.
using Picks = std::array<Pick, 3>;
} // namespace

static std::optional<Extreme> getExtreme(Operation *op) {
  return TypeSwitch<Operation *, std::optional<Extreme>>(op)
      .Case<arith::MaximumFOp, arith::MaxSIOp>(
          [](auto) { return Extreme{true}; })
      .Case<arith::MinimumFOp, arith::MinSIOp>(
          [](auto) { return Extreme{false}; })
      .Case([](arith::MaxUIOp) { return Extreme{true, true}; })
      .Case([](arith::MinUIOp) { return Extreme{false, true}; })
      .Case([](arith::MaxNumFOp) { return Extreme{true, false, true}; })
      .Case([](arith::MinNumFOp) { return Extreme{false, false, true}; })
      .Default(std::nullopt);
}

/// The one value besides `old` that `next` may be. It is not among `carried`.
static Value findTerm(Value old, Value next, const DenseSet<Value> &carried) {
  SetVector<Value> options;
  options.insert(next);
  Values terms;
  for (size_t i = 0; i < options.size(); ++i) {
    Operation *op = options[i].getDefiningOp();
    if (!carried.contains(options[i]))
      terms.push_back(options[i]);
    else if (op && (isa<arith::SelectOp>(op) || getExtreme(op)))
      options.insert_range(op->getOperands().take_back(2));
    else if (options[i] != old)
      return {};
  }
  return terms.size() == 1 ? terms.front() : Value();
}

namespace {
/// Runs a step, as far as that only compares and picks. Besides the key, it may
/// compare one integer.
class Trial {
public:
  explicit Trial(const Choice &choice) : choice(choice) {}

  /// Those of each accumulator, or none if they depend on anything else.
  std::optional<SmallVector<Picks>> run(Pair keys) {
    SmallVector<Picks> picks(choice.olds.size());
    for (auto [column, ties] :
         llvm::enumerate(std::array{less, equal, greater})) {
      runOnce(keys, ties);
      for (auto [place, next] : llvm::enumerate(choice.nexts)) {
        auto known = options.find(next);
        if (known == options.end() || known->second.place != place)
          return std::nullopt;
        picks[place][column] = known->second.pick;
      }
    }
    return picks;
  }

  /// The place of that integer.
  std::optional<size_t> tieBreaker;

private:
  struct Option {
    size_t place;
    Pick pick;
    double number;
  };

  void runOnce(Pair keys, Pair ties) {
    options.clear();
    truths.clear();
    for (auto [place, old, term] : llvm::enumerate(choice.olds, choice.terms)) {
      Pair pair = place == 0 ? keys : ties;
      options[old] = {place, Pick::Old, pair.old};
      options[term] = {place, Pick::Term, pair.term};
    }
    for (Operation &op : *Value(choice.olds.front()).getParentBlock())
      if (op.getNumResults() == 1)
        interpret(&op, op.getResult(0));
  }

  void interpret(Operation *op, Value result) {
    std::optional<bool> truth = decide(op);
    if (auto select = dyn_cast<arith::SelectOp>(op)) {
      std::optional<bool> condition = getTruth(select.getCondition());
      if (!condition)
        return;
      Value taken = select.getOperand(*condition ? 1 : 2);
      truth = getTruth(taken);
      if (options.contains(taken))
        options.try_emplace(result, options.lookup(taken));
    } else if (std::optional<Extreme> extreme = getExtreme(op)) {
      if (auto operands = getComparable(op, extreme->isUnsigned))
        options.try_emplace(result, pick(*extreme, *operands));
    }
    if (truth)
      truths[result] = *truth;
  }

  static Option pick(Extreme extreme, std::pair<Option, Option> operands) {
    auto [a, b] = operands;
    if (std::isnan(a.number) != std::isnan(b.number))
      return std::isnan(a.number) != extreme.skipsNaN ? a : b;
    if (std::islessgreater(a.number, b.number))
      return (a.number > b.number) == extreme.isGreater ? a : b;
    return {a.place, a.pick == b.pick ? a.pick : Pick::Either, a.number};
  }

  std::optional<bool> decide(Operation *op) {
    if (auto test = dyn_cast<arith::CmpFOp>(op))
      if (auto operands = getComparable(op, std::nullopt))
        return arith::applyCmpPredicate(test.getPredicate(),
                                        APFloat(operands->first.number),
                                        APFloat(operands->second.number));
    if (auto test = dyn_cast<arith::CmpIOp>(op)) {
      arith::CmpIPredicate predicate = test.getPredicate();
      std::optional<bool> isUnsigned;
      if (predicate > arith::CmpIPredicate::ne)
        isUnsigned = predicate >= arith::CmpIPredicate::ult;
      if (auto operands = getComparable(op, isUnsigned))
        return arith::applyCmpPredicate(predicate,
                                        APInt(8, operands->first.number > 0),
                                        APInt(8, operands->second.number > 0));
    }
    if (!isa<arith::AndIOp, arith::OrIOp, arith::XOrIOp>(op))
      return std::nullopt;
    std::optional<bool> a = getTruth(op->getOperand(0)),
                        b = getTruth(op->getOperand(1));
    if (!a || !b)
      return std::nullopt;
    if (isa<arith::XOrIOp>(op))
      return *a != *b;
    return isa<arith::AndIOp>(op) ? *a && *b : *a || *b;
  }

  std::optional<bool> getTruth(Value value) const {
    if (auto known = truths.find(value); known != truths.end())
      return known->second;
    if (value.getType().isInteger(1) && matchPattern(value, m_Constant()))
      return matchPattern(value, m_One());
    return std::nullopt;
  }

  /// The two operands of `op`, if their stand-ins tell how they compare. These
  /// serve for one order of the integers, with signs or without.
  std::optional<std::pair<Option, Option>>
  getComparable(Operation *op, std::optional<bool> isUnsigned) {
    auto a = options.find(op->getOperand(0)),
         b = options.find(op->getOperand(1));
    if (a == options.end() || b == options.end() ||
        a->second.place != b->second.place)
      return std::nullopt;
    size_t place = a->second.place;
    if (place > 0) {
      if (!a->first.getType().isIntOrIndex() ||
          tieBreaker.value_or(place) != place)
        return std::nullopt;
      tieBreaker = place;
    }
    if (isUnsigned &&
        areUnsigned.try_emplace(place, *isUnsigned).first->second != isUnsigned)
      return std::nullopt;
    return std::pair(a->second, b->second);
  }

  const Choice &choice;
  DenseMap<Value, Option> options;
  DenseMap<Value, bool> truths;
  DenseMap<size_t, bool> areUnsigned;
};

/// What each accumulator gets, for one way in which the keys compare.
struct Outcome {
  SmallVector<Picks> picks;
  std::optional<size_t> tieBreaker;

  static bool isAlways(const Picks &own, Pick pick) {
    return own == Picks{pick, pick, pick};
  }
  bool keyGets(Pick pick) const { return isAlways(picks.front(), pick); }
  bool othersGet(Pick pick) const {
    return llvm::all_of(llvm::drop_begin(picks),
                        [&](const Picks &own) { return isAlways(own, pick); });
  }
  bool allGet(Pick pick) const { return keyGets(pick) && othersGet(pick); }

  /// Whether these go the opposite way of `other`, all together.
  bool mirrors(const Outcome &other) const {
    return (allGet(Pick::Old) && other.allGet(Pick::Term)) ||
           (allGet(Pick::Term) && other.allGet(Pick::Old));
  }

  /// Whether each of a run of equal keys ends with the first term or the last,
  /// of all or of those with the best tie-breaker. That is associative.
  bool settlesTies() const {
    return llvm::all_of(picks, [&](const Picks &own) {
      if (llvm::all_equal(own))
        return true;
      const Picks &leader = picks[tieBreaker.value_or(0)];
      return own.front() == leader.front() && own.back() == leader.back() &&
             own.front() != own.back() && own.front() != Pick::Either &&
             own.back() != Pick::Either;
    });
  }
};
} // namespace

static LogicalResult classifyNaNs(Choice &choice, const Outcome &arrives,
                                  const Outcome &isHeld, Outcome meetsItself) {
  // One NaN is as good as another.
  meetsItself.picks.front().fill(Pick::Old);
  bool stays = isHeld.allGet(Pick::Old) && meetsItself.allGet(Pick::Old);
  if (arrives.mirrors(isHeld) && meetsItself.settlesTies()) {
    choice.nan = Choice::NaN::Ranks;
  } else if (arrives.allGet(Pick::Old)) {
    choice.nan = Choice::NaN::IsSkipped;
    choice.needsNumberAtFirst = !stays;
  } else if (arrives.keyGets(Pick::Term) && arrives.othersGet(Pick::Old) &&
             stays) {
    choice.nan = Choice::NaN::Stops;
  } else if (arrives.allGet(Pick::Term) && isHeld.allGet(Pick::Term) &&
             meetsItself.othersGet(Pick::Term)) {
    choice.nan = Choice::NaN::Restarts;
  } else {
    return failure();
  }
  return success();
}

static LogicalResult classify(Choice &choice) {
  Trial trial(choice);
  bool isKnown = true;
  auto attempt = [&](Pair keys) {
    std::optional<SmallVector<Picks>> picks = trial.run(keys);
    isKnown &= picks.has_value();
    return Outcome{picks.value_or(SmallVector<Picks>(choice.olds.size())),
                   trial.tieBreaker};
  };
  Outcome below = attempt(less), above = attempt(greater), tie = attempt(equal);
  if (!above.mirrors(below) || !tie.settlesTies())
    return failure();
  if (isa<FloatType>(choice.olds.front().getType()) &&
      failed(classifyNaNs(choice, attempt(termIsNaN), attempt(oldIsNaN),
                          attempt(bothAreNaN))))
    return failure();
  return success(isKnown);
}

std::optional<Choice> findChoice(ValueRange accumulators, ValueRange nexts,
                                 unsigned key) {
  Choice choice;
  choice.numbers = {key};
  DenseSet<Value> followsKey = getDependents(accumulators[key]);
  for (auto [number, next] : llvm::enumerate(nexts))
    if (number != key && followsKey.contains(next))
      choice.numbers.push_back(number);

  DenseSet<Value> carried = getDependents(accumulators);
  for (unsigned number : choice.numbers) {
    Value term = findTerm(accumulators[number], nexts[number], carried);
    if (!term || llvm::is_contained(choice.terms, term))
      return std::nullopt;
    choice.olds.push_back(accumulators[number]);
    choice.terms.push_back(term);
    choice.nexts.push_back(nexts[number]);
  }
  // A fold has no values along the way for another accumulator to read.
  DenseSet<Value> followsChoice = getDependents(choice.olds);
  for (auto [number, next] : llvm::enumerate(nexts))
    if (followsChoice.contains(next) &&
        !llvm::is_contained(choice.numbers, number))
      return std::nullopt;
  if (failed(classify(choice)))
    return std::nullopt;
  return choice;
}

} // namespace warpfold
