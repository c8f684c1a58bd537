// A sparse matrix as plans see it, whatever its layout: extents, and numbered
// fields that are integers or device arrays.

#ifndef WARPFOLD_RUNTIME_MATRICES_MATRIX_H
#define WARPFOLD_RUNTIME_MATRICES_MATRIX_H

#include "support/Region.h"

#include <array>
#include <span>
#include <vector>

namespace warpfold::runtime {

struct Layout {
  wf_layout id;
  std::string_view name;
  std::span<const std::string_view> integerFields;
  std::span<const std::string_view> arrayFields;
};

extern const Layout ellLayout;

inline constexpr std::array layouts{&ellLayout};

} // namespace warpfold::runtime

struct wf_matrix {
  const warpfold::runtime::Layout *layout;
  wf_device_kind device;
  wf_type valueType;
  wf_type indexType;
  std::array<int64_t, 2> extents;
  /// Both in the order of the layout's fields.
  std::vector<int64_t> integers;
  std::vector<warpfold::runtime::Region> arrays;
};

namespace warpfold::runtime {

wf_matrix wrapEll(wf_device_kind device, const wf_ell &ell);

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_MATRIX_H
