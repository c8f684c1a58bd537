#include "lib/Conversion/ComplexAccesses.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace warpfold {

static constexpr int64_t parts = 2;

/// Null unless `type` is that of a complex number.
static VectorType getVectorType(Type type) {
  auto pair = dyn_cast<LLVM::LLVMStructType>(type);
  return pair ? VectorType::get(parts, pair.getBody().front()) : nullptr;
}

static void alignWhole(auto op, VectorType type) {
  op.setAlignment(
      std::max<uint64_t>(op.getAlignment().value_or(1),
                         parts * type.getElementTypeBitWidth() / 8));
}

static Value getPlace(ImplicitLocOpBuilder &b, int64_t part) {
  return LLVM::ConstantOp::create(b, b.getI64IntegerAttr(part));
}

static void join(LLVM::LoadOp load, VectorType type) {
  ImplicitLocOpBuilder b(load.getLoc(), load);
  auto whole = LLVM::LoadOp::create(b, type, load.getAddr());
  whole.setAlignment(load.getAlignment());
  alignWhole(whole, type);
  Value pair = LLVM::PoisonOp::create(b, load.getType());
  for (int64_t part = 0; part < parts; ++part)
    pair = LLVM::InsertValueOp::create(
        b, pair, LLVM::ExtractElementOp::create(b, whole, getPlace(b, part)),
        part);
  IRRewriter(b).replaceOp(load, pair);
}

static void join(LLVM::StoreOp store, VectorType type) {
  ImplicitLocOpBuilder b(store.getLoc(), store);
  Value whole = LLVM::PoisonOp::create(b, type);
  for (int64_t part = 0; part < parts; ++part) {
    Value own = LLVM::ExtractValueOp::create(b, store.getValue(), part);
    whole = LLVM::InsertElementOp::create(b, whole, own, getPlace(b, part));
  }
  store.getValueMutable().set(whole);
  alignWhole(store, type);
}

void joinComplexAccesses(Operation *module) {
  module->walk([](Operation *op) {
    if (auto load = dyn_cast<LLVM::LoadOp>(op)) {
      if (VectorType type = getVectorType(load.getType()))
        join(load, type);
    } else if (auto store = dyn_cast<LLVM::StoreOp>(op)) {
      if (VectorType type = getVectorType(store.getValue().getType()))
        join(store, type);
    } else if (auto local = dyn_cast<LLVM::AllocaOp>(op)) {
      if (VectorType type = getVectorType(local.getElemType()))
        alignWhole(local, type);
    }
  });
}

} // namespace warpfold
