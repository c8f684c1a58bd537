// Cuts a kernel at the folds that cross blocks:
//
//   %r = wf.kernel { load; fold; rest }
//
//   %r = scf.if %one_block {
//     wf.kernel { load; fold; rest }
//   } else {
//     %partials = wf.kernel { load; fold }
//     wf.kernel ins(%partials) { fold; rest }
//   }

#include "dialect/Variance.h"
#include "lib/Passes.h"
#include "lib/Support/Geometry.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Support/Launches.h"
#include "lib/Transforms/Schedule/Phases.h"
#include "lib/Transforms/Schedule/Schedule.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
#define GEN_PASS_DEF_SPLITPHASESPASS
#include "lib/Passes.h.inc"

/// Whether wf-defer-folds has cut `kernel` already.
static bool leavesPartials(KernelOp kernel) {
  return llvm::any_of(kernel.getAllOutputs(), [&](const KernelOutput &output) {
    return llvm::is_contained(output.subscripts, kernel.getPartAxis());
  });
}

namespace {
class PhaseSplitter {
public:
  explicit PhaseSplitter(KernelOp kernel) : host(kernel.getLoc(), kernel) {
    // The kernel will be erased, so the builder needs another op to stand at.
    host.setInsertionPoint(arith::ConstantIndexOp::create(host, 0));
  }

  void split(KernelOp kernel) {
    if (kernel.isAtomic())
      return splitAtomic(kernel);
    bool sharesGroups = !kernel.getFolds(FoldScope::Members).empty() &&
                        !Index(host, kernel.getParts()).is(1);
    if (sharesGroups && kernel.getDomain() == Domain::Tiles)
      return finishPiecesIfAny(kernel);
    if (sharesGroups && (kernel.leavesRuns() || !leavesPartials(kernel)))
      return branch(kernel, FoldScope::Members);
    if (!kernel.getFolds(FoldScope::Groups).empty() &&
        !leavesPartials(kernel) && !Index(host, kernel.getBlocks()).is(1))
      return branch(kernel, FoldScope::Groups);
  }

private:
  void branch(KernelOp kernel, FoldScope scope);
  KernelOp cut(KernelOp kernel, FoldScope scope, Index count);
  KernelOp cutIntoRuns(KernelOp kernel);
  void finishPiecesIfAny(KernelOp kernel);
  void splitAtomic(KernelOp kernel);
  KernelOp buildFinish(KernelDraft &draft, KernelOp kernel);

  /// Stays outside all branches, so that every size is known before them.
  ImplicitLocOpBuilder host;
};
} // namespace

/// Replaces `kernel` by `draft`.
KernelOp PhaseSplitter::buildFinish(KernelDraft &draft, KernelOp kernel) {
  StrategyAttr first = kernel.getStrategyAttr();
  OpBuilder builder(kernel);
  draft.supersede(kernel);
  KernelOp finish = draft.build(builder);
  schedule(finish, chooseFinishStrategy(finish, first), Parts::One, host);
  return finish;
}

KernelOp PhaseSplitter::cut(KernelOp kernel, FoldScope scope, Index count) {
  if (kernel.leavesRuns())
    return cutIntoRuns(kernel);
  // Where the uncut kernel runs, there is no need for scratch.
  count = (count > 1).select(count, 0);

  // The partials lie as the kernel's own operands do, so the finish coalesces.
  Axes subscripts =
      scope == FoldScope::Members ? kernel.getGroupAxes() : Axes();
  auto partPlace =
      static_cast<int32_t>(groupsAreAdjacent(kernel) ? 0 : subscripts.size());
  subscripts.insert(subscripts.begin() + partPlace, kernel.getPartAxis());
  Axes axisMap(kernel.getRank() + 1);
  for (auto [place, axis] : llvm::enumerate(subscripts))
    axisMap[axis] = static_cast<int32_t>(place);
  Values extents(kernel.getExtents());
  extents.push_back(count);
  extents = pick(extents, subscripts);

  Values empties = createPartials(host, kernel, scope, extents);
  KernelOp first = buildFirstPhase(kernel, scope, empties, subscripts);
  KernelDraft draft(kernel.getLoc(), extents, partPlace);
  continueFromPartials(draft, kernel, scope,
                       first.getResults().take_back(empties.size()), subscripts,
                       axisMap, getLaterOutputs(kernel, scope));
  return buildFinish(draft, kernel);
}

/// The first kernel completes the groups that one warp has to itself, and
/// labels each partial with its group. The finish fills in those groups.
KernelOp PhaseSplitter::cutIntoRuns(KernelOp kernel) {
  int32_t part = kernel.getPartAxis();
  Value length = countRunPartials(kernel, host);
  Values empties = createPartials(host, kernel, FoldScope::Members, length);
  Value labels = tensor::EmptyOp::create(host, ArrayRef(ShapedType::kDynamic),
                                         host.getIndexType(), length);

  OpBuilder builder(kernel);
  auto copy = cast<KernelOp>(builder.clone(*kernel));
  Values states = getFoldResults(copy, FoldScope::Members);
  KernelDraft firstDraft(copy);
  for (auto [destination, state] : llvm::zip_equal(empties, states))
    firstDraft.addOutput({destination, state, {part}, Value()});
  firstDraft.addOutput(
      {labels, firstDraft.getIndices()[groupAxis], {part}, Value()});
  ValueRange results = firstDraft.build(builder).getResults();

  SmallVector<KernelOutput> outputs = kernel.getAllOutputs();
  ValueRange partials = results.drop_front(outputs.size());
  for (auto [output, begun] : llvm::zip(outputs, results)) {
    output.destination = begun;
    if (isUniformOutput(output))
      output.result.replaceAllUsesWith(begun);
  }
  llvm::erase_if(outputs, isUniformOutput);
  KernelDraft draft(kernel.getLoc(), {kernel.getExtents()[groupAxis], length},
                    memberAxis, results.back());
  continueFromPartials(draft, kernel, FoldScope::Members, partials, memberAxis,
                       {groupAxis, memberAxis, part}, outputs);
  return buildFinish(draft, kernel);
}

/// Few matrices have pieces, and a tile pays next to nothing for asking whether
/// it is one.
void PhaseSplitter::finishPiecesIfAny(KernelOp kernel) {
  Index hasPieces = Index(host, kernel.getParts()) > 1;
  KernelOp finish = cutIntoRuns(kernel);
  ImplicitLocOpBuilder builder(finish.getLoc(), finish);
  finish.replaceAllUsesWith(emitIf(
      {builder, hasPieces},
      [&] { return Values(builder.clone(*finish)->getResults()); },
      finish.getOutputs()));
  finish.erase();
}

void PhaseSplitter::branch(KernelOp kernel, FoldScope scope) {
  bool isOverMembers = scope == FoldScope::Members;
  Index count(host, isOverMembers ? kernel.getParts() : kernel.getBlocks());
  if (count.getConstant())
    return split(cut(kernel, scope, count));

  Index isSingle = count.equals(1), one(host, 1);
  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel);
  KernelOp whole, parted;
  auto cloneAs = [&](KernelOp &copy) {
    return [&] {
      copy = cast<KernelOp>(builder.clone(*kernel));
      return Values(copy.getResults());
    };
  };
  Values results = emitIf({builder, isSingle}, cloneAs(whole), cloneAs(parted));
  kernel.replaceAllUsesWith(results);
  kernel.erase();

  for (OpOperand &operand : whole.getScheduleMutable().slice(1, 2))
    if (operand.get() == count)
      operand.set(one);
  split(whole);
  split(cut(parted, scope, count));
}

/// One kernel sets the accumulators to their identities, and the next folds
/// into them. A third runs the code that follows, if there is any.
void PhaseSplitter::splitAtomic(KernelOp kernel) {
  SmallVector<KernelOutput> pending =
      getLaterOutputs(kernel, FoldScope::Members);
  SmallVector<FoldOp> folds = kernel.getFolds(FoldScope::Members);

  KernelDraft reset(kernel.getLoc(), {}, {});
  SmallVector<Value> directResults;
  for (FoldOp fold : folds) {
    Value identity = arith::ConstantOp::create(
        reset.body, cast<TypedAttr>(fold.getIdentities()[0]));
    auto *direct = llvm::find_if(pending, [&](const KernelOutput &output) {
      return output.yielded == fold.getResult(0);
    });
    directResults.push_back(direct == pending.end() ? Value() : direct->result);
    if (direct == pending.end()) {
      reset.write(host, identity, {});
      continue;
    }
    reset.addOutput({direct->destination, identity, {}, Value()});
    pending.erase(direct);
  }
  OpBuilder builder(kernel);
  KernelOp identities = reset.build(builder);
  schedule(identities,
           chooseFinishStrategy(identities, kernel.getStrategyAttr()),
           Parts::One, host);

  KernelOp first =
      buildFirstPhase(kernel, FoldScope::Members, identities.getResults(), {});
  KernelDraft draft(kernel.getLoc(), {}, {});
  IRMapping mapping;
  for (auto [fold, total, direct] : llvm::zip(
           folds, first.getResults().take_back(folds.size()), directResults)) {
    mapping.map(fold.getResult(0), draft.read(total, {}));
    if (direct)
      direct.replaceAllUsesWith(total);
  }
  if (pending.empty())
    return kernel.erase();
  for (KernelOutput &output : pending) {
    output.yielded = draft.cloneSlice(
        kernel, output.yielded, mapping,
        [&](const KernelInput &input) { return draft.borrow(input, {}); });
    draft.addOutput(output);
  }
  buildFinish(draft, kernel);
}

namespace {
struct SplitPhasesPass : impl::SplitPhasesPassBase<SplitPhasesPass> {
  void runOnOperation() override {
    for (KernelOp kernel : getKernels(getOperation())) {
      if (failed(requireSchedule(kernel)))
        return signalPassFailure();
      PhaseSplitter(kernel).split(kernel);
    }
    eraseDeadHostOps(getOperation());
  }
};
} // namespace
} // namespace warpfold
