// The policy for tallies. A GPU clears the bins, and its blocks fold into them
// by atomics. On a CPU each task has bins of its own, which a second kernel
// folds.

#include "lib/Support/Combiners.h"
#include "lib/Support/Destinations.h"
#include "lib/Support/KernelDraft.h"
#include "lib/Transforms/Schedule/Policies/Bins.h"
#include "lib/Transforms/Schedule/Policies/Policies.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Counting 2^26 keys in 256 bins took 132 us, and as long to 6% with 4 or 16
/// loads. Keys of Zipf's law in 2^20 bins took 1070 us, and 1476 with the
/// smaller sample of 4 loads.
static constexpr Tuning tuning{512, 1, loadsInFlight, halfOccupancy};
static constexpr int64_t maxBlocks = 1024;
/// Of a block's table, in which an entry has a key too.
static constexpr int64_t tableBytes = 48 << 10, keyBytes = 4;

static TallyOp getTally(const KernelOutput &output) {
  return output.yielded.getDefiningOp<TallyOp>();
}

static void scheduleHelper(const Scheduler &scheduler, KernelOp kernel) {
  Scheduler helper(kernel, wishForUnroll(kernel.getContext(), 0));
  helper.makesTasks = scheduler.makesTasks;
  helper.schedule(kernel);
}

static void clearBins(const Scheduler &scheduler, KernelOp kernel, Value bins) {
  KernelDraft draft(kernel.getLoc(), bins, 0);
  for (const KernelOutput &output : kernel.getAllOutputs())
    draft.addOutput({output.destination,
                     emitIdentity(draft.body, getTally(output).getCombiner(),
                                  output.yielded.getType()),
                     draft.getAllAxes(), Value()});
  OpBuilder builder(kernel);
  KernelOp cleared = draft.build(builder);
  kernel.getOutputsMutable().assign(cleared.getResults());
  scheduleHelper(scheduler, cleared);
}

static void tallyInBlocks(Scheduler &scheduler, KernelOp kernel, Index bins) {
  clearBins(scheduler, kernel, bins);
  int64_t bytes = keyBytes;
  for (Type type : kernel.getYieldedValues().getTypes())
    bytes += getStorageBytes(type);
  int64_t entries = tableBytes / bytes;
  Tuning fitted = adjust(tuning, kernel, wishForUnroll(kernel.getContext(), 0));
  int64_t tile = int64_t{fitted.threads} * fitted.unroll;

  Index members = scheduler.countMembers(kernel);
  Index run = members.ceilDiv(tile * maxBlocks).max(1) * tile;
  Index slots = bins.clamp(1, entries);
  // A copy for each lane spares all conflicts, but must be cleared and folded.
  Index room = (run / 4).min(entries) / slots;
  Index copies = ((room + 1).bitCeil() / 2).clamp(1, warpSize);
  Scheduler::assign(kernel,
                    TallyKeysAttr::get(kernel.getContext(), fitted.threads,
                                       fitted.unroll, entries,
                                       fitted.registers),
                    {slots, copies, run, members.ceilDiv(run).max(1)});
}

static void tallyInTasks(Scheduler &scheduler, KernelOp kernel, Index bins) {
  TaskTables tables(scheduler.countMembers(kernel), bins);
  SmallVector<KernelOutput> outputs = kernel.getAllOutputs();
  ImplicitLocOpBuilder b(kernel.getLoc(), kernel);
  auto copy = cast<KernelOp>(b.clone(*kernel));
  Values tallies = copy.getYieldedValues();
  KernelDraft first(copy);
  for (Value tally : tallies) {
    int32_t part = kernel.getPartAxis();
    Value table = tensor::EmptyOp::create(
        scheduler.host, ArrayRef({ShapedType::kDynamic, ShapedType::kDynamic}),
        tally.getType(), ValueRange{tables.tasks, tables.pitch});
    first.addOutput({table, tally, {part, part}, Value(), OutputRole::Tally});
  }
  first.removeOutputs(
      [](const KernelOutput &output) { return !!output.result; });
  KernelOp tasks = first.build(b);
  Scheduler::assign(tasks, TallyKeysAttr::get(b.getContext(), 1, 1, 0, 0),
                    {bins, scheduler.index(1), tables.run, tables.tasks});

  KernelDraft finish(kernel.getLoc(), {tables.tasks, bins}, 0);
  for (auto [output, table] : llvm::zip(outputs, tasks.getResults()))
    finish.addOutput({output.destination,
                      emitFold(finish.body, getTally(output).getCombiner(),
                               finish.read(table, finish.getAllAxes())),
                      finish.getGroupAxes(), output.result});
  finish.supersede(kernel);
  scheduleHelper(scheduler, finish.build(b));
}

bool tallyKeys(Scheduler &scheduler, KernelOp kernel) {
  if (!kernel.tallies())
    return false;
  Index bins(scheduler.host,
             getDestination(kernel.getResult(0)).getDynamicSizes().front());
  (scheduler.makesTasks ? tallyInTasks : tallyInBlocks)(scheduler, kernel,
                                                        bins);
  return true;
}

} // namespace warpfold
