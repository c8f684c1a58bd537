// Each thread of a team loads one batch of the row, and keeps it and whatever
// it computes from it. After each sweep all threads know the results.

#include "dialect/Variance.h"
#include "lib/Conversion/WfToTeams/Batches.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Support/KernelDraft.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Once, rather than for each member.
static void loadGroupInputs(GroupTeams &teams, Chunk &groups) {
  KernelOp kernel = teams.body.kernel;
  AxisSet members = toAxisSet(kernel.getMemberAxes());
  Values inputs;
  for (const KernelInput &input : kernel.getAllInputs())
    if (input.subscripts && !(toAxisSet(*input.subscripts) & members))
      inputs.push_back(input.argument);
  teams.chunking.load(groups, inputs);
}

/// The few blocks of an SM would leave the memory idle while they compute.
static void prefetchLaterRow(KernelBody &body, ArrayRef<Chunk> chunks) {
  KernelOp kernel = body.kernel;
  Index ahead = body.function.captureGeometry("ahead");
  if (ahead.is(0) || kernel.getGroupAxes().empty())
    return;
  int32_t axis = kernel.getGroupAxes().back();
  Index row = ahead + chunks.front().front().coordinates[axis];
  for (const KernelInput &input : kernel.getAllInputs()) {
    Axes subscripts = input.subscripts.value_or(Axes());
    if (subscripts.size() < kernel.getRank())
      continue;
    for (const Chunk &chunk : chunks)
      emitIf(chunk.front().isValid & (row < body.getCount(axis)), [&] {
        Values later = chunk.front().coordinates;
        later[axis] = row;
        body.function.captureBuffer(input.value)
            .prefetch(pick(later, subscripts));
      });
  }
}

static void sweepRow(GroupTeams &teams, Chunk &groups, bool isInVectors) {
  KernelBody &body = teams.body;
  KernelOp kernel = body.kernel;
  loadGroupInputs(teams, groups);

  Stage outputs(body, {}, kernel.getOutputsAt(Level::Member));
  Index together = teams.countLanesInWarp();
  Batches batches(teams, outputs, groups, together);
  if (isInVectors)
    batches.getChunking().assumeVectors();
  SmallVector<Chunk, 0> chunks = batches.getChunks(
      teams.lane / together * batches.getTile(), /*isWhole=*/false);

  SmallVector<SmallVector<FoldOp>> sweeps(countSweeps(kernel));
  for (FoldOp fold : kernel.getFolds(FoldScope::Members))
    sweeps[getSweep(fold)].push_back(fold);
  for (ArrayRef<FoldOp> folds : sweeps) {
    Stage sweep(body, folds, {});
    batches.getChunking().load(chunks, sweep.getValues());
    if (folds.data() == sweeps.front().data())
      prefetchLaterRow(body, chunks);
    Values results = sweep.folds.complete(
        foldBlock(sweep.folds, sweep.foldEach(batches.getChunking(), chunks),
                  teams.getTeam(), Receivers::All));
    groups.front().known.map(sweep.folds.getResults(), results);
    for (Chunk &chunk : chunks)
      for (Point &member : chunk)
        member.known.map(sweep.folds.getResults(), results);
  }
  // What only the outputs need, such as weights, would not fit all at once.
  constexpr size_t chunksInFlight = 2;
  for (size_t first = 0; first < chunks.size(); first += chunksInFlight)
    outputs.foldEach(
        batches.getChunking(),
        MutableArrayRef(chunks).drop_front(first).take_front(chunksInFlight));
}

void emit(OnChipAttr schedule, KernelBody &body) {
  KernelOp kernel = body.kernel;
  GroupTeams teams(body);
  auto emitRows = [&](bool isInVectors) {
    return [&teams, isInVectors] {
      teams.emit([&](Chunk &groups) { sweepRow(teams, groups, isInVectors); });
      return Values();
    };
  };
  Chunking members(body, kernel.getMemberAxes(), schedule.getVector());
  auto inputs = llvm::filter_to_vector(
      kernel.getAllInputs(),
      [](const KernelInput &input) { return input.subscripts.has_value(); });
  emitIf(members.isDivisible() &
             members.allHoldVectors(inputs, kernel.getOutputsAt(Level::Member)),
         emitRows(true), emitRows(false));
}

} // namespace warpfold
