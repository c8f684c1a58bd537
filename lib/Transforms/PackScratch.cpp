// Replaces all allocations by views of one, which the runtime supplies.

#include "dialect/Ops.h"
#include "format/PlanFormat.h"
#include "lib/Passes.h"
#include "lib/Support/HostValues.h"
#include "lib/Support/Index.h"
#include "lib/Support/Launches.h"

#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <map>

using namespace mlir;

namespace warpfold {
#define GEN_PASS_DEF_PACKSCRATCHPASS
#include "lib/Passes.h.inc"

/// A warp's access to a vector that starts so falls into the fewest cache
/// lines. With 16, an iteration of CG on 4096^2 took 8% longer on an H200.
constexpr int64_t vectorAlignment = 256;

namespace {
/// Positions in the entry, from the first to the last.
struct Span {
  int64_t first = std::numeric_limits<int64_t>::max(), last = -1;
};

class Lifetimes {
public:
  explicit Lifetimes(func::FuncOp entry) {
    int64_t position = 0;
    entry.walk<WalkOrder::PreOrder>(
        [&](Operation *op) { spans[op].first = position++; });
    entry.walk([&](Operation *op) {
      Span &span = spans[op];
      span.last = std::max(span.last, span.first);
      spans[op->getParentOp()].last = span.last;
    });
  }

  /// A buffer that a loop or a branch uses from outside lives through all of
  /// that.
  Span of(Value buffer) const {
    Span lifetime;
    extend(lifetime, buffer, *buffer.getParentBlock());
    return lifetime;
  }

private:
  void extend(Span &lifetime, Value buffer, Block &home) const {
    for (Operation *user : buffer.getUsers()) {
      Operation *op = home.findAncestorOpInBlock(*user);
      lifetime = {std::min(lifetime.first, spans.at(op).first),
                  std::max(lifetime.last, spans.at(op).last)};
      // A branch's kernels will load its condition again.
      for (Value derived : op->getResults())
        extend(lifetime, derived, home);
    }
  }

  DenseMap<Operation *, Span> spans;
};

/// The innermost side of a host's branch that `op` lies in, if any.
Block *getHostSide(Operation *op) {
  for (; op; op = op->getParentOp())
    if (auto branch = dyn_cast_if_present<scf::IfOp>(op->getParentOp());
        branch && isHostBranch(branch))
      return op->getBlock();
  return nullptr;
}

/// `bytes` if the host takes `side`. Else it may have any value, or none.
Index countIfTaken(Block *side, Index bytes) {
  for (; side; side = getHostSide(side->getParentOp())) {
    auto branch = cast<scf::IfOp>(side->getParentOp());
    Index condition(bytes.getBuilder(), branch.getCondition());
    bytes = side == branch.thenBlock() ? condition.select(bytes, 0)
                                       : condition.select(0, bytes);
  }
  return bytes;
}

struct Slot {
  memref::AllocOp shape;
  /// Outside this, the slot may be empty.
  Block *side;
  Value offset;
  int64_t lastUse;
};

struct PackScratchPass : impl::PackScratchPassBase<PackScratchPass> {
  void runOnOperation() override {
    Block &entry = getOperation().front();
    SmallVector<memref::AllocOp> allocations;
    entry.walk([&](memref::AllocOp allocation) {
      if (!isa<wf::ResidentOp>(allocation->getParentOp()))
        allocations.push_back(allocation);
    });
    if (allocations.empty())
      return;
    ImplicitLocOpBuilder host(getOperation().getLoc(), hoistHostOps(entry));

    Index end(host, 0);
    SmallVector<Slot> slots;
    Values offsets;
    Lifetimes lifetimes(getOperation());
    std::multimap<int64_t, memref::AllocOp> byFirstUse;
    for (auto allocation : allocations)
      byFirstUse.emplace(lifetimes.of(allocation).first, allocation);
    allocations = llvm::to_vector(llvm::make_second_range(byFirstUse));
    for (memref::AllocOp allocation : allocations) {
      Span lifetime = lifetimes.of(allocation);
      Slot *slot = llvm::find_if(slots, [&](Slot &slot) {
        return slot.shape.getType() == allocation.getType() &&
               llvm::equal(slot.shape.getDynamicSizes(),
                           allocation.getDynamicSizes()) &&
               (!slot.side || slot.side->findAncestorOpInBlock(*allocation)) &&
               slot.lastUse < lifetime.first;
      });
      if (slot == slots.end()) {
        if (!allocation.getDynamicSizes().empty())
          end = end.ceilDiv(vectorAlignment) * vectorAlignment;
        slot = &slots.emplace_back(
            Slot{allocation, getHostSide(allocation), end, 0});
        end = end +
              countIfTaken(
                  slot->side,
                  getBytes(host, allocation).ceilDiv(format::scratchAlignment) *
                      format::scratchAlignment);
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
