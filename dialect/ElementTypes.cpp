#include "dialect/ElementTypes.h"

#include "dialect/Ops.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace warpfold::wf {

static bool matches(const format::ElementType &element, Type type) {
  switch (element.kind) {
  case format::ElementKind::Bool:
    return type.isSignlessInteger(1);
  case format::ElementKind::Integer:
    return type.isSignlessInteger(8 * element.bytes);
  case format::ElementKind::Complex:
    return isa<ComplexType>(type) &&
           matches(format::partOf(element),
                   cast<ComplexType>(type).getElementType());
  case format::ElementKind::Float:
  case format::ElementKind::BrainFloat:
    auto real = dyn_cast<FloatType>(type);
    return real && real.getWidth() == 8 * element.bytes &&
           std::cmp_equal(real.getFPMantissaWidth(), element.fractionBits + 1);
  }
  llvm_unreachable("unknown kind of element");
}

const format::ElementType *findStoredType(Type type) {
  if (type.isIndex())
    return format::findElementType(WF_I64);
  for (const format::ElementType &element : format::elementTypes)
    if (matches(element, type))
      return &element;
  return nullptr;
}

std::string listStoredTypes() {
  auto names = llvm::map_to_vector(format::elementTypes,
                                   [](const format::ElementType &element) {
                                     return StringRef(element.name);
                                   });
  return llvm::join(llvm::drop_end(names), ", ") + " or " + names.back().str();
}

bool isElementType(Type type) { return findStoredType(type) != nullptr; }

Type getElementType(Type type) {
  if (auto matrix = dyn_cast<MatrixType>(type))
    return matrix.getValueType();
  return getElementTypeOrSelf(type);
}

unsigned getStorageBytes(Type elementType) {
  if (elementType.isIndex())
    return sizeof(int64_t);
  if (auto pair = dyn_cast<ComplexType>(elementType))
    return 2 * getStorageBytes(pair.getElementType());
  return llvm::divideCeil(elementType.getIntOrFloatBitWidth(), 8);
}

} // namespace warpfold::wf
