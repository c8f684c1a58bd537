// A sparse matrix as plans see it, whatever its layout: extents, and numbered
// fields that are integers or device arrays.

#ifndef WARPFOLD_RUNTIME_MATRICES_MATRIX_H
#define WARPFOLD_RUNTIME_MATRICES_MATRIX_H

#include "devices/DeviceNumber.h"
#include "format/MatrixLayouts.h"
#include "support/Region.h"

#include <bitset>
#include <memory>
#include <span>
#include <vector>

namespace warpfold::runtime {

class Device;
class KeptTranspose;
class Refresher;

struct Layout {
  wf_layout id;
  std::string_view name;
  std::span<const std::string_view> integerFields;
  std::span<const std::string_view> arrayFields;
};

extern const Layout ellLayout, csrLayout, sellLayout, packedLayout;

inline constexpr std::array layouts{&ellLayout, &csrLayout, &sellLayout,
                                    &packedLayout};

/// Indexed by format::packed::Encoding.
using Encodings = std::bitset<format::packed::encodingNames.size()>;

} // namespace warpfold::runtime

struct wf_matrix {
  int64_t integer(std::string_view field) const;
  warpfold::runtime::Region array(std::string_view field) const;
  size_t bytes() const;

  const warpfold::runtime::Layout *layout;
  std::shared_ptr<warpfold::runtime::Device> device;
  /// The number of the device that has the arrays, or `anyGpu`.
  int place;
  wf_type valueType;
  wf_type indexType;
  std::array<int64_t, 2> extents;
  /// Both in the order of the layout's fields. Arrays that no plan can name
  /// come last.
  std::vector<int64_t> integers{};
  std::vector<warpfold::runtime::Region> arrays{};

  // Of a packed matrix.
  warpfold::runtime::Encodings encodings{};
  std::vector<std::shared_ptr<void>> allocations{};
  std::shared_ptr<const warpfold::runtime::Refresher> refresher{};
  /// Null for one that is kept as the transpose of another.
  std::shared_ptr<warpfold::runtime::KeptTranspose> transpose{};
};

#endif // WARPFOLD_RUNTIME_MATRICES_MATRIX_H
