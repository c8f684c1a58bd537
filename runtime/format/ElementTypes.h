// The element types. The compiler, the runtime, the tools and the Python
// extension all take what they know of them from this table.

#ifndef WARPFOLD_FORMAT_ELEMENTTYPES_H
#define WARPFOLD_FORMAT_ELEMENTTYPES_H

#include "warpfold/warpfold.h"

#include <array>
#include <cstdint>
#include <string_view>

namespace warpfold::format {

enum class ElementKind : uint8_t { Bool, Integer, Float, BrainFloat, Complex };

struct ElementType {
  wf_type type;
  /// As sources and plans spell it.
  const char *name;
  ElementKind kind;
  /// In memory.
  unsigned bytes;
  /// The stored bits of a float's significand.
  int fractionBits = 0;

  constexpr bool isFloat() const { return fractionBits > 0; }
  constexpr bool isComplex() const { return kind == ElementKind::Complex; }
};

inline constexpr auto elementTypes = [] {
  using enum ElementKind;
  return std::to_array<ElementType>({
      {WF_I1, "i1", Bool, 1},
      {WF_I8, "i8", Integer, 1},
      {WF_I16, "i16", Integer, 2},
      {WF_I32, "i32", Integer, 4},
      {WF_I64, "i64", Integer, 8},
      {WF_F16, "f16", Float, 2, 10},
      {WF_BF16, "bf16", BrainFloat, 2, 7},
      {WF_F32, "f32", Float, 4, 23},
      {WF_F64, "f64", Float, 8, 52},
      {WF_COMPLEX_F32, "complex<f32>", Complex, 8},
      {WF_COMPLEX_F64, "complex<f64>", Complex, 16},
  });
}();

/// Null for what is no type.
constexpr const ElementType *findElementType(wf_type type) {
  size_t row = static_cast<size_t>(type) - WF_I1;
  return row < elementTypes.size() ? &elementTypes[row] : nullptr;
}

constexpr const ElementType *findElementType(std::string_view name) {
  for (const ElementType &element : elementTypes)
    if (name == element.name)
      return &element;
  return nullptr;
}

/// The type of the two parts of a complex `element`, or else `element` itself.
constexpr const ElementType &partOf(const ElementType &element) {
  if (!element.isComplex())
    return *findElementType(element.type);
  return *findElementType(element.type == WF_COMPLEX_F32 ? WF_F32 : WF_F64);
}

/// A GPU moves a complex number in one access. A host, whose languages align it
/// only as its parts, does not.
constexpr unsigned alignmentOf(const ElementType &element, bool isOnGpu) {
  return (isOnGpu ? element : partOf(element)).bytes;
}

} // namespace warpfold::format

#endif // WARPFOLD_FORMAT_ELEMENTTYPES_H
