#include "lib/Transforms/Schedule/SplitScans.h"

#include "dialect/Variance.h"
#include "lib/Support/Combiners.h"
#include "lib/Support/DeviceLimits.h"
#include "lib/Transforms/Schedule/Phases.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static void addBoard(KernelOp kernel, StrategyAttr wishes) {
  Scheduler scheduler(kernel, wishes);
  ImplicitLocOpBuilder &host = scheduler.host;
  int64_t words = 0;
  for (FoldOp scan : kernel.getScans())
    for (Type type : scan.getResultTypes())
      words += llvm::divideCeil(getStorageBytes(type), sizeof(int32_t));
  Index hasParts = Index(host, kernel.findGeometry("parts")->get()) > 1;
  Index states(host, kernel.getBlocks());
  if (ScheduleAttr schedule = kernel.getScheduleAttr();
      kernel.hasAdjacentGroups())
    states =
        states * (scheduler.index(schedule.getThreads()) /
                  kernel.findGeometry("lanes")->get() * schedule.getVector());
  // The first word counts the blocks that have started.
  Value length = hasParts.select(states * words + 1, 0);
  Value empty = tensor::EmptyOp::create(host, ArrayRef(ShapedType::kDynamic),
                                        host.getI64Type(), length);

  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel);
  auto writeZero = [](KernelDraft &draft, Value board, int32_t axis,
                      OutputRole role) {
    Value zero = arith::ConstantIntOp::create(draft.body, 0, 64);
    draft.addOutput({board, zero, {axis}, Value(), role});
  };
  KernelOp clearing;
  auto clear = [&] {
    KernelDraft draft(kernel.getLoc(), length, firstAxes(1));
    writeZero(draft, empty, 0, OutputRole::Store);
    clearing = draft.build(builder);
    return Values(clearing.getResults());
  };
  Value board = emitIf({builder, hasParts}, clear, empty).front();
  int32_t part = kernel.getPartAxis();
  KernelDraft draft(kernel);
  writeZero(draft, board, part, OutputRole::Board);
  draft.build(builder);
  scheduler.schedule(clearing);
}

static KernelOp foldParts(OpBuilder &builder, KernelOp kernel,
                          ValueRange destinations,
                          ArrayRef<int32_t> subscripts) {
  KernelDraft draft(kernel.getLoc(), kernel.getExtents(),
                    kernel.getMemberAxes());
  IRMapping mapping;
  mapping.map(kernel.getIndices(), draft.getIndices());
  cloneLimits(draft, kernel, kernel.getAllAxes(), mapping);
  Values totals;
  for (FoldOp scan : kernel.getScans()) {
    auto fold =
        draft
            .cloneSlice(kernel, scan.getResult(0), mapping,
                        [&](const KernelInput &input) {
                          return draft.borrow(input, draft.getAllAxes());
                        })
            .getDefiningOp<FoldOp>();
    fold.setScope(FoldScope::Members);
    llvm::append_range(totals, fold.getResults());
  }
  for (auto [destination, total] : llvm::zip_equal(destinations, totals))
    draft.addOutput(
        {destination, total, Axes(subscripts), Value(), OutputRole::Partials});
  draft.schedule = kernel.getScheduleAttr();
  draft.geometry = kernel.getGeometry();
  return draft.build(builder);
}

/// Replaces `fold` by one whose states count their terms, and combine only with
/// an equal count. That is not associative, but in the one order it makes of
/// each prefix its last subtree. The identity counts none, and so stays out.
static FoldOp joinSiblingsOnly(ImplicitLocOpBuilder &b, FoldOp fold) {
  Values terms(fold.getValues());
  terms.push_back(Index(b, 1).narrow());
  SmallVector<Attribute> identities(fold.getIdentities().getValue());
  identities.push_back(b.getI32IntegerAttr(0));
  ValueRange results =
      emitFold(b, terms, identities, [&](ValueRange left, ValueRange right) {
        Index count(b, right.back());
        auto join = [&] {
          Block &combiner = *fold.getBody();
          IRMapping mapping;
          mapping.map(combiner.getArguments(),
                      llvm::concat<Value>(left.drop_back(), right.drop_back()));
          for (Operation &op : combiner.without_terminator())
            b.clone(op, mapping);
          Values both;
          for (Value value : combiner.getTerminator()->getOperands())
            both.push_back(mapping.lookupOrDefault(value));
          both.push_back(count + count);
          return both;
        };
        return emitIf(count.equals(left.back()), join, right);
      });
  fold.erase();
  return results.front().getDefiningOp<FoldOp>();
}

static void scanTotals(KernelDraft &draft, KernelOp kernel, ValueRange totals,
                       ValueRange destinations, bool makesSubtrees) {
  IRMapping mapping;
  Axes groupAxes = kernel.getGroupAxes();
  mapping.map(pick(kernel.getIndices(), groupAxes),
              pick(draft.getIndices(), draft.getGroupAxes()));
  cloneLimits(draft, kernel, groupAxes, mapping);
  Values carries;
  for (FoldOp scan : kernel.getScans()) {
    Values terms;
    for (Value total : totals.slice(carries.size(), scan.getNumResults()))
      terms.push_back(draft.read(total, draft.getAllAxes()));
    FoldOp fold = draft.cloneFold(kernel, scan, mapping, {});
    fold.getValuesMutable().assign(terms);
    if (makesSubtrees)
      fold = joinSiblingsOnly(draft.body, fold);
    fold.setScope(FoldScope::Inclusive);
    llvm::append_range(carries, fold.getResults().take_front(terms.size()));
  }
  for (auto [destination, carry] : llvm::zip_equal(destinations, carries))
    draft.addOutput({destination, carry, draft.getAllAxes(), Value()});
}

static void addCarries(KernelOp kernel, ValueRange carries, bool areSubtrees) {
  SmallVector<FoldOp> scans = kernel.getScans();
  Values prefixes = getFoldResults(kernel, scans.front().getScope());
  // No scan needs another, so all can come before the first use of any.
  SmallVector<Operation *> slice = getBodySlice(prefixes);
  for (Operation *op : llvm::reverse(slice))
    op->moveBefore(kernel.getBody(), kernel.getBody()->begin());

  OpBuilder builder(kernel);
  KernelDraft draft(kernel);
  draft.body.setInsertionPointAfter(scans.back());
  auto carry =
      CarryOp::create(draft.body, ValueRange(prefixes).getTypes(), areSubtrees,
                      prefixes, llvm::map_to_vector(carries, [&](Value whole) {
                        return draft.capture(whole);
                      }));
  for (auto [own, whole] : llvm::zip(prefixes, carry.getResults()))
    own.replaceAllUsesExcept(whole, carry);
  draft.build(builder);
}

void splitScans(Scheduler &scheduler, KernelOp kernel) {
  Index parts(scheduler.host, kernel.findGeometry("parts")->get());
  if (parts.is(1))
    return;
  if (!scheduler.makesTasks)
    return addBoard(kernel, scheduler.wishes);
  // The totals lie as the kernel's own operands do, so their scan is widened.
  Axes subscripts = kernel.getGroupAxes();
  auto partPlace =
      static_cast<int32_t>(kernel.hasAdjacentGroups() ? 0 : subscripts.size());
  subscripts.insert(subscripts.begin() + partPlace, kernel.getPartAxis());
  Values extents(kernel.getExtents());
  extents.push_back((parts > 1).select(parts, 0));
  extents = pick(extents, subscripts);

  FoldScope scope = kernel.getScans().front().getScope();
  Values totals = createPartials(scheduler.host, kernel, scope, extents),
         carries = createPartials(scheduler.host, kernel, scope, extents);
  bool needsSubtrees = !llvm::all_of(kernel.getScans(), isOrderFree);
  ImplicitLocOpBuilder builder(kernel.getLoc(), kernel);
  auto computeCarries = [&] {
    KernelOp first = foldParts(builder, kernel, totals, subscripts);
    KernelDraft draft(kernel.getLoc(), extents, partPlace);
    scanTotals(draft, kernel, first.getResults(), carries, needsSubtrees);
    KernelOp second = draft.build(builder);
    scheduler.schedule(second);
    return Values(second.getResults());
  };
  addCarries(kernel, emitIf({builder, parts > 1}, computeCarries, carries),
             needsSubtrees);
}

} // namespace warpfold
