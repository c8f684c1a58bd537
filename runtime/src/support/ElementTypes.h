// The names and sizes of the element types.

#ifndef WARPFOLD_RUNTIME_SUPPORT_ELEMENTTYPES_H
#define WARPFOLD_RUNTIME_SUPPORT_ELEMENTTYPES_H

#include "warpfold/warpfold.h"

#include <array>
#include <optional>
#include <string_view>

namespace warpfold::runtime {

struct ElementType {
  const char *name;
  unsigned size;
};

/// Indexed by wf_type. The first stands for all that is no type.
inline constexpr std::array<ElementType, 10> elementTypes{{
    {"?", 0},
    {"i1", 1},
    {"i8", 1},
    {"i16", 2},
    {"i32", 4},
    {"i64", 8},
    {"f16", 2},
    {"bf16", 2},
    {"f32", 4},
    {"f64", 8},
}};

constexpr const ElementType &elementType(wf_type type) {
  auto index = static_cast<size_t>(type);
  return elementTypes[index < elementTypes.size() ? index : 0];
}

constexpr const char *nameOf(wf_type type) { return elementType(type).name; }
constexpr unsigned sizeOf(wf_type type) { return elementType(type).size; }

constexpr std::optional<wf_type> findType(std::string_view name) {
  for (size_t index = WF_I1; index < elementTypes.size(); ++index)
    if (name == elementTypes[index].name)
      return static_cast<wf_type>(index);
  return std::nullopt;
}

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_SUPPORT_ELEMENTTYPES_H
