#include "lib/Conversion/WfToGpu/GridFold.h"

#include "lib/Conversion/WfToGpu/BlockFold.h"
#include "lib/Conversion/WfToGpu/ThreadFold.h"
#include "lib/Support/Combiners.h"
#include "lib/Support/Geometry.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {
static BlockStage getBlockStage(KernelOp kernel) {
  return kernel.getStrategyAttr().getBlock().value_or(BlockStage::Shuffle);
}

State startGroups(KernelBody &body) {
  return Stage(body, Level::Group).folds.getIdentity();
}

void finishGroups(KernelBody &body, State outer, Index part) {
  if (outer.empty())
    return;
  DeviceFunction &function = body.function;
  Stage groups(body, Level::Group);
  Point whole = body.getOrigin();
  groups.folds.bind(
      whole, foldBlock(function, groups.folds, std::move(outer),
                       {function.index(1), function.index(function.threads)},
                       getBlockStage(body.kernel)));
  body.place(whole, body.kernel.getPartAxis(), {part});
  whole.isValid = function.getThreadId().equals(0);
  Stage(body, Level::Whole).run(whole, {});
}

namespace {
class LanesPerGroup {
public:
  LanesPerGroup(KernelBody &body, Index teamSize)
      : body(body), function(body.function), kernel(body.kernel),
        blockStage(getBlockStage(kernel)), members(body, Level::Member),
        groups(body, Level::Group), isAcrossGroups(groupsAreAdjacent(kernel)),
        chunking(body, kernel.getGroupAxes(),
                 isAcrossGroups ? kernel.getStrategyAttr().getVector() : 1),
        // Rounding a power of two up to one shows LLVM that dividing is
        // shifting.
        lanes(teamSize.bitCeil()),
        teams((function.index(function.threads) / lanes).bitCeil()),
        lane(lanes.is(1)      ? function.index(0)
             : isAcrossGroups ? function.getThreadId() / teams
                              : function.getThreadId() % lanes),
        parts(function.capture(kernel.getParts())) {}

  void emit() {
    if (kernel.isAtomic())
      foldAtomically();
    else if (kernel.getGroupAxes().empty())
      foldGroups({body.getOrigin()},
                 parts.is(1) ? function.index(0) : function.getBlockId(), {});
    else
      finishGroups(body, foldAllGroups(), function.getBlockId());
  }

private:
  State foldMembers(const Chunk &owned, Index part) {
    return foldShare(body, members, chunking, owned,
                     {lane, lanes, part, parts});
  }

  /// Folds one part of the groups that this thread's team owns. Its leader then
  /// runs their epilogues, and folds those into `outer`.
  State foldGroups(Chunk owned, Index part, const State &outer) {
    Team team = isAcrossGroups ? Team{teams, function.index(function.threads)}
                               : Team{function.index(1), lanes};
    State state = foldMembers(owned, part);
    if (!lanes.is(1))
      state = foldBlock(function, members.folds, state, team, blockStage);
    if (!state.empty() && !groups.folds.empty())
      emitIf(usesSharedMemory(team),
             [&] { gpu::BarrierOp::create(body.builder); });

    // With no fold to share, all parts would store the same.
    Index leads = members.folds.empty() ? lane.equals(0) & part.equals(0)
                                        : lane.equals(0);
    size_t size = members.folds.getStateSize();
    for (auto [i, group] : llvm::enumerate(owned)) {
      group.isValid = group.isValid & leads;
      body.place(group, kernel.getPartAxis(), {part});
      members.folds.bind(group, ValueRange(state).slice(i * size, size));
    }
    return groups.run(chunking, owned, outer);
  }

  Index usesSharedMemory(const Team &team) {
    int64_t shuffled = blockStage == BlockStage::Tree ? 1 : warpSize;
    return (lanes > 1) & (team.span > shuffled);
  }

  /// A slot is one part of as many groups as a block has teams for. Each has a
  /// block, unless there is a fold over the groups: then few blocks take turns.
  State foldAllGroups() {
    Index thread = function.getThreadId();
    Index team = isAcrossGroups ? thread % teams : thread / lanes;
    Index perSlot = teams * chunking.getWidth();
    Index count = body.getCount(kernel.getGroupAxes());
    auto foldSlot = [&](Index slot, const State &outer) {
      Index first = slot / parts * perSlot + team * chunking.getWidth();
      return foldGroups(chunking.getChunk(body.getOrigin(), first,
                                          getRemaining(first, count)),
                        slot % parts, outer);
    };
    if (groups.folds.empty())
      return foldSlot(function.getBlockId(), {});
    return emitFor(function.getBlockId(), count.ceilDiv(perSlot),
                   function.capture(kernel.getBlocks()),
                   groups.folds.getIdentity(), foldSlot);
  }

  void foldAtomically() {
    Point total = body.getOrigin();
    members.folds.bind(total,
                       foldWarp(function, members.folds,
                                foldMembers({total}, function.getBlockId())));
    emitIf((function.getThreadId() % warpSize).equals(0), [&] {
      for (const KernelOutput &output : getOutputs(kernel, Level::Group))
        if (auto kind = getSimpleKind(output.yielded.getDefiningOp<FoldOp>()))
          memref::AtomicRMWOp::create(
              body.builder, *kind, total.known.lookup(output.yielded),
              function.captureBuffer(output.destination).getView(),
              ValueRange());
    });
  }

  KernelBody &body;
  DeviceFunction &function;
  KernelOp kernel;
  BlockStage blockStage;
  Stage members, groups;
  bool isAcrossGroups;
  Chunking chunking;
  Index lanes, teams, lane, parts;
};
} // namespace

void emitLanesPerGroup(KernelBody &body) {
  if (body.kernel.getRank() == 0)
    return;
  Index lanes = body.function.capture(body.kernel.getLanes());
  if (body.kernel.getDomain() != Domain::Rows)
    return LanesPerGroup(body, lanes).emit();
  // The rows of a large matrix have one lane each, and are too short to pay for
  // code that allows for more.
  emitIf(lanes.equals(1),
         [&] { LanesPerGroup(body, body.function.index(1)).emit(); });
  emitIf(lanes > 1, [&] { LanesPerGroup(body, lanes).emit(); });
}

} // namespace warpfold
