// Each thread of a team loads one batch of the row, and keeps it and whatever
// it computes from it. After each sweep all threads know the results,
// also where the team is a cluster of blocks.

#include "dialect/Variance.h"
#include "lib/Conversion/WfToTeams/Clusters.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Groups.h"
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

/// The lanes of a team that share a warp take an aligned run of the members,
/// and interleave so that each load is contiguous.
static SmallVector<Chunk, 0> dealMembers(GroupTeams &teams, Chunking &chunking,
                                         Point group) {
  KernelBody &body = teams.body;
  int64_t batch = body.schedule.getBatch(), width = chunking.getWidth();
  Index together = teams.countLanesInWarp().narrow();
  Index lane = (teams.part * teams.lanes + teams.lane).narrow();
  Index inWarp = lane & (together - 1);
  Index first = (lane - inWarp) * batch + inWarp * width;
  Index count = body.getCount(body.kernel.getMemberAxes()).narrow();
  Index remaining = group.isValid.select(count, 0) - first;
  group.isValid = Index::boolean(body.builder, true);

  SmallVector<Chunk, 0> chunks;
  for (int64_t member = 0; member < batch; member += width) {
    Index offset = together * member;
    chunks.push_back(chunking.getChunk(group, first.widen() + offset.widen(),
                                       remaining - offset));
  }
  return chunks;
}

/// The few blocks of an SM would leave the memory idle while they compute.
static void prefetchLaterRow(GroupTeams &teams, const Point &group) {
  KernelBody &body = teams.body;
  KernelOp kernel = body.kernel;
  Index ahead = body.function.captureGeometry("ahead");
  if (ahead.is(0) || kernel.getGroupAxes().empty())
    return;
  int32_t axis = kernel.getGroupAxes().back();
  Index row = ahead + group.coordinates[axis];
  Chunking vectors(body, kernel.getMemberAxes(), body.schedule.getVector());
  SmallVector<Chunk, 0> chunks = dealMembers(teams, vectors, group);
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
  // Single elements coalesce too if lanes interleave by them, but unless the
  // lanes are known each needs registers for its place.
  unsigned vector = body.schedule.getVector();
  Chunking chunking(body, kernel.getMemberAxes(),
                    !isInVectors && teams.lanes.getConstant() ? 1 : vector);
  if (isInVectors)
    chunking.assumeVectors();
  SmallVector<Chunk, 0> chunks = dealMembers(teams, chunking, groups.front());

  SmallVector<SmallVector<FoldOp>> sweeps(countSweeps(kernel));
  for (FoldOp fold : kernel.getFolds(FoldScope::Members))
    sweeps[getSweep(fold)].push_back(fold);
  for (ArrayRef<FoldOp> folds : sweeps) {
    Stage sweep(body, folds, {});
    chunking.load(chunks, sweep.getValues());
    if (folds.data() == sweeps.front().data())
      prefetchLaterRow(teams, groups.front());
    State part = foldBlock(sweep.folds, sweep.foldEach(chunking, chunks),
                           teams.getTeam(), Receivers::All);
    Values results =
        sweep.folds.complete(foldCluster(sweep.folds, part, teams.parts));
    groups.front().known.map(sweep.folds.getResults(), results);
    for (Chunk &chunk : chunks)
      for (Point &member : chunk)
        member.known.map(sweep.folds.getResults(), results);
  }
  // What only the outputs need, such as weights, would not fit all at once.
  size_t chunksInFlight = 2 * vector / chunking.getWidth();
  for (size_t first = 0; first < chunks.size(); first += chunksInFlight)
    outputs.foldEach(
        chunking,
        MutableArrayRef(chunks).drop_front(first).take_front(chunksInFlight));
  // All parts know the results, and one stores what follows from them.
  groups.front().isValid = groups.front().isValid & teams.part.equals(0);
}

void emit(OnChipAttr schedule, KernelBody &body) {
  KernelOp kernel = body.kernel;
  GroupTeams teams(body);
  if (!teams.parts.is(1))
    body.function.formClusters("parts");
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
