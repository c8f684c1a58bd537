// An entry, with what Python makes of its results.

#ifndef WARPFOLD_PYTHON_NATIVE_FUNCTION_H
#define WARPFOLD_PYTHON_NATIVE_FUNCTION_H

#include "Operands.h"

namespace warpfold::python {

class Function {
public:
  /// `wanted` has a Fresh or an Update of _forms.py for each. With None, they
  /// are new arrays just as the entry has them.
  Function(Entry loaded, nb::handle wanted);

  nb::list call(const Operands &operands) const;

private:
  struct Result {
    /// The operand that it is written over, if any.
    std::optional<size_t> target;
    Element element = 0;
    size_t ndim = 0;
    std::vector<size_t> axes = {};
    bool isWeak = false;
  };

  struct Fresh {
    /// The second keeps the memory of the first.
    nb::object array, owner;
  };

  Fresh allocate(size_t index, const Operands &operands, Values arguments,
                 wf_value &value) const;

  Entry entry;
  std::vector<Result> results;
};

} // namespace warpfold::python

#endif // WARPFOLD_PYTHON_NATIVE_FUNCTION_H
