#include "Builder.h"

#include <sstream>
#include <utility>

namespace warpfold::test {

std::string Block::endWith(const std::string &terminator) const {
  std::istringstream lines(
      text + fill("$ $ : $", terminator, yielded, typesOf(yielded)));
  std::string indented;
  for (std::string line; std::getline(lines, line);)
    indented += "  " + line + "\n";
  return indented;
}

std::string Block::toRegion(const std::string &terminator) const {
  return fill("{\n^bb0($):\n$}", declare(arguments), endWith(terminator));
}

Value Builder::makeVariable(const Type &type) {
  // All names have one length, so that none is the start of another.
  std::string name = fill("%v$", 1000 + std::ssize(variables));
  variables.push_back({name, type, Elements(countOf(type.shape))});
  return &variables.back();
}

Values Builder::makeVariables(const Types &types) {
  Values values;
  for (const Type &type : types)
    values.push_back(makeVariable(type));
  return values;
}

Value Builder::addParameter(const Type &type, Elements elements) {
  Value value = makeVariable(type);
  value->elements = std::move(elements);
  value->isUsed = true;
  parameters.push_back({value});
  return value;
}

Values Builder::addOp(const Types &types, const std::string &text,
                      const std::function<void(const Values &)> &evaluate) {
  Values results = makeVariables(types);
  current->text += fill("$ = $\n", results, text);
  current->steps.emplace_back([=] { evaluate(results); });
  return results;
}

Value Builder::addOp(const Type &type, const std::string &text,
                     const std::function<void(Elements &)> &evaluate) {
  return addOp(Types{type}, text,
               [=](const Values &results) { evaluate(results[0]->elements); })
      .front();
}

Block Builder::nest(const Values &arguments,
                    const std::function<Values()> &addOps) {
  Block block;
  block.arguments = arguments;
  Block *outer = std::exchange(current, &block);
  size_t firstOfOuter = std::exchange(firstOfBlock, offered.size());
  ++depth;
  offer(arguments);
  block.yielded = addOps();
  --depth;
  offered.resize(std::exchange(firstOfBlock, firstOfOuter));
  current = outer;
  return block;
}

void Builder::offer(const Values &values) {
  offered.insert(offered.end(), values.begin(), values.end());
}

Values Builder::getOffered() const {
  Values values;
  for (const Parameter &parameter : parameters)
    if (!parameter.matrix && !parameter.isByValue)
      values.push_back(parameter.value);
  values.insert(values.end(), offered.begin(), offered.end());
  return values;
}

Values Builder::getUnused() const {
  Values values(offered.begin() + firstOfBlock, offered.end());
  std::erase_if(values, [](Value value) { return value->isUsed; });
  return values;
}

} // namespace warpfold::test
