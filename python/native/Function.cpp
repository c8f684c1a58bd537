#include "Function.h"

#include <nanobind/stl/vector.h>

#include <numeric>

namespace warpfold::python {

Function::Function(Entry loaded, nb::handle wanted) : entry(std::move(loaded)) {
  if (wanted.is_none()) {
    for (const wf_operand &result : entry.results()) {
      std::vector<size_t> axes(result.rank);
      std::iota(axes.begin(), axes.end(), 0);
      results.push_back({{}, elementOf(result.type), axes.size(), axes});
    }
    return;
  }
  nb::object codeOf = nb::module_::import_("warpfold._elements").attr("code");
  for (nb::handle result : wanted)
    if (nb::hasattr(result, "operand"))
      results.push_back({nb::cast<size_t>(result.attr("operand"))});
    else
      results.push_back({{},
                         nb::cast<Element>(codeOf(result.attr("dtype"))),
                         nb::cast<size_t>(result.attr("ndim")),
                         nb::cast<std::vector<size_t>>(result.attr("axes")),
                         nb::cast<bool>(result.attr("weak"))});
}

Function::Fresh Function::allocate(size_t index, const Operands &operands,
                                   Values arguments, wf_value &value) const {
  const Result &result = results[index];
  std::array<int64_t, WF_MAX_RANK> extents{};
  if (!result.axes.empty())
    throwIfFailed(wf_entry_result_extents(
        entry.get(), arguments.data(), arguments.size(), index, &extents[0]));
  std::vector<int64_t> shape(result.ndim, 1);
  for (size_t position = 0; position < result.axes.size(); ++position)
    shape.at(result.axes[position]) = extents.at(position);

  const Library &library = *operands.library;
  nb::object array = library.empty(shape, result.element, operands.device);
  const ElementType &type = elementTypes[result.element];
  value = wf_tensor(type.type, {}, result.axes.size(), extents.data());
  if (result.axes.empty())
    value.kind = WF_SCALAR;
  if (library.address.is_none()) {
    View view(array);
    value.memory = view.span();
    return {array, view.capsule};
  }
  auto address = nb::cast<uintptr_t>(library.address(array));
  value.memory = {reinterpret_cast<void *>(address),
                  std::accumulate(shape.begin(), shape.end(),
                                  size_t{type.bytes}, std::multiplies())};
  return {array, array};
}

static void checkWritable(const Operand &target) {
  if (!target.view)
    refuse(PyExc_TypeError, "only an array can be updated in place");
  if (target.view->isReadOnly || target.view->library->wrote.is_none())
    refuse(PyExc_ValueError, "assignment destination is read-only");
  if (target.view->isCopy)
    refuse(PyExc_ValueError,
           "an array that is updated in place must be aligned, in the "
           "machine's byte order, and contiguous along one axis if it has "
           "four, with no conjugation pending; pass a copy");
}

nb::list Function::call(const Operands &operands) const {
  size_t count = operands.all.size();
  std::vector<wf_value> values;
  values.reserve(count + results.size());
  for (const Operand &operand : operands.all)
    values.push_back(operand.value);
  Values arguments(values.data(), count);

  Launch launch(operands.device, *operands.library);
  std::vector<Fresh> fresh;
  std::vector<View> copies;
  for (size_t index = 0; index < results.size(); ++index) {
    wf_value &value = values.emplace_back();
    std::optional<size_t> target = results[index].target;
    if (!target) {
      fresh.push_back(allocate(index, operands, arguments, value));
      launch.useFresh(fresh.back().owner, value.memory);
      continue;
    }
    const Operand &operand = operands.all.at(*target);
    concerningOperand(*target, [&] { checkWritable(operand); });
    value = operand.value;
    // A scalar result may alias nothing.
    if (value.kind == WF_SCALAR) {
      launch.use(copies.emplace_back(operand.view->copy()));
      values[*target].memory = copies.back().span();
    }
  }
  operands.lendTo(launch);
  for (const Result &result : results)
    if (result.target) {
      const View &view = *operands.all[*result.target].view;
      view.library->wrote(view.array);
    }
  launch.run([&](const wf_call_options &options) {
    entry.call(arguments, {values.data() + count, results.size()}, options);
  });

  nb::list outputs;
  const nb::object &finish = operands.library->finish;
  auto next = fresh.begin();
  for (const Result &result : results)
    if (result.target)
      outputs.append(nb::none());
    else if (finish.is_none())
      outputs.append(next++->array);
    else
      outputs.append(finish(next++->array, result.isWeak, operands.sample));
  return outputs;
}

} // namespace warpfold::python
