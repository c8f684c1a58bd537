#include "lib/Transforms/Schedule/LoneRows.h"

#include "dialect/Variance.h"
#include "lib/Support/DeviceLimits.h"
#include "lib/Support/Hazards.h"
#include "lib/Support/Index.h"
#include "lib/Support/Launches.h"
#include "lib/Support/Patches.h"
#include "lib/Transforms/Fuse/Fusion.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Kernels of one block that hand scalars on to each other, in their order.
using Chain = SetVector<Operation *>;

static bool isScalar(Value value) {
  auto tensor = dyn_cast<TensorType>(value.getType());
  return tensor && tensor.getRank() == 0;
}

static Chain findChain(KernelOp first) {
  Chain chain;
  chain.insert(first);
  auto isHandedOn = [&](Value value) {
    return isScalar(value) && chain.contains(value.getDefiningOp());
  };
  for (KernelOp kernel : first->getBlock()->getOps<KernelOp>())
    if (llvm::any_of(kernel.getInputs(), isHandedOn))
      chain.insert(kernel);
  return chain;
}

static bool isReturned(Operation *user) {
  return isa<tensor::ExtractOp>(user)
             ? llvm::all_of(user->getUsers(), isReturned)
             : isa<func::ReturnOp>(user);
}

/// Whether `kernel` loses nothing in a branch. No prologue crosses one, so its
/// scalars must stay in the chain.
static bool suitsBranch(KernelOp kernel, const Chain &chain) {
  if (!kernel.getGroupAxes().empty() || kernel.getStrategyAttr() ||
      hasLimits(kernel) || kernel.hasOutput(OutputRole::Patch) ||
      !getOverwritersOfReads(kernel).empty())
    return false;
  for (Value input : kernel.getInputs())
    if (auto maker = input.getDefiningOp<KernelOp>();
        maker && isScalar(input) && !chain.contains(maker))
      return false;
  for (OpOperand &use : kernel->getUses()) {
    Operation *user =
        kernel->getBlock()->findAncestorOpInBlock(*use.getOwner());
    if (!chain.contains(user) && (user->isBeforeInBlock(chain.back()) ||
                                  (isScalar(use.get()) && !isReturned(user))))
      return false;
  }
  return true;
}

/// Whether a loop or a branch lies among the kernels.
static bool spansControl(const Chain &chain) {
  return llvm::any_of(llvm::make_range(chain.front()->getIterator(),
                                       chain.back()->getIterator()),
                      llvm::IsaPred<scf::IfOp, scf::WhileOp>);
}

/// Whether `kernel` might need a copy that its sweeps, one by one, do not.
static bool risksHazard(KernelOp kernel, Block &entry) {
  return !getOverwrites(entry).empty() &&
         llvm::any_of(kernel.getAllInputs(), [&](const KernelInput &input) {
           return isa<TensorType>(input.value.getType()) &&
                  !isScalar(input.value) &&
                  (input.subscripts != kernel.getAllAxes() ||
                   input.value.getDefiningOp<tensor::ExtractSliceOp>());
         });
}

/// Merges the kernels of `block` into one of several sweeps, or returns null.
static KernelOp mergeSweeps(Block &block) {
  auto kernels = llvm::to_vector(block.getOps<KernelOp>());
  KernelOp merged = kernels.front();
  Location loc = merged.getLoc();
  for (KernelOp next : llvm::drop_begin(kernels)) {
    merged = merge(merged, next, NewSweeps::EvenOfWhole).value_or(nullptr);
    if (!merged)
      return nullptr;
  }
  // That of a later kernel notes why it is apart from the first.
  merged->setLoc(loc);
  simplify(merged);
  merged = cast<KernelOp>(*block.getOps<KernelOp>().begin());
  return countSweeps(merged) > 1 ? merged : nullptr;
}

/// Fills `side` with copies of the kernels, and yields those of `results`.
static void copyInto(Block &side, const Chain &chain, ValueRange results) {
  auto builder = OpBuilder(chain.front()->getContext());
  builder.setInsertionPointToEnd(&side);
  IRMapping mapping;
  for (Operation *kernel : chain)
    builder.clone(*kernel, mapping);
  scf::YieldOp::create(builder, chain.back()->getLoc(),
                       llvm::map_to_vector(results, [&](Value result) {
                         return mapping.lookup(result);
                       }));
}

static void mergeWhereShort(const Chain &chain) {
  auto first = cast<KernelOp>(chain.front());
  Values results;
  for (Operation *kernel : chain)
    for (Value result : kernel->getResults())
      if (!llvm::all_of(result.getUsers(),
                        [&](Operation *user) { return chain.contains(user); }))
        results.push_back(result);

  ImplicitLocOpBuilder host(first.getLoc(), chain.back());
  auto branch = scf::IfOp::create(host, ValueRange(results).getTypes(),
                                  Index::boolean(host, true),
                                  /*addThenBlock=*/true, /*addElseBlock=*/true);
  copyInto(*branch.thenBlock(), chain, results);
  copyInto(*branch.elseBlock(), chain, results);
  KernelOp merged = mergeSweeps(*branch.thenBlock());
  if (!merged || risksHazard(merged, *branch->getBlock()))
    return branch.erase();
  host.setInsertionPoint(branch);
  Index fits = productOf(host, first.getExtents(), first.getAllAxes()) <=
               countMembersOnChip(merged);
  if (fits.is(0))
    return branch.erase();
  branch.getConditionMutable().assign(fits);

  IRRewriter rewriter(host);
  rewriter.replaceAllUsesWith(results, branch.getResults());
  for (Operation *kernel : llvm::reverse(chain))
    kernel->erase();
  if (fits.isTrue()) {
    scf::YieldOp yield = branch.thenYield();
    rewriter.inlineBlockBefore(branch.thenBlock(), branch);
    rewriter.replaceOp(branch, yield.getOperands());
    yield.erase();
  }
}

void mergeLoneRows(func::FuncOp entry) {
  SmallVector<Chain> chains;
  for (KernelOp first : entry.getOps<KernelOp>())
    if (Chain chain = findChain(first);
        first.hasFolds() && chain.size() > 1 && !spansControl(chain) &&
        llvm::all_of(chain, [&](Operation *kernel) {
          return suitsBranch(cast<KernelOp>(kernel), chain);
        }))
      chains.push_back(chain);
  llvm::for_each(chains, mergeWhereShort);
  if (!chains.empty())
    eraseDeadHostOps(entry);
}

} // namespace warpfold
