#include "Functions.h"

#include "Program.h"
#include "lib/Compiler.h"

#include <map>

namespace warpfold::test {

template <typename T>
static T apply(const std::string &name, T operand) {
  static const Device cpu(WF_CPU);
  static std::map<std::string, Entry> entries;
  if (!entries.contains(name)) {
    std::string source = forType("func.func @f(%x: $T) -> $T {\n%y = " + name +
                                     " %x : $T\nreturn %y : $T\n}",
                                 typeOf<T>());
    entries.emplace(
        name, Module::loadImage(cpu, compileForCpu({source, name})).entry("f"));
  }
  T result{};
  entries.at(name).call(
      {immediate(operand)},
      {wf_scalar(typeOf<T>(), wf_span_of(&result, sizeof result))});
  return result;
}

Number applyFunction(const std::string &name, Element element, Number operand) {
  return {.real = element == F64
                      ? apply(name, operand.real)
                      : apply(name, static_cast<float>(operand.real))};
}

} // namespace warpfold::test
