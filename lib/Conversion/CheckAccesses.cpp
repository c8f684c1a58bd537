// Requires each access of a kernel to lie within its tensor, as the kernel sees
// that. So it is caught even if it would land in padding or in another buffer.

#include "dialect/Ops.h"
#include "lib/Passes.h"
#include "lib/Support/Index.h"
#include "lib/Support/Names.h"
#include "lib/Target/Plan.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

#define GEN_PASS_DEF_CHECKACCESSESPASS
#include "lib/Passes.h.inc"

namespace {
class Access {
public:
  Access(Operation *op, StringRef verb, TypedValue<MemRefType> buffer)
      : b(op->getLoc(), op),
        view(buffer.getDefiningOp<memref::ReinterpretCastOp>()),
        subject(describeFilePlace(op->getLoc()) + ": error: " + verb.str() +
                (buffer.getType().getMemorySpace() ? " shared memory" : "")) {}

  void checkElement(ValueRange indices) {
    for (auto [axis, index] : llvm::enumerate(indices))
      requireBelow({b, index}, materialize(view.getMixedSizes()[axis]),
                   indices.size() == 1 ? ""
                                       : " along axis " + std::to_string(axis));
  }

  /// The view is a run of adjacent elements, which may cross from one row of
  /// its tensor into the next.
  void checkRun(uint64_t alignment) {
    MemRefType type = view.getType();
    auto tensor = view.getSource().getDefiningOp<memref::ReinterpretCastOp>();
    Index offset = materialize(view.getMixedOffsets().front());
    // A stride may be negative.
    Index lowest = materialize(tensor.getMixedOffsets().front()), span(b, 1);
    for (auto [size, stride] :
         llvm::zip(tensor.getMixedSizes(), tensor.getMixedStrides())) {
      Index reach = (materialize(size) - 1) * materialize(stride);
      lowest = lowest + reach.min(0);
      span = span + reach.max(reach * -1);
    }
    Index first = offset - lowest;
    requireBelow(first, span, "");
    requireBelow(first + (type.getNumElements() - 1), span, "");

    Index address =
        offset * getStorageBytes(type.getElementType()) +
        memref::ExtractAlignedPointerAsIndexOp::create(b, tensor).getResult();
    Index bytes(b, static_cast<int64_t>(alignment)), rest = address % bytes;
    RequireOp::create(b, rest.equals(0),
                      subject + " {} bytes past a multiple of {}",
                      ValueRange{rest, bytes});
  }

private:
  Index materialize(OpFoldResult number) {
    return {b, getValueOrCreateConstantIndexOp(b, b.getLoc(), number)};
  }

  void requireBelow(Index index, Index size, const std::string &where) {
    RequireOp::create(b, (index >= 0) & (index < size),
                      subject + " element {} of {}" + where,
                      ValueRange{index, size});
  }

  ImplicitLocOpBuilder b;
  memref::ReinterpretCastOp view;
  std::string subject;
};

struct CheckAccessesPass : impl::CheckAccessesPassBase<CheckAccessesPass> {
  void runOnOperation() override {
    getOperation()->setAttr(checksAttrName, UnitAttr::get(&getContext()));
    for (auto kernels : getOperation().getOps<gpu::GPUModuleOp>())
      kernels.walk([](Operation *op) {
        StringRef verb =
            isa<memref::LoadOp, vector::LoadOp>(op) ? "reads" : "writes";
        TypeSwitch<Operation *>(op)
            .Case<memref::LoadOp, memref::StoreOp>([&](auto access) {
              Access checked(op, verb, access.getMemref());
              // The first of a run of complex numbers stands for all.
              if (std::optional<uint64_t> alignment = access.getAlignment())
                checked.checkRun(*alignment);
              else
                checked.checkElement(access.getIndices());
            })
            .Case([&](memref::AtomicRMWOp access) {
              Access(op, verb, access.getMemref())
                  .checkElement(access.getIndices());
            })
            .Case<vector::LoadOp, vector::StoreOp>([&](auto access) {
              Access(op, verb, access.getBase())
                  .checkRun(access.getAlignment().value_or(1));
            });
      });
  }
};
} // namespace

} // namespace warpfold
