#include "SparseMatrix.h"

#include "Launch.h"

#include <algorithm>

namespace warpfold::python {

/// In the order of wf_layout.
static constexpr std::array<std::string_view, 4> layoutNames{"ell", "csr",
                                                             "sell", "packed"};

std::string_view SparseMatrix::getLayoutName() const {
  return layoutNames[layout - WF_LAYOUT_ELL];
}

/// The values, the columns, and the offsets if there are any.
static std::vector<View> viewArrays(nb::handle values, nb::handle columns,
                                    nb::handle offsets) {
  constexpr std::array names{"values", "columns", "offsets"};
  std::vector<View> arrays;
  for (nb::handle array : {values, columns, offsets}) {
    if (array.is_none())
      break;
    const char *name = names[arrays.size()];
    const View &view = arrays.emplace_back(View::ofCompact(array));
    if (view.shape.size() != 1)
      refuse(PyExc_ValueError, "a matrix's ", name,
             " must have one axis, but have ", view.shape.size());
    if (view.device != arrays[0].device)
      refuse(PyExc_ValueError, "a matrix's values are on ",
             spellDevice(arrays[0].device), ", but its ", name, " on ",
             spellDevice(view.device));
    if (arrays.size() > 1 && (view.element != arrays[1].element ||
                              (view.element != elementOf(WF_I32) &&
                               view.element != elementOf(WF_I64))))
      refuse(PyExc_TypeError,
             "a matrix's columns and offsets must be both int32 or both int64, "
             "but its ",
             name, " are ", view.type().name());
  }
  if (arrays[0].shape[0] != arrays[1].shape[0])
    refuse(PyExc_ValueError, "the matrix has ", arrays[0].shape[0],
           " values, but ", arrays[1].shape[0], " columns for them");
  return arrays;
}

/// What the structs of all layouts have in common.
template <typename Layout>
static Layout describe(Shape shape, const std::vector<View> &arrays) {
  Layout layout{};
  layout.value_type = arrays[0].type().type;
  layout.index_type = arrays[1].type().type;
  std::tie(layout.rows, layout.columns) = shape;
  layout.values = arrays[0].span();
  layout.column_indices = arrays[1].span();
  return layout;
}

static wf_csr describeCsr(Shape shape, const std::vector<View> &arrays) {
  if (arrays.at(2).shape[0] - 1 != shape.first)
    refuse(PyExc_ValueError, "a matrix of ", shape.first,
           " rows needs one offset more than that, but has ",
           arrays[2].shape[0]);
  auto csr = describe<wf_csr>(shape, arrays);
  csr.entries = arrays[0].shape[0];
  csr.row_offsets = arrays[2].span();
  return csr;
}

static Matrix wrapArrays(wf_layout layout, Shape shape,
                         const std::vector<View> &arrays, int64_t height) {
  const Device &device = getDevice(arrays[0].device);
  int64_t slots = arrays[0].shape[0];
  if (layout == WF_LAYOUT_ELL) {
    auto ell = describe<wf_ell>(shape, arrays);
    ell.width = shape.first > 0 ? slots / shape.first : 0;
    return Matrix::wrapEll(device, ell);
  }
  if (layout == WF_LAYOUT_SELL) {
    auto sell = describe<wf_sell>(shape, arrays);
    sell.slice_height = height;
    sell.slots = slots;
    sell.slice_offsets = arrays.at(2).span();
    return Matrix::wrapSell(device, sell);
  }
  return Matrix::wrapCsr(device, describeCsr(shape, arrays));
}

SparseMatrix SparseMatrix::wrap(std::string_view name, Shape shape,
                                nb::handle values, nb::handle columns,
                                nb::handle offsets, int64_t height) {
  auto layout = wf_layout(
      WF_LAYOUT_ELL + (std::ranges::find(layoutNames, name) - &layoutNames[0]));
  std::vector<View> arrays = viewArrays(values, columns, offsets);
  return {wrapArrays(layout, shape, arrays, height),
          layout,
          shape,
          arrays[0].element,
          arrays[1].element,
          arrays[0].device,
          arrays,
          arrays[0].array};
}

SparseMatrix SparseMatrix::pack(Shape shape, nb::handle values,
                                nb::handle columns, nb::handle offsets,
                                nb::handle sample, bool refreshable) {
  std::vector<View> arrays = viewArrays(values, columns, offsets);
  wf_csr csr = describeCsr(shape, arrays);
  int number = View(sample).device;
  const Device &device = getDevice(number);
  wf_pack_options options{};
  options.refreshable = refreshable;
  auto packWithoutGil = [&] {
    nb::gil_scoped_release release;
    return Matrix::pack(device, csr, options);
  };
  return {packWithoutGil(),  WF_LAYOUT_PACKED, shape, arrays[0].element,
          arrays[1].element, number,           {},    nb::borrow(sample)};
}

void SparseMatrix::validate() const {
  // It reads on the legacy default stream.
  if (device != cpu)
    for (const View &array : arrays)
      Gpu::get(device).order(array.library->getCurrentStream(device), nullptr);
  nb::gil_scoped_release release;
  handle.validate();
}

void SparseMatrix::refresh(nb::handle self, nb::handle values) const {
  View view = View::ofCompact(values);
  Launch launch(device, *view.library);
  launch.use(view);
  launch.keep(self, {handle.get(), handle.bytes()});
  launch.run([&](const wf_call_options &options) {
    handle.refresh(view.span(), options.stream);
  });
}

} // namespace warpfold::python
