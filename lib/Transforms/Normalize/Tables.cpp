#include "lib/Transforms/Normalize/Tables.h"

#include "lib/Support/Complex.h"
#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace warpfold {

/// Each kernel's text holds its tables, and the driver parses that at each
/// load.
static constexpr int64_t maxElements = 1 << 16;

LogicalResult checkTable(arith::ConstantOp op) {
  auto elements = cast<ElementsAttr>(op.getValue());
  if (isa<SplatElementsAttr>(elements))
    return success();
  if (elements.size() > maxElements)
    return op.emitOpError("has ")
           << elements.size() << " elements that differ, but a table has up to "
           << maxElements << "; pass it as an argument";
  auto resource = dyn_cast<DenseResourceElementsAttr>(elements);
  if (!resource)
    return success();
  int64_t bytes = std::ssize(resource.getData());
  int64_t needed =
      elements.size() * wf::getStorageBytes(elements.getElementType());
  if (bytes != needed)
    return op.emitOpError("needs ") << needed << " bytes of the resource '"
                                    << resource.getRawHandle().getKey()
                                    << "', but the file has " << bytes;
  return success();
}

static DenseElementsAttr toDense(ElementsAttr elements) {
  ShapedType type = elements.getShapedType();
  if (auto dense = dyn_cast<DenseElementsAttr>(elements))
    return dense;
  auto resource = dyn_cast<DenseResourceElementsAttr>(elements);
  if (!resource)
    return DenseElementsAttr::get(
        type, llvm::to_vector(elements.getValues<Attribute>()));
  // A resource has a byte for each of these, and the attribute a bit.
  if (type.getElementType().isInteger(1))
    return DenseElementsAttr::get(
        type, ArrayRef(llvm::to_vector_of<bool>(resource.getData())));
  return DenseElementsAttr::getFromRawBuffer(type, resource.getData());
}

static KernelDraft draftTable(Operation *op) {
  auto type = cast<ShapedType>(op->getResult(0).getType());
  return {op->getLoc(), Shapes(op).fromSizes(type, {}),
          wf::firstAxes(type.getRank())};
}

static Value lookUp(KernelDraft &draft, DenseElementsAttr table) {
  ImplicitLocOpBuilder &b = draft.body;
  Type type = table.getElementType();
  if (table.empty())
    return emitZero(b, type);
  if (isa<ComplexType>(type)) {
    SmallVector<APFloat> real, imaginary;
    for (const std::complex<APFloat> &number :
         table.getValues<std::complex<APFloat>>()) {
      real.push_back(number.real());
      imaginary.push_back(number.imag());
    }
    ShapedType ofParts = table.getType().clone(getPartType(type));
    return joinParts(
        b, Values{lookUp(draft, DenseElementsAttr::get(ofParts, real)),
                  lookUp(draft, DenseElementsAttr::get(ofParts, imaginary))});
  }
  if (table.isSplat())
    return arith::ConstantOp::create(b, table.getSplatValue<TypedAttr>());
  return wf::LookupOp::create(b, type, table, draft.getIndices());
}

static Values buildConstant(Operation *op, DenseElementsAttr table) {
  KernelDraft draft = draftTable(op);
  return buildFor(op, draft, lookUp(draft, table), draft.getAllAxes());
}

Values normalizeTable(arith::ConstantOp op) {
  return buildConstant(op, toDense(cast<ElementsAttr>(op.getValue())));
}

/// Bisects `elements`, of which the first has the number `first`.
static Value select(KernelDraft &draft, Index position, ValueRange elements,
                    int64_t first = 0) {
  if (llvm::all_equal(elements))
    return draft.capture(elements.front());
  int64_t half = std::ssize(elements) / 2;
  Value early = select(draft, position, elements.take_front(half), first);
  Value late = select(draft, position, elements.drop_front(half), first + half);
  return (position < first + half).select(early, late);
}

Values normalizeTable(tensor::FromElementsOp op) {
  SmallVector<Attribute> constants(op.getElements().size());
  if (llvm::all_of_zip(op.getElements(), constants,
                       [](Value element, Attribute &constant) {
                         return matchPattern(element, m_Constant(&constant));
                       }))
    return buildConstant(op, DenseElementsAttr::get(op.getType(), constants));

  KernelDraft draft = draftTable(op);
  Value position = Index(draft.body, 0);
  for (auto [axis, extent] : llvm::enumerate(op.getType().getShape()))
    position = Index(draft.body, position) * extent + draft.getIndices()[axis];
  return buildFor(op, draft,
                  select(draft, {draft.body, position}, op.getElements()),
                  draft.getAllAxes());
}

} // namespace warpfold
