// Loops, branches and calls.

#include "Operands.h"
#include "Ops.h"

#include <algorithm>

namespace warpfold::test {

/// Assigns all at once, as a loop may swap its values.
static void assign(const Values &targets, const Values &sources) {
  std::vector<Elements> copies;
  for (Value source : sources)
    copies.push_back(source->elements);
  for (size_t i = 0; i < targets.size(); ++i)
    targets[i]->elements = std::move(copies[i]);
}

static Values chooseState(Builder &b) {
  auto choose = [&] {
    return !b.isInScalarRegion && b.random.percent(75) ? pickTensor(b)
                                                       : pickScalar(b);
  };
  Values state{choose()};
  while (state.size() < 4 && b.random.percent(45))
    state.push_back(b.random.percent(50) ? obtain(b, state[0]->type)
                                         : choose());
  return state;
}

static Values addBody(Builder &b, const Types &types) {
  addStatements(b, b.random.between(b.random.percent(90), 3));
  return obtainYields(b, types);
}

Value addSomeCondition(Builder &b) {
  if (!b.isInScalarRegion && b.random.percent(30))
    b.offer(addSomeReduction(b));
  Value scalar = pickScalar(b);
  return b.random.percent(40) ? addConversion(b, scalar, I1)
                              : addSomeTest(b, scalar);
}

static Values addBranch(Builder &b, Value condition, const Block &then,
                        const Block &otherwise) {
  Types types = typesOf(then.yielded);
  return b.addOp(
      types,
      fill("scf.if $ -> ($) {\n$} else {\n$}", condition, types,
           then.endWith("scf.yield"), otherwise.endWith("scf.yield")),
      [=](const Values &results) {
        const Block &taken = condition->scalar().integer ? then : otherwise;
        taken.run();
        assign(results, taken.yielded);
      });
}

Value addIf(Builder &b, Value condition, const std::function<Value()> &addThen,
            Value otherwise) {
  Block then = b.nest({}, [&] { return Values{addThen()}; });
  return addBranch(b, condition, then,
                   b.nest({}, [&] { return Values{otherwise}; }))[0];
}

/// One that the host decides.
static Value addTestOfSizes(Builder &b) {
  Value first = obtainSize(b, b.random.below(3));
  Value second = obtainSize(b, b.random.below(3));
  return addComparison(b, "sle", first, second);
}

Values addSomeIf(Builder &b) {
  Value condition = !b.isInScalarRegion && b.random.percent(30)
                        ? addTestOfSizes(b)
                        : addSomeCondition(b);
  Values state = chooseState(b);
  Block changes = b.nest({}, [&] {
    b.offer(state);
    for (Value value : state)
      value->isUsed = false;
    return addBody(b, typesOf(state));
  });
  Block other = b.nest({}, [&] {
    return b.random.percent(50) ? state : addBody(b, typesOf(state));
  });
  if (b.random.percent(50))
    std::swap(changes, other);
  return addBranch(b, condition, changes, other);
}

/// A constant or an argument.
static Value addKnown(Builder &b, Element element, int64_t whole) {
  return b.random.percent(50)
             ? addConstant(b, element, whole)
             : b.addParameter(element, {makeNumber(element, whole)});
}

static Value addTurnLimit(Builder &b, Element element) {
  if (b.random.percent(70))
    return addKnown(b, element, b.random.oneOf({0, 1, 2, 2, 3, 3, 4, 5}));
  return addOperation(
      b, "arith.andi",
      {addConversion(b, pickScalar(b), element), addConstant(b, element, 3)});
}

static std::string listBindings(const Values &arguments, const Values &inits) {
  std::vector<std::string> bindings;
  for (size_t i = 0; i < inits.size(); ++i)
    bindings.push_back(fill("$ = $", arguments[i], inits[i]));
  return toText(bindings);
}

Values addFor(Builder &b, const Values &inits,
              const std::function<Values(const Values &)> &addTurn) {
  Element element = b.random.oneOf({Index, Index, I64, I32, I8});
  Value begin = addKnown(b, element, b.random.oneOf({0, 0, 0, 1, -1}));
  Value end = addTurnLimit(b, element);
  Value step =
      b.random.percent(4)
          ? b.addParameter(element, {makeNumber(element, -b.random.below(2))})
          : addKnown(b, element, b.random.oneOf({1, 1, 1, 2}));
  Types types = typesOf(inits);
  Values state = b.makeVariables(types);
  Value counter = b.makeVariable(element);
  counter->isFromDevice = true;
  Block body = b.nest({counter}, [&] {
    b.offer(state);
    return addTurn(state);
  });
  return b.addOp(types,
                 fill("scf.for $ = $ to $ step $ iter_args($) -> ($) : $ {\n$}",
                      counter, begin, end, step, listBindings(state, inits),
                      types, element, body.endWith("scf.yield")),
                 [=](const Values &results) {
                   assign(state, inits);
                   for (int64_t i = begin->scalar().integer,
                                by = step->scalar().integer;
                        by > 0 && i < end->scalar().integer; i += by) {
                     counter->scalar() = {.integer = i};
                     body.run();
                     assign(state, body.yielded);
                   }
                   assign(results, state);
                 });
}

Values addSomeFor(Builder &b) {
  return addFor(b, chooseState(b), [&](const Values &state) {
    return addBody(b, typesOf(state));
  });
}

Values addSomeWhile(Builder &b) {
  Value limit = addTurnLimit(b, I32), condition = nullptr;
  Values inits = chooseState(b);
  Types types = typesOf(inits);
  // The last value of each list counts the turns.
  inits.push_back(addConstant(b, I32, 0));
  Values state = b.makeVariables(typesOf(inits));
  state.back()->isUsed = true;
  Block test = b.nest(state, [&] {
    condition = addComparison(b, "slt", state.back(), limit);
    if (b.random.percent(60)) {
      Value isFirst =
          addComparison(b, "eq", state.back(), addConstant(b, I32, 0));
      Value goesOn = addSomeCondition(b);
      if (b.random.percent(60))
        goesOn = addOperation(b, "arith.ori", {goesOn, isFirst});
      condition = addOperation(b, "arith.andi", {condition, goesOn});
    }
    Values passed = b.random.percent(25)
                        ? addBody(b, types)
                        : Values(state.begin(), state.end() - 1);
    if (b.random.percent(30))
      passed.insert(passed.begin(), pickScalar(b));
    passed.push_back(state.back());
    return passed;
  });
  Values passed = b.makeVariables(typesOf(test.yielded));
  passed.back()->isUsed = true;
  Block body = b.nest(passed, [&] {
    Values next = addBody(b, types);
    next.push_back(
        addOperation(b, "arith.addi", {passed.back(), addConstant(b, I32, 1)}));
    return next;
  });
  Values results =
      b.addOp(typesOf(passed),
              fill("scf.while ($) : ($) -> ($) {\n$} do $",
                   listBindings(state, inits), typesOf(inits), typesOf(passed),
                   test.endWith(fill("scf.condition($)", condition)),
                   body.toRegion("scf.yield")),
              [=](const Values &results) {
                for (assign(state, inits);; assign(state, body.yielded)) {
                  test.run();
                  if (!condition->scalar().integer)
                    break;
                  assign(passed, test.yielded);
                  body.run();
                }
                assign(results, test.yielded);
              });
  results.back()->isUsed = b.random.percent(70);
  return results;
}

Values addSomeCall(Builder &b) {
  Values outer = b.getOffered();
  Block body = b.nest({}, [&] {
    addStatements(b, b.random.between(1, 2));
    Values results = b.getUnused();
    if (results.empty() || b.random.percent(20))
      results.push_back(pickScalar(b));
    return results;
  });

  // The callee takes what its body mentions, under the same names.
  std::string text = body.endWith("return");
  for (const Parameter &parameter : b.parameters)
    outer.push_back(parameter.value);
  Values operands;
  std::vector<std::string> operandTypes;
  for (Value value : outer)
    if (text.find(value->name) != std::string::npos &&
        std::ranges::count(operands, value) == 0) {
      operands.push_back(value);
      operandTypes.push_back(value->getTypeText());
    }
  Types types = typesOf(body.yielded);
  std::string name = fill("@callee$", std::ssize(b.callees));
  b.callees.push_back(fill("func.func private $($) -> ($) {\n$}\n", name,
                           declare(operands), types, text));
  return b.addOp(
      types,
      fill("func.call $($) : ($) -> ($)", name, operands, operandTypes, types),
      [=](const Values &results) {
        body.run();
        assign(results, body.yielded);
      });
}

} // namespace warpfold::test
