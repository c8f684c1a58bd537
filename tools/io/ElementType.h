// The types of the elements that files and programs exchange.

#ifndef WARPFOLD_TOOLS_IO_ELEMENTTYPE_H
#define WARPFOLD_TOOLS_IO_ELEMENTTYPE_H

#include "format/ElementTypes.h"

#include <cstddef>
#include <cstdint>
#include <iosfwd>

namespace warpfold::io {

/// Numbered as the runtime's types, so that a cast converts between the two.
enum class ElementType : uint8_t {
  I1 = WF_I1,
  I8 = WF_I8,
  I16 = WF_I16,
  I32 = WF_I32,
  I64 = WF_I64,
  F16 = WF_F16,
  BF16 = WF_BF16,
  F32 = WF_F32,
  F64 = WF_F64,
  ComplexF32 = WF_COMPLEX_F32,
  ComplexF64 = WF_COMPLEX_F64,
};

constexpr const format::ElementType &traitsOf(ElementType type) {
  return *format::findElementType(static_cast<wf_type>(type));
}

/// Prints the type as programs spell it: "f32".
std::ostream &operator<<(std::ostream &os, ElementType type);

/// In bytes. An `i1` takes one.
size_t sizeOf(ElementType type);

constexpr bool isFloat(ElementType type) { return traitsOf(type).isFloat(); }

constexpr bool isComplex(ElementType type) {
  return traitsOf(type).isComplex();
}

/// The type of the two parts of a complex `type`, or else `type` itself.
constexpr ElementType partOf(ElementType type) {
  return static_cast<ElementType>(format::partOf(traitsOf(type)).type);
}

// The following two are for the types that are not complex.

/// Whether `value` is in the type's range: a float may round but not overflow,
/// and an integer must be exact. That limits `i64` to below 2^53, from where a
/// double may already be the rounding of another integer.
bool canHold(ElementType type, double value);

/// Writes `value` as one element, rounded to nearest even. Throws unless the
/// type can hold it.
void store(ElementType type, double value, std::byte *element);

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_ELEMENTTYPE_H
