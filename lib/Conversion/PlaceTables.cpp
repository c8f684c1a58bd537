//   %x = wf.lookup dense<[2, 3, 5]> : tensor<3xi32>[%i] : i32
//
//   memref.global "private" constant @table.0 = dense<[2, 3, 5]>
//   %x = memref.load @table.0[min(%i, 2)]

#include "dialect/Ops.h"
#include "lib/Conversion/Buffer.h"
#include "lib/Passes.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

#define GEN_PASS_DEF_PLACETABLESPASS
#include "lib/Passes.h.inc"

/// As a vector of what memory holds of its elements.
static DenseElementsAttr toStorage(DenseElementsAttr table) {
  Type storage = getStorageType(table.getElementType());
  table = table.reshape(table.getType().clone(table.size()));
  if (!table.getElementType().isIntOrIndex())
    return table.bitcast(storage);
  return table.mapValues(storage, [&](const APInt &number) {
    return number.zext(storage.getIntOrFloatBitWidth());
  });
}

namespace {
class Tables {
public:
  explicit Tables(gpu::GPUModuleOp module) : module(module) {}

  void replace(LookupOp lookup) {
    ImplicitLocOpBuilder b(lookup.getLoc(), lookup);
    auto table = cast<DenseElementsAttr>(lookup.getTable());
    Index position(b, 0);
    for (auto [index, extent] :
         llvm::zip_equal(lookup.getIndices(), table.getType().getShape()))
      position = position * extent + Index(b, index).unsignedMin(extent - 1);
    memref::GlobalOp global = declare(table, lookup.getLoc());
    Value memory =
        memref::GetGlobalOp::create(b, global.getType(), global.getSymName());
    lookup.replaceAllUsesWith(viewAsVector(b, b, memory,
                                           b.getIndexAttr(table.size()),
                                           lookup.getType())
                                  .load({position}));
    lookup.erase();
  }

private:
  memref::GlobalOp declare(DenseElementsAttr table, Location loc) {
    memref::GlobalOp &global = globals[table];
    if (global)
      return global;
    auto b = ImplicitLocOpBuilder::atBlockBegin(loc, module.getBody());
    DenseElementsAttr stored = toStorage(table);
    // No kernel has a dot in its name.
    return global = memref::GlobalOp::create(
               b, "table." + std::to_string(globals.size() - 1),
               b.getStringAttr("private"),
               MemRefType::get(stored.size(), stored.getElementType()), stored,
               /*constant=*/true, /*alignment=*/IntegerAttr());
  }

  gpu::GPUModuleOp module;
  DenseMap<Attribute, memref::GlobalOp> globals;
};

struct PlaceTablesPass : impl::PlaceTablesPassBase<PlaceTablesPass> {
  void runOnOperation() override {
    Tables tables(getOperation());
    getOperation().walk([&](LookupOp lookup) { tables.replace(lookup); });
  }
};
} // namespace

} // namespace warpfold
