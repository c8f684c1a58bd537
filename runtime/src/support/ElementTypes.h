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

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_SUPPORT_ELEMENTTYPES_H
