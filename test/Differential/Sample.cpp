#include "Sample.h"

#include "Operands.h"
#include "Ops.h"

#include <algorithm>

namespace warpfold::test {

static Values addEntryBody(Builder &b) {
  if (b.hasBadData)
    b.offer(b.random.oneOf({addSomeUpdates, addSomeWorkOfDeviceSize})(b));
  addStatements(b,
                b.hasBadData ? b.random.between(0, 2) : b.random.between(2, 6));
  Values results = b.getUnused();
  while (results.empty() || b.random.percent(30))
    results.push_back(b.random.oneOf(b.getOffered()));
  return results;
}

/// Moves the results that can be written over an argument to the front, and
/// returns those arguments.
static std::vector<size_t> chooseAliases(Builder &b, Values &results) {
  std::vector<size_t> aliases;
  for (Value &result : results) {
    std::vector<size_t> choices;
    for (size_t i = 0; i < b.parameters.size(); ++i)
      if (result->type.isTensor() &&
          b.parameters[i].value->type == result->type &&
          std::ranges::count(aliases, i) == 0)
        choices.push_back(i);
    if (choices.empty() || b.random.percent(25))
      continue;
    std::swap(result, results[aliases.size()]);
    aliases.push_back(b.random.oneOf(choices));
  }
  return aliases;
}

static Argument toArgument(Builder &b, const Parameter &parameter) {
  if (parameter.matrix)
    return *parameter.matrix;
  Value value = parameter.value;
  Element element = value->type.element, part = partOf(element);
  Elements parts = toParts(element, value->elements);
  if (!value->type.isTensor() &&
      (parameter.isByValue || b.random.percent(50))) {
    wf_value scalar = wf_immediate(storageOf(element), toBits(part, parts[0]));
    if (isComplex(element))
      scalar.imaginary_bits = toBits(part, parts[1]);
    return scalar;
  }
  Array array(storageOf(part), {std::ssize(parts)});
  for (int64_t i = 0; i < std::ssize(parts); ++i)
    array.setBits(i, toBits(part, parts[i]));
  return Array(array.bytes, value->type.shape, storageOf(element));
}

static std::string describeParameters(const Builder &b) {
  std::string text;
  for (const Parameter &parameter : b.parameters) {
    Value value = parameter.value;
    if (value->type.isTensor())
      text += fill("// $ has the shape [$]\n", value, value->type.shape);
    else if (!parameter.matrix)
      text += fill("// $ is $\n", value,
                   toLiteral(value->type.element, value->scalar()));
  }
  for (const SparseMatrix &matrix : b.matrices)
    text += fill("// $ is $ by $, with $ entries\n", matrix.value,
                 matrix.contents.rows, matrix.contents.columns,
                 std::ssize(matrix.contents.entries));
  return text;
}

static std::string printEntry(const Builder &b, const Block &body,
                              const std::vector<size_t> &aliases) {
  Values arguments;
  for (const Parameter &parameter : b.parameters)
    arguments.push_back(parameter.value);
  std::vector<std::string> results;
  for (Value result : body.yielded)
    results.push_back(toText(result->type));
  for (size_t i = 0; i < aliases.size(); ++i)
    results[i] += fill(" {wf.may_alias = [$]}", aliases[i]);
  return fill("func.func @$($) -> ($) {\n$}\n", Sample::entry,
              declare(arguments), results, body.endWith("return"));
}

Sample::Sample(uint64_t seed, bool hasBadData) {
  Builder b(seed);
  Random &random = b.random;
  for (int64_t count = random.between(1, 3); count > 0; --count)
    b.palette.push_back(
        random.oneOf({I1,    I8,  I16,  I32, I32,        I32,       I64, I64,
                      Index, F16, BF16, F32, F32,        F32,       F32, F32,
                      F32,   F64, F64,  F64, ComplexF32, ComplexF64}));
  b.hasFullPrecision = random.percent(75);
  b.hasBadData = hasBadData;
  b.hasAtomics = random.percent(8);
  strategy = random.percent(85) ? chooseStrategy(b, " ", true) : "";

  Block body = b.nest({}, [&] { return addEntryBody(b); });
  std::vector<size_t> aliases = chooseAliases(b, body.yielded);
  for (const std::string &callee : b.callees)
    source += callee;
  source += printEntry(b, body, aliases);

  Placement odd{random.oneOf({0, 1, 1, 2, 3}), random.oneOf({0, 1, 3, 16}),
                aliases};
  for (const Placement &placement : {Placement(), odd}) {
    calls.push_back({{}, placement});
    for (const Parameter &parameter : b.parameters)
      calls.back().arguments.push_back(toArgument(b, parameter));
  }
  description = fill(
      "// seed $, strategy '$'\n$// The second call is in place, "
      "at offset $ with padding $.\n$",
      seed, strategy, describeParameters(b), odd.offset, odd.padding, source);

  if (hasBadData)
    return;
  body.run();
  for (Value result : body.yielded)
    results.push_back(*result);
}

} // namespace warpfold::test
