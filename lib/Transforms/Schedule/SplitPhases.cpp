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
#include "lib/Transforms/Schedule/Policies/Policies.h"
#include "lib/Transforms/Schedule/SplitScans.h"

#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
#define GEN_PASS_DEF_SPLITPHASESPASS
#include "lib/Passes.h.inc"

/// The user's wishes were for the kernel that reads the data.
static StrategyAttr getFinishWishes(KernelOp kernel) {
  return StrategyAttr::get(kernel.getContext(), 0, 0, 0,
                           kernel.getScheduleAttr().getBlock(), 0,
                           std::nullopt);
}

namespace {
class PhaseSplitter {
public:
  explicit PhaseSplitter(KernelOp kernel)
      : scheduler(kernel, getFinishWishes(kernel)), host(scheduler.host) {
    scheduler.isFinish = true;
    scheduler.makesTasks = isa<TasksAttr>(kernel.getScheduleAttr());
  }

  void split(KernelOp kernel) {
    if (kernel.isAtomic())
      return splitAtomic(kernel);
    if (kernel.scans())
      return splitScans(scheduler, kernel);
    if (!get(kernel, "cuts", 0).is(0))
      return finishCuts(kernel);
    // wf-defer-folds has seen to its partials.
    if (kernel.hasOutput(OutputRole::Partials))
      return;
    if (kernel.foldsMembers() && !get(kernel, "parts", 1).is(1) &&
        !isa<OnChipAttr>(kernel.getScheduleAttr()))
      return branch(kernel, FoldScope::Members, get(kernel, "parts", 1));
    if (kernel.foldsGroups() && !get(kernel, "blocks", 1).is(1))
      return branch(kernel, FoldScope::Groups, get(kernel, "blocks", 1));
  }

private:
  /// Of the geometry.
  Index get(KernelOp kernel, StringRef key, int64_t otherwise) {
    OpOperand *operand = kernel.findGeometry(key);
    return operand ? Index(host, operand->get()) : Index(host, otherwise);
  }

  void branch(KernelOp kernel, FoldScope scope, Index count);
  void cut(KernelOp kernel, FoldScope scope, Index count);
  void finishCuts(KernelOp kernel);
  void splitAtomic(KernelOp kernel);
  void buildFinish(KernelDraft &draft, KernelOp kernel);

  Scheduler scheduler;
  ImplicitLocOpBuilder &host;
};
} // namespace

/// Replaces `kernel` by `draft`.
void PhaseSplitter::buildFinish(KernelDraft &draft, KernelOp kernel) {
  OpBuilder builder(kernel);
  draft.supersede(kernel);
  KernelOp finish = draft.build(builder);
  // Only a finish of members has groups, and it keeps its one schedule.
  bool foldsGroups = finish.foldsGroups();
  scheduler.schedule(finish);
  if (foldsGroups)
    split(finish);
}

void PhaseSplitter::cut(KernelOp kernel, FoldScope scope, Index count) {
  // With the partials of each group adjacent, few groups still give a finish
  // several blocks: 16 columns of 2^22 floats took 64 us rather than 71. A task
  // widens its loops along whatever the kernel's operands do.
  Axes subscripts =
      scope == FoldScope::Members ? kernel.getGroupAxes() : Axes();
  auto partPlace = static_cast<int32_t>(
      scheduler.makesTasks && kernel.hasAdjacentGroups() ? 0
                                                         : subscripts.size());
  subscripts.insert(subscripts.begin() + partPlace, kernel.getPartAxis());
  Axes axisMap(kernel.getRank() + 1);
  for (auto [place, axis] : llvm::enumerate(subscripts))
    axisMap[axis] = static_cast<int32_t>(place);
  Values extents(kernel.getExtents());
  extents.push_back(count);
  extents = pick(extents, subscripts);

  Values empties = createPartials(host, kernel, scope, extents);
  KernelOp first = buildFirstPhase(kernel, scope, empties, subscripts);
  // The one task of an empty domain leaves no term.
  if (scheduler.makesTasks) {
    Index terms = scope == FoldScope::Members ? scheduler.countMembers(kernel)
                                              : scheduler.countGroups(kernel);
    extents[partPlace] = count.min(terms);
  }
  KernelDraft draft(kernel.getLoc(), extents, partPlace);
  continueFromPartials(draft, kernel, scope,
                       first.getResults().take_back(empties.size()), subscripts,
                       axisMap, getLaterOutputs(kernel, scope));
  buildFinish(draft, kernel);
}

/// The first kernel completes the groups that one warp has to itself. The
/// finish fills in the others, if there can be any.
void PhaseSplitter::finishCuts(KernelOp kernel) {
  int32_t part = kernel.getPartAxis();
  Index cuts = get(kernel, "cuts", 0);
  Values extents(kernel.getExtents());
  extents[memberAxis] = get(kernel, "pieces", 0);
  // The pieces of each vector lie together, and are the finish's members.
  Axes subscripts(kernel.hasSeveralVectors() ? 1 : 0, vectorAxis);
  subscripts.push_back(part);
  Axes axisMap = kernel.getAllAxes();
  axisMap.push_back(memberAxis);
  Values empties = createPartials(host, kernel, FoldScope::Members,
                                  pick(extents, mapAxes(subscripts, axisMap)));
  Value list =
      tensor::EmptyOp::create(host, ArrayRef(ShapedType::kDynamic),
                              host.getIndexType(), Value(cuts * wordsPerCut));

  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel);
  auto copy = cast<KernelOp>(builder.clone(*kernel));
  Values states = getFoldResults(copy, FoldScope::Members);
  KernelDraft first(copy);
  for (auto [destination, state] : llvm::zip_equal(empties, states))
    first.addOutput(
        {destination, state, subscripts, Value(), OutputRole::Pieces});
  first.addOutput(
      {list, first.getIndices()[groupAxis], {part}, Value(), OutputRole::Cuts});
  ValueRange results = first.build(builder).getResults();

  SmallVector<KernelOutput> outputs = kernel.getAllOutputs();
  ValueRange pieces = results.drop_front(outputs.size());
  for (auto [output, begun] : llvm::zip(outputs, results)) {
    output.destination = begun;
    output.role = OutputRole::Update;
    if (isUniformOutput(output))
      output.result.replaceAllUsesWith(begun);
  }
  llvm::erase_if(outputs, isUniformOutput);
  KernelDraft draft(kernel.getLoc(), extents, memberAxis, results.back());
  continueFromPartials(draft, kernel, FoldScope::Members, pieces, subscripts,
                       axisMap, outputs);
  draft.supersede(kernel);
  KernelOp finish = draft.build(builder);
  foldCutGroups(scheduler, finish, cuts);

  builder.setInsertionPoint(finish);
  finish.replaceAllUsesWith(emitIf(
      {builder, cuts > 0},
      [&] { return Values(builder.clone(*finish)->getResults()); },
      finish.getOutputs()));
  finish.erase();
}

void PhaseSplitter::branch(KernelOp kernel, FoldScope scope, Index count) {
  // On a CPU, a finish costs less to run than a second kernel does to compile.
  if (scheduler.makesTasks &&
      (scope == FoldScope::Groups || kernel.getGroupAxes().empty()))
    return cut(kernel, scope, count);
  // Then one block never suffices.
  ScheduleAttr schedule = kernel.getScheduleAttr();
  if (kernel.getGroupAxes().empty() &&
      scheduler.isKnownToExceed(kernel, int64_t{schedule.getThreads()} *
                                            schedule.getBatch()))
    return cut(kernel, scope, count);
  auto [whole, parted] = Scheduler::branch(kernel, count.equals(1));
  if (whole) {
    for (StringRef key : {"parts", "blocks"})
      if (OpOperand *operand = whole.findGeometry(key);
          operand && operand->get() == count)
        operand->set(scheduler.index(1));
    split(whole);
  }
  // Where the uncut kernel runs, there is no need for scratch.
  cut(parted, scope, (count > 1).select(count, 0));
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
  scheduler.schedule(identities);

  KernelOp first =
      buildFirstPhase(kernel, FoldScope::Members, identities.getResults(), {},
                      OutputRole::Update);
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
      if (!kernel.isScheduled()) {
        kernel.emitOpError("has no schedule; run wf-schedule first");
        return signalPassFailure();
      }
      PhaseSplitter(kernel).split(kernel);
    }
    eraseDeadHostOps(getOperation());
  }
};
} // namespace
} // namespace warpfold
