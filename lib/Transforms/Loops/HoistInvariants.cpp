// Moves before a loop the kernels that depend on nothing that it carries. This
// comes before fusion, which would mix them with those that do. So a map moves
// only if its tensor is cheaper to read than to compute:
//
//   for { x = x / sum(b) + (2 * c) + (d * e) }
//
//   s = sum(b); t = d * e; for { x = x / s + (2 * c) + t }

#include "lib/Passes.h"
#include "lib/Support/Faults.h"
#include "lib/Support/Launches.h"
#include "lib/Transforms/Fuse/Cost.h"
#include "lib/Transforms/Normalize/OpKernels.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

#define GEN_PASS_DEF_HOISTINVARIANTSPASS
#include "lib/Passes.h.inc"

/// About so many ops take as long as loading one byte more.
static constexpr int64_t opsPerByte = 8;

/// Whether `kernel` patches a tensor, or makes one that a kernel or a branch
/// then takes over. Each turn needs its own.
static bool isOfPatches(KernelOp kernel) {
  return kernel.hasOutput(OutputRole::Patch) ||
         llvm::any_of(kernel->getUses(), [&](OpOperand &use) {
           auto user = dyn_cast<KernelOp>(use.getOwner());
           return user ? user.isDpsInit(&use)
                       : isa<scf::YieldOp>(use.getOwner()) &&
                             use.getOwner()->getBlock() != kernel->getBlock();
         });
}

/// Whether `op` may run though its loop takes no turn: it cannot fault, and it
/// ends. Of all patterns, only a packed matrix has been checked before the
/// call, and a sort's offsets are sound.
static bool isHarmless(Operation &op) {
  auto kernel = dyn_cast<KernelOp>(op);
  if (!kernel)
    return isa<tensor::EmptyOp, tensor::ExtractOp, tensor::ExtractSliceOp,
               tensor::CastOp>(op);
  if (isOfPatches(kernel))
    return false;
  if (checksItsPattern(kernel)) {
    auto maker = kernel.getPattern().getDefiningOp<KernelOp>();
    if (!maker || !maker.sorts())
      return false;
  }
  auto findHarm = [](Operation *inner) {
    return isa<CheckOp, LimitOp, LoopLikeOpInterface>(inner)
               ? WalkResult::interrupt()
               : WalkResult::advance();
  };
  return !kernel.walk(findHarm).wasInterrupted();
}

static Value lookThroughViews(Value tensor) {
  while (isa_and_present<tensor::ExtractSliceOp, tensor::CastOp>(
      tensor.getDefiningOp()))
    tensor = tensor.getDefiningOp()->getOperand(0);
  return tensor;
}

/// The inputs of which `kernel` reads another element at each point.
static Values getStreams(KernelOp kernel) {
  Values streams;
  for (const KernelInput &input : kernel.getAllInputs())
    if (input.subscripts && input.subscripts->size() == kernel.getRank())
      streams.push_back(input.value);
  return streams;
}

using KernelSet = DenseSet<Operation *>;

/// The maps that work on indices and broadcasts alone, such as an outer
/// product. Their tensors may be far larger than memory.
static KernelSet findImplicitMaps(func::FuncOp entry) {
  KernelSet maps;
  for (KernelOp kernel : getKernels(entry))
    if (!kernel.hasFolds() && llvm::all_of(getStreams(kernel), [&](Value in) {
          return maps.contains(lookThroughViews(in).getDefiningOp());
        }))
      maps.insert(kernel);
  return maps;
}

namespace {
class Hoister {
public:
  Hoister(LoopLikeOpInterface loop, KernelSet &implicitMaps)
      : loop(loop), implicitMaps(implicitMaps) {}

  /// Leaves dead ops, both before the loop and in it.
  void hoist() {
    // A map that stays may feed a kernel that moves, so all are copied.
    SmallVector<KernelOp> invariants;
    OpBuilder before(loop);
    for (Region *region : loop.getLoopRegions())
      for (Operation &op : region->getOps()) {
        if (!llvm::all_of(op.getOperands(),
                          [&](Value in) { return isInvariant(in); }) ||
            !isHarmless(op))
          continue;
        Operation *copy = before.clone(op, copies);
        if (implicitMaps.contains(&op))
          implicitMaps.insert(copy);
        if (auto kernel = dyn_cast<KernelOp>(op))
          invariants.push_back(kernel);
      }
    for (KernelOp kernel : invariants)
      if (isWorthStoring(kernel))
        llvm::for_each(kernel.getResults(), [&](Value old) { useCopy(old); });
  }

private:
  /// What a turn spends on each element of a map, once the maps before it have
  /// fused with it.
  struct Work {
    llvm::SmallSetVector<Value, 4> streams;
    int64_t ops = 0;
  };

  bool isInvariant(Value value) {
    return loop.isDefinedOutsideOfLoop(value) || copies.contains(value);
  }

  bool isImplicit(Value tensor) const {
    return implicitMaps.contains(lookThroughViews(tensor).getDefiningOp());
  }

  bool isReadByEachTurn(Value tensor) {
    return llvm::any_of(tensor.getUsers(), [&](Operation *user) {
      return loop->isProperAncestor(user) && !copies.contains(user);
    });
  }

  Work getWork(KernelOp map) {
    Work work{{}, getCost(map, map.getYieldedValues()).ops};
    for (Value stream :
         llvm::SmallSetVector<Value, 4>(llvm::from_range, getStreams(map))) {
      auto earlier = staying.find(lookThroughViews(stream).getDefiningOp());
      if (earlier != staying.end()) {
        work.streams.insert_range(earlier->second.streams);
        work.ops = std::min(work.ops + earlier->second.ops, maxCopiedOps);
      } else if (!isImplicit(stream) && !isReadByEachTurn(stream)) {
        work.streams.insert(stream);
      }
    }
    return work;
  }

  /// Fusion stores such a tensor, or recomputes it, wherever it is made.
  static bool isReadOften(KernelOp map) {
    return llvm::any_of(map->getUses(), [](OpOperand &use) {
      auto reader = dyn_cast<KernelOp>(use.getOwner());
      return reader &&
             (use.get() == reader.getPattern() ||
              getRepeats(reader, reader.getInput(use)) == Repeats::Often);
    });
  }

  bool isWorthStoring(KernelOp kernel) {
    if (kernel.hasFolds())
      return kernel.getGroupAxes().size() <= 1 ||
             !llvm::all_of(getStreams(kernel),
                           [&](Value in) { return isImplicit(in); });
    if (kernel.getRank() == 0 || isReadOften(kernel))
      return true;
    Work work = getWork(kernel);
    if (!implicitMaps.contains(kernel) &&
        countBytes(work.streams.getArrayRef()) + work.ops / opsPerByte >
            countBytes(kernel.getResults()))
      return true;
    staying[kernel] = std::move(work);
    return false;
  }

  /// Of one element of each.
  static int64_t countBytes(ValueRange tensors) {
    int64_t bytes = 0;
    for (Type type : tensors.getTypes())
      bytes += getStorageBytes(getElementType(type));
    return bytes;
  }

  /// What a loop carries will be overwritten, so each turn must make it anew.
  void useCopy(Value old) {
    Value hoisted = copies.lookup(old);
    for (OpOperand &use : llvm::make_early_inc_range(old.getUses())) {
      bool isCarried = isa<scf::YieldOp, LoopLikeOpInterface>(use.getOwner());
      use.set(isCarried ? emitCopy(use.getOwner(), hoisted) : hoisted);
    }
  }

  LoopLikeOpInterface loop;
  KernelSet &implicitMaps;
  /// From each invariant op to the same before the loop.
  IRMapping copies;
  DenseMap<Operation *, Work> staying;
};

struct HoistInvariantsPass
    : impl::HoistInvariantsPassBase<HoistInvariantsPass> {
  void runOnOperation() override {
    KernelSet implicitMaps = findImplicitMaps(getOperation());
    for (LoopLikeOpInterface loop : getLoops(getOperation()))
      Hoister(loop, implicitMaps).hoist();
    eraseDeadHostOps(getOperation());
  }
};
} // namespace

} // namespace warpfold
