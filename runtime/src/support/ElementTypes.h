// The names and sizes of the types that a caller gives, which may be no types.

#ifndef WARPFOLD_RUNTIME_SUPPORT_ELEMENTTYPES_H
#define WARPFOLD_RUNTIME_SUPPORT_ELEMENTTYPES_H

#include "format/ElementTypes.h"

namespace warpfold::runtime {

constexpr const char *nameOf(wf_type type) {
  const format::ElementType *element = format::findElementType(type);
  return element ? element->name : "?";
}

constexpr unsigned sizeOf(wf_type type) {
  const format::ElementType *element = format::findElementType(type);
  return element ? element->bytes : 0;
}

/// Of a type that is one.
constexpr unsigned alignmentOf(wf_type type, bool isOnGpu) {
  return format::alignmentOf(*format::findElementType(type), isOnGpu);
}

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_SUPPORT_ELEMENTTYPES_H
