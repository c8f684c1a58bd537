// Replaces all allocations by views of one, which the runtime supplies.

#include "dialect/Ops.h"
#include "format/PlanFormat.h"
#include "lib/Passes.h"
#include "lib/Support/HostValues.h"
#include "lib/Support/Index.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_PACKSCRATCHPASS
#include "lib/Passes.h.inc"

namespace {
/// The ops of the entry's block from the first use of a buffer to the last.
struct Lifetime {
  Operation *first = nullptr, *last = nullptr;

  void extend(Value buffer, Block &entry) {
    for (Operation *user : buffer.getUsers()) {
      Operation *op = entry.findAncestorOpInBlock(*user);
      if (!first || op->isBeforeInBlock(first))
        first = op;
      if (!last || last->isBeforeInBlock(op))
        last = op;
      for (Value view : op->getResults())
        if (isa<MemRefType>(view.getType()))
          extend(view, entry);
    }
  }
};

struct Slot {
  memref::AllocOp shape;
  Value offset;
  Operation *lastUse;
};

struct PackScratchPass : impl::PackScratchPassBase<PackScratchPass> {
  void runOnOperation() override {
    Block &entry = getOperation().front();
    auto allocations = llvm::to_vector(entry.getOps<memref::AllocOp>());
    if (allocations.empty())
      return;
    ImplicitLocOpBuilder host(getOperation().getLoc(), hoistHostOps(entry));

    Index end(host, 0);
    SmallVector<Slot> slots;
    Values offsets;
    for (memref::AllocOp allocation : allocations) {
      Lifetime lifetime;
      lifetime.extend(allocation, entry);
      Slot *slot = llvm::find_if(slots, [&](Slot &slot) {
        return slot.shape.getType() == allocation.getType() &&
               llvm::equal(slot.shape.getDynamicSizes(),
                           allocation.getDynamicSizes()) &&
               slot.lastUse->isBeforeInBlock(lifetime.first);
      });
      if (slot == slots.end()) {
        slot = &slots.emplace_back(Slot{allocation, end, nullptr});
        end =
            end + getBytes(host, allocation).ceilDiv(format::scratchAlignment) *
                      format::scratchAlignment;
      }
      slot->lastUse = lifetime.last;
      offsets.push_back(slot->offset);
    }

    Value arena = memref::AllocOp::create(
        host, MemRefType::get({ShapedType::kDynamic}, host.getI8Type()),
        ValueRange{end});
    for (auto [allocation, offset] : llvm::zip(allocations, offsets)) {
      IRRewriter rewriter(allocation);
      rewriter.replaceOpWithNewOp<memref::ViewOp>(
          allocation, allocation.getType(), arena, offset,
          allocation.getDynamicSizes());
    }
  }

  static Index getBytes(ImplicitLocOpBuilder &host,
                        memref::AllocOp allocation) {
    Values sizes = getValueOrCreateConstantIndexOp(host, host.getLoc(),
                                                   allocation.getMixedSizes());
    return productOf(host, sizes, wf::firstAxes(sizes.size())) *
           wf::getStorageBytes(allocation.getType().getElementType());
  }
};
} // namespace
} // namespace warpfold
