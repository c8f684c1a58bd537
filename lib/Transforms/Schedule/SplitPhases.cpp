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
#include "lib/Transforms/Schedule/Schedule.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
#define GEN_PASS_DEF_SPLITPHASESPASS
#include "lib/Passes.h.inc"

namespace {
/// Splits one kernel of the function's own block.
class PhaseSplitter {
public:
  explicit PhaseSplitter(KernelOp kernel) : host(kernel.getLoc(), kernel) {
    // The kernel will be erased, so the builder needs another op to stand at.
    host.setInsertionPoint(arith::ConstantIndexOp::create(host, 0));
  }

  void split(KernelOp kernel) {
    if (kernel.isAtomic())
      return splitAtomic(kernel);
    if (!kernel.getFolds(FoldScope::Members).empty() &&
        !Index(host, kernel.getParts()).is(1))
      return branch(kernel, FoldScope::Members);
    if (!kernel.getFolds(FoldScope::Groups).empty() &&
        !Index(host, kernel.getBlocks()).is(1))
      return branch(kernel, FoldScope::Groups);
  }

private:
  void branch(KernelOp kernel, FoldScope scope);
  KernelOp cut(KernelOp kernel, FoldScope scope, Index count);
  KernelOp cutIntoRuns(KernelOp kernel, Index count);
  Values createPartials(KernelOp kernel, FoldScope scope, ValueRange extents);
  void splitAtomic(KernelOp kernel);
  KernelOp buildFinish(KernelDraft &draft, KernelOp kernel);

  /// Stays outside all branches, so that every size is known before them.
  ImplicitLocOpBuilder host;
};
} // namespace

/// Whether `output` is written before the folds of `scope` are complete.
static bool comesFirst(KernelOp kernel, const KernelOutput &output,
                       FoldScope scope) {
  return output.subscripts.size() >
         (scope == FoldScope::Members ? kernel.getGroupAxes().size() : 0);
}

static Values getFoldResults(KernelOp kernel, FoldScope scope) {
  Values results;
  for (FoldOp fold : kernel.getFolds(scope))
    llvm::append_range(results, fold.getResults());
  return results;
}

/// Turns a copy of `kernel` into its first phase: the outputs that come first,
/// followed by the results of the folds, stored into `destinations`.
static KernelOp buildFirstPhase(KernelOp kernel, FoldScope scope,
                                ValueRange destinations,
                                ArrayRef<int32_t> subscripts) {
  OpBuilder builder(kernel);
  auto copy = cast<KernelOp>(builder.clone(*kernel));
  Values states = getFoldResults(copy, scope);

  KernelDraft draft(copy);
  draft.removeOutputs([&](const KernelOutput &output) {
    return !comesFirst(kernel, output, scope);
  });
  for (auto [destination, state] : llvm::zip_equal(destinations, states))
    draft.addOutput({destination, state, Axes(subscripts), Value()});
  eraseDeadOps(draft.getBlock());
  KernelOp first = draft.build(builder);

  unsigned next = 0;
  for (KernelOutput &output : kernel.getAllOutputs())
    if (comesFirst(kernel, output, scope))
      output.result.replaceAllUsesWith(first.getResult(next++));
  return first;
}

/// Replaces `kernel` by `draft`.
KernelOp PhaseSplitter::buildFinish(KernelDraft &draft, KernelOp kernel) {
  StrategyAttr first = kernel.getStrategyAttr();
  OpBuilder builder(kernel);
  draft.supersede(kernel);
  KernelOp finish = draft.build(builder);
  schedule(finish, chooseFinishStrategy(finish, first), Parts::One, host);
  return finish;
}

Values PhaseSplitter::createPartials(KernelOp kernel, FoldScope scope,
                                     ValueRange extents) {
  Values empties;
  SmallVector<int64_t> shape(extents.size(), ShapedType::kDynamic);
  for (Value state : getFoldResults(kernel, scope))
    empties.push_back(
        tensor::EmptyOp::create(host, shape, state.getType(), extents));
  return empties;
}

/// Gives `draft` the folds of `scope`, over `partials`, and then `outputs`. Its
/// axis for each of the kernel's axes and for `part` is in `axisMap`.
static void continueFromPartials(KernelDraft &draft, KernelOp kernel,
                                 FoldScope scope, ValueRange partials,
                                 ArrayRef<int32_t> subscripts,
                                 ArrayRef<int32_t> axisMap,
                                 ArrayRef<KernelOutput> outputs) {
  IRMapping mapping;
  if (scope == FoldScope::Members)
    for (int32_t axis : kernel.getGroupAxes())
      mapping.map(kernel.getIndices()[axis], draft.getIndices()[axisMap[axis]]);
  auto clone = [&](Value value) {
    return draft.cloneSlice(
        kernel, value, mapping,
        [&](const KernelInput &input) { return draft.borrow(input, axisMap); });
  };
  for (FoldOp fold : kernel.getFolds(scope)) {
    SetVector<Value> captured;
    getUsedValuesDefinedAbove(fold.getRegion(), captured);
    llvm::for_each(captured, clone);
    auto copy = cast<FoldOp>(draft.body.clone(*fold, mapping));
    copy.setScope(FoldScope::Members);
    for (OpOperand &operand : copy->getOpOperands()) {
      operand.set(draft.read(partials.front(), mapAxes(subscripts, axisMap)));
      partials = partials.drop_front();
    }
  }
  for (const KernelOutput &output : outputs)
    draft.addOutput({output.destination, clone(output.yielded),
                     mapAxes(output.subscripts, axisMap), output.result});
}

KernelOp PhaseSplitter::cut(KernelOp kernel, FoldScope scope, Index count) {
  // Where the uncut kernel runs, there is no need for scratch.
  count = (count > 1).select(count, 0);
  if (kernel.leavesRuns())
    return cutIntoRuns(kernel, count);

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

  Values empties = createPartials(kernel, scope, extents);
  KernelOp first = buildFirstPhase(kernel, scope, empties, subscripts);
  KernelDraft draft(kernel.getLoc(), extents, partPlace);
  continueFromPartials(
      draft, kernel, scope, first.getResults().take_back(empties.size()),
      subscripts, axisMap,
      llvm::filter_to_vector(kernel.getAllOutputs(),
                             [&](const KernelOutput &output) {
                               return !comesFirst(kernel, output, scope);
                             }));
  return buildFinish(draft, kernel);
}

/// The first kernel completes the groups that one warp has to itself, and
/// labels each partial with its group. The finish fills in those groups.
KernelOp PhaseSplitter::cutIntoRuns(KernelOp kernel, Index count) {
  constexpr int32_t group = 0, member = 1, part = 2;
  Value length =
      count * (kernel.getDomain() == Domain::Segments ? partialsPerWarp : 1);
  Values empties = createPartials(kernel, FoldScope::Members, length);
  Value labels = tensor::EmptyOp::create(host, ArrayRef(ShapedType::kDynamic),
                                         host.getIndexType(), length);

  OpBuilder builder(kernel);
  auto copy = cast<KernelOp>(builder.clone(*kernel));
  Values states = getFoldResults(copy, FoldScope::Members);
  KernelDraft firstDraft(copy);
  for (auto [destination, state] : llvm::zip_equal(empties, states))
    firstDraft.addOutput({destination, state, {part}, Value()});
  firstDraft.addOutput(
      {labels, firstDraft.getIndices()[group], {part}, Value()});
  ValueRange results = firstDraft.build(builder).getResults();

  SmallVector<KernelOutput> outputs = kernel.getAllOutputs();
  for (auto [output, begun] : llvm::zip(outputs, results))
    output.destination = begun;
  KernelDraft draft(kernel.getLoc(), {kernel.getExtents()[group], length},
                    member, results.back());
  continueFromPartials(draft, kernel, FoldScope::Members,
                       results.drop_front(outputs.size()), part,
                       {group, member, member}, outputs);
  return buildFinish(draft, kernel);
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
  SmallVector<KernelOutput> pending = llvm::filter_to_vector(
      kernel.getAllOutputs(),
      [](const KernelOutput &output) { return output.subscripts.empty(); });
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
    for (KernelOp kernel : llvm::to_vector(getOperation().getOps<KernelOp>())) {
      if (!kernel.isScheduled()) {
        kernel.emitOpError("has no schedule; run wf-schedule first");
        return signalPassFailure();
      }
      PhaseSplitter(kernel).split(kernel);
    }
    eraseDeadOps(getOperation().front());
  }
};
} // namespace
} // namespace warpfold
