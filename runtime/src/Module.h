// A loaded module and its entries, as the C interface hands them out.

#ifndef WARPFOLD_RUNTIME_MODULE_H
#define WARPFOLD_RUNTIME_MODULE_H

#include "devices/Device.h"

struct wf_entry {
  const warpfold::runtime::Executable &executable;
  const warpfold::runtime::Function &function;
  std::string signature;
  std::vector<wf_operand> arguments;
  std::vector<wf_operand> results;
};

struct wf_module {
  explicit wf_module(std::unique_ptr<warpfold::runtime::Executable> loaded);

  /// Fails with a list of the entries that there are.
  const wf_entry &find(std::string_view name) const;

  std::unique_ptr<warpfold::runtime::Executable> executable;
  std::vector<wf_entry> entries;
};

#endif // WARPFOLD_RUNTIME_MODULE_H
