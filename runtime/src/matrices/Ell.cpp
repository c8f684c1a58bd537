// The ELL layout, over the caller's own arrays.

#include "format/MatrixLayouts.h"
#include "matrices/Matrix.h"
#include "support/ElementTypes.h"

namespace warpfold::runtime {

static constexpr std::array integerFields{format::ell::width};
static constexpr std::array arrayFields{format::ell::columns,
                                        format::ell::values};

const Layout ellLayout{WF_LAYOUT_ELL, format::ell::name, integerFields,
                       arrayFields};

/// The array in `buffer` that has an element for each slot.
static Region claimSlots(const wf_ell &ell, wf_span buffer, wf_type type,
                         std::string_view name) {
  int64_t bytes;
  if (__builtin_mul_overflow(ell.rows, ell.width, &bytes) ||
      __builtin_mul_overflow(bytes, sizeOf(type), &bytes))
    refuse(ell.rows, " rows of width ", ell.width, " overflow 64 bits");
  return claim(buffer, bytes, sizeOf(type), name);
}

wf_matrix wrapEll(wf_device_kind device, const wf_ell &ell) {
  if (sizeOf(ell.value_type) == 0)
    refuse("value_type is not a wf_type");
  if (ell.index_type != WF_I32 && ell.index_type != WF_I64)
    refuse("index_type must be i32 or i64, but is ", nameOf(ell.index_type));
  if (ell.rows < 0 || ell.columns < 0 || ell.width < 0)
    refuse("rows, columns and width must not be negative, but are ", ell.rows,
           ", ", ell.columns, " and ", ell.width);

  Region columns =
      claimSlots(ell, ell.column_indices, ell.index_type, "column_indices");
  Region values = claimSlots(ell, ell.values, ell.value_type, "values");
  return {.layout = &ellLayout,
          .device = device,
          .valueType = ell.value_type,
          .indexType = ell.index_type,
          .extents = {ell.rows, ell.columns},
          .integers = {ell.width},
          .arrays = {columns, values}};
}

} // namespace warpfold::runtime
