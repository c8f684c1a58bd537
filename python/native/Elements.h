// The element types. Python knows each by its position in the list.

#ifndef WARPFOLD_PYTHON_NATIVE_ELEMENTS_H
#define WARPFOLD_PYTHON_NATIVE_ELEMENTS_H

#include "format/ElementTypes.h"

#include <nanobind/ndarray.h>

#include <algorithm>
#include <array>
#include <string>

namespace warpfold::python {

struct ElementType {
  nanobind::dlpack::dtype_code code;
  uint8_t bytes;
  wf_type type;

  nanobind::dlpack::dtype toDlPack() const {
    return {uint8_t(code), uint8_t(8 * bytes), 1};
  }

  const format::ElementType &traits() const {
    return *format::findElementType(type);
  }

  /// As NumPy has it.
  std::string name() const {
    using enum nanobind::dlpack::dtype_code;
    if (code == Bool)
      return "bool";
    return (code == Int       ? "int"
            : code == UInt    ? "uint"
            : code == Float   ? "float"
            : code == Complex ? "complex"
                              : "bfloat") +
           std::to_string(8 * bytes);
  }
};

/// The runtime's types, and then its integers again as unsigned ones.
inline constexpr auto elementTypes = [] {
  using enum nanobind::dlpack::dtype_code;
  using format::ElementKind;
  constexpr size_t integers = std::ranges::count(
      format::elementTypes, ElementKind::Integer, &format::ElementType::kind);
  std::array<ElementType, format::elementTypes.size() + integers> all{};
  auto *next = all.begin(), *nextUnsigned = all.end() - integers;
  for (const format::ElementType &element : format::elementTypes) {
    auto as = [&](nanobind::dlpack::dtype_code code) {
      return ElementType{code, uint8_t(element.bytes), element.type};
    };
    switch (element.kind) {
    case ElementKind::Bool:
      *next++ = as(Bool);
      break;
    case ElementKind::Integer:
      *next++ = as(Int);
      *nextUnsigned++ = as(UInt);
      break;
    case ElementKind::Float:
      *next++ = as(Float);
      break;
    case ElementKind::BrainFloat:
      *next++ = as(Bfloat);
      break;
    case ElementKind::Complex:
      *next++ = as(Complex);
      break;
    }
  }
  return all;
}();

using Element = uint8_t;

/// Of the integers, the signed one.
constexpr Element elementOf(wf_type type) {
  Element element = 0;
  while (elementTypes.at(element).type != type)
    ++element;
  return element;
}

} // namespace warpfold::python

#endif // WARPFOLD_PYTHON_NATIVE_ELEMENTS_H
