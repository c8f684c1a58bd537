// Describes a module's entries to programs and to people.

#include "Module.h"

using namespace warpfold::runtime;

static std::vector<wf_operand> describe(std::span<const Operand> operands) {
  std::vector<wf_operand> descriptions;
  for (const Operand &operand : operands) {
    const ValueType &type = operand.type;
    descriptions.push_back(
        {.struct_size = sizeof(wf_operand),
         .name = operand.name.c_str(),
         .kind = type.kind,
         .type = type.element,
         .rank = type.rank,
         .extents = {},
         .layout = type.layout ? type.layout->id : wf_layout{},
         .index_type = type.indexType});
    std::ranges::copy(type.extents, descriptions.back().extents);
  }
  return descriptions;
}

static std::string spell(std::span<const Operand> operands) {
  std::string list;
  for (const Operand &operand : operands)
    list += concat(list.empty() ? "" : ", ", operand.name,
                   operand.name.empty() ? "" : ": ", operand.type.spelling());
  return list;
}

static std::string spell(const Function &function) {
  std::string results = spell(function.results());
  if (function.results().size() != 1)
    results = concat("(", results, ")");
  return concat(function.name, "(", spell(function.arguments()), ") -> ",
                results);
}

wf_module::wf_module(std::unique_ptr<Executable> loaded)
    : executable(std::move(loaded)) {
  for (const Function &function : executable->plan.functions)
    entries.push_back({*executable, function, spell(function),
                       describe(function.arguments()),
                       describe(function.results())});
}

const wf_entry &wf_module::find(std::string_view name) const {
  for (const wf_entry &entry : entries)
    if (entry.function.name == name)
      return entry;
  std::string known;
  for (const wf_entry &entry : entries)
    known += concat("\n  ", entry.signature);
  fail(WF_ERROR_NOT_FOUND, "no entry '", name, "'; the module has",
       known.empty() ? " none" : ":", known);
}
