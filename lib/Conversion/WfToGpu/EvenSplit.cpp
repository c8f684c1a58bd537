#include "lib/Conversion/WfToGpu/EvenSplit.h"

#include "lib/Conversion/WfToGpu/BlockFold.h"
#include "lib/Conversion/WfToGpu/Stage.h"
#include "lib/Conversion/WfToGpu/Warp.h"
#include "lib/Support/Geometry.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static constexpr int32_t groupAxis = 0, memberAxis = 1;

static Index getGlobalWarp(DeviceFunction &function) {
  return function.getBlockId() * (function.threads / warpSize) +
         function.getThreadId() / warpSize;
}

/// Runs the epilogue of `group` where `isValid`.
static void complete(KernelBody &body, Folds &folds, Index group,
                     ValueRange state, Index isValid) {
  Chunk chunk{body.getOrigin()};
  body.place(chunk.front(), groupAxis, {group});
  chunk.front().isValid = isValid;
  folds.bind(chunk.front(), state);
  Chunking single(body, groupAxis, 1);
  Stage(body, Level::Group).run(single, chunk, {});
}

static State choose(Index condition, ValueRange a, ValueRange b) {
  State chosen;
  for (auto [first, second] : llvm::zip_equal(a, b))
    chosen.push_back(condition.select(first, second));
  return chosen;
}

namespace {
/// A warp goes through its share a tile at a time, each lane with `batch`
/// adjacent members. It marks the members that end a group, scans the tile up
/// to each of them, and then gives each group that has ended to a lane.
class EvenSplit {
public:
  explicit EvenSplit(KernelBody &body)
      : body(body), function(body.function), b(body.builder),
        folds(body, body.kernel.getFolds(FoldScope::Members)),
        partials(getOutputs(body.kernel, Level::Whole)),
        chunking(body, memberAxis, body.kernel.getStrategyAttr().getVector()),
        batch(int64_t{chunking.getWidth()} *
              body.kernel.getStrategyAttr().getUnroll()),
        offsets(function.captureBuffer(body.kernel.getPattern())),
        marks(function.allocateShared(b.getI32Type(), function.threads)),
        totals(function, folds.getOperands(), function.threads * batch),
        thread(function.getThreadId().narrow()), lane(thread % warpSize),
        warp(getGlobalWarp(function)) {}

  void emit() {
    Index groups = body.getCount(groupAxis),
          members = body.getCount(memberAxis);
    Index parts = function.capture(body.kernel.getParts());
    emitIf(warp < parts, [&] {
      Index quota = (groups + members).ceilDiv(parts);
      Index begin = warp * quota, end = begin + quota;
      auto endsBefore = [&](Index limit) {
        return [=, this](Index group) {
          return getOffset(group + 1) + group < limit;
        };
      };
      Values bounds = findPartitionPoints(function, groups,
                                          {endsBefore(begin), endsBefore(end)});
      Index first = getOffset(function.index(0)),
            last = getOffset(groups).min(members);
      foldShare({{b, bounds[0]},
                 {b, bounds[1]},
                 (begin - bounds[0]).clamp(first, last),
                 (end - bounds[1]).clamp(first, last)});
    });
  }

private:
  /// The groups that end in a share, and its members.
  struct Share {
    Index firstGroup, endGroup, firstMember, endMember;
  };

  struct Range {
    Index begin, end;
  };

  Index word(int64_t constant) { return function.index(constant).narrow(); }
  Index getOffset(Index group) {
    return Index(b, offsets.load({group})).widen();
  }

  void storePartial(int64_t which, Index group, ValueRange state) {
    Values values(state);
    values.push_back(group);
    for (auto [output, value] : llvm::zip(partials, values))
      function.captureBuffer(output.destination)
          .store(value, {warp * partialsPerWarp + which});
  }

  void foldShare(const Share &share) {
    marks.store(word(0), {thread.widen()});
    WarpBarrierOp::create(b);
    Values state = folds.getIdentity();
    state.append({share.firstGroup,
                  share.firstMember - share.firstMember % chunking.getWidth()});
    state = emitDoWhile(b, state, [&](Values carry) {
      Index start(b, carry.pop_back_val()), group(b, carry.pop_back_val());
      Index next = start + warpSize * batch;
      Chunk points = loadTile(share, start);
      Index nextGroup = markEnds(share, start, group);
      carry = scanTile(points, carry);
      completeGroups(share, start, {group, nextGroup});
      carry.append({nextGroup, next, next < share.endMember});
      return carry;
    });
    state.truncate(folds.getStateSize());
    emitIf(lane.equals(0), [&] {
      emitIf(share.firstGroup.equals(share.endGroup),
             [&] { storePartial(0, share.firstGroup, folds.getIdentity()); });
      storePartial(1, share.endGroup, state);
    });
  }

  /// This lane's members of the tile, with their loads under way.
  Chunk loadTile(const Share &share, Index start) {
    int64_t width = chunking.getWidth();
    Index position = start + (lane * batch).widen(),
          count = body.getCount(memberAxis);
    Index toLoad = getRemaining(
        position, (share.endMember.ceilDiv(width) * width).min(count));
    SmallVector<Chunk, 0> chunks;
    for (int64_t i = 0; i < batch; i += width)
      chunks.push_back(
          chunking.getChunk(body.getOrigin(), position + i, toLoad - i));
    chunking.load(chunks, folds.getOperands(),
                  start + warpSize * batch <= count);

    // The first and last chunk of a share may reach into its neighbours.
    Index skipped = (share.firstMember - position).max(0).narrow();
    Index remaining = getRemaining(position, share.endMember);
    Chunk points;
    for (const Chunk &chunk : chunks)
      points.append(chunk);
    for (int64_t i = 0; i < batch; ++i)
      points[i].isValid =
          i < width ? (remaining > i) & (skipped <= i) : remaining > i;
    return points;
  }

  /// Runs `visit` with the place in the tile of the last member of `group`,
  /// which ends at `end`, unless it has none in this share.
  Values withLastMember(const Share &share, Index start, Index group, Index end,
                        function_ref<Values(Index)> visit,
                        ValueRange otherwise) {
    Index place = (end - 1 - start).narrow() % (warpSize * batch);
    return emitIf(
        end > getOffset(group).max(share.firstMember),
        [&] { return visit(place); }, otherwise);
  }

  /// Returns the first group from `group` on that does not end in the tile.
  Index markEnds(const Share &share, Index start, Index group) {
    Index tileEnd = start + warpSize * batch;
    Values next = emitDoWhile(b, {group}, [&](const Values &first) -> Values {
      Index own = (lane.widen() + first[0]).min(share.endGroup);
      Index end = getOffset((own + 1).min(share.endGroup));
      Index endsHere = (own < share.endGroup) & (end <= tileEnd);
      auto mark = [&](Index place) {
        memref::AtomicRMWOp::create(
            b, arith::AtomicRMWKind::ori, word(1) << place % batch,
            marks.getView(),
            ValueRange{(thread - lane + place / batch).widen()});
        return Values();
      };
      emitIf(endsHere,
             [&] { withLastMember(share, start, own, end, mark, {}); });
      Index ended = countLanes(endsHere);
      return {ended + first[0], ended.equals(warpSize)};
    });
    WarpBarrierOp::create(b);
    return {b, next[0]};
  }

  /// Lanes are adjacent, so that they store to different banks.
  Index getSlot(Index owner, Index::Operand member) {
    return ((thread - lane) * batch + owner + (word(0) + member) * warpSize)
        .widen();
  }

  /// Leaves each group's state in the slot of its last member, and returns what
  /// follows the last mark. `carry` is the same of the tile before.
  State scanTile(const Chunk &points, ValueRange carry) {
    Index ends(b, marks.load({thread.widen()}));
    marks.store(word(0), {thread.widen()});
    State identity = folds.getIdentity();
    State running = choose(lane.equals(0), carry, identity);
    for (int64_t i = 0; i < batch; ++i) {
      auto add = [&] {
        Point inside = points[i];
        return folds.combine(running,
                             body.evaluate(folds.getOperands(), inside));
      };
      running = emitIf(points[i].isValid, add, running);
      Index isEnd = ((ends >> i) & 1).differs(0);
      emitIf(isEnd, [&] { totals.store(running, getSlot(lane, i)); });
      running = choose(isEnd, identity, running);
    }

    running = scanLanes(running, ends.differs(0));
    State before = shuffle(function, running, gpu::ShuffleMode::UP, 1);
    emitIf(ends.differs(0) & (lane > 0), [&] {
      Index slot = getSlot(
          lane, math::CountTrailingZerosOp::create(b, ends).getResult());
      totals.store(folds.combine(before, totals.load(slot)), slot);
    });
    WarpBarrierOp::create(b);
    return shuffle(function, running, gpu::ShuffleMode::IDX, warpSize - 1);
  }

  /// Combines each lane's `state` with those below it, back to one that
  /// `restarts`.
  State scanLanes(State state, Index restarts) {
    Index fromHereDown = (ballot(restarts) | 1) << (word(warpSize - 1) - lane);
    Index reach(b, math::CountLeadingZerosOp::create(b, fromHereDown));
    for (int64_t distance = 1; distance < warpSize; distance *= 2) {
      State below = shuffle(function, state, gpu::ShuffleMode::UP, distance);
      state = emitIf(
          reach >= distance, [&] { return folds.combine(below, state); },
          state);
    }
    return state;
  }

  void completeGroups(const Share &share, Index start, Range groups) {
    emitFor(groups.begin + lane.widen(), groups.end, warpSize, {},
            [&](Index group, Values none) {
              auto loadTotal = [&](Index place) {
                return totals.load(getSlot(place / batch, place % batch));
              };
              State state =
                  withLastMember(share, start, group, getOffset(group + 1),
                                 loadTotal, folds.getIdentity());
              Index isComplete = Index::boolean(b, true);
              if (!partials.empty()) {
                isComplete = group > share.firstGroup;
                emitIf(group.equals(share.firstGroup),
                       [&] { storePartial(0, group, state); });
              }
              complete(body, folds, group, state, isComplete);
              return none;
            });
  }

  KernelBody &body;
  DeviceFunction &function;
  ImplicitLocOpBuilder &b;
  Folds folds;
  /// An output for each value of a state, then one for its group; none if there
  /// is a single warp.
  SmallVector<KernelOutput> partials;
  Chunking chunking;
  int64_t batch;
  const Buffer &offsets;
  /// For each lane, a bit for each of its members that is the last of a group.
  Buffer marks;
  SharedStates totals;
  /// The first two are `i32`.
  Index thread, lane, warp;
};
} // namespace

void emitEvenSplit(KernelBody &body) {
  emitIf(body.getCount(groupAxis) > 0, [&] { EvenSplit(body).emit(); });
}

void emitRunFolds(KernelBody &body) {
  DeviceFunction &function = body.function;
  const Buffer &labels = function.captureBuffer(body.kernel.getPattern());
  auto getLabel = [&](Index partial) {
    return Index(body.builder, labels.load({partial}));
  };
  Index lane = function.getThreadId() % warpSize;
  Index last = getGlobalWarp(function) * partialsPerWarp, end = last + 1;
  Stage members(body, Level::Member);
  Chunking single(body, memberAxis, 1);
  int64_t unroll = body.kernel.getStrategyAttr().getUnroll();

  auto foldRun = [&](Index group) {
    auto isEarlier = [&](Index partial) { return getLabel(partial) < group; };
    Index begin(body.builder,
                findPartitionPoints(function, end, {isEarlier}).front());
    State state =
        emitFor(begin + lane, end, warpSize * unroll,
                members.folds.getIdentity(), [&](Index position, State state) {
                  Index remaining = getRemaining(position, end);
                  SmallVector<Chunk, 0> chunks;
                  for (int64_t i = 0; i < warpSize * unroll; i += warpSize)
                    chunks.push_back(single.getChunk(
                        body.getOrigin(), position + i, remaining - i));
                  single.load(chunks, members.getValues());
                  return members.run(single, chunks, std::move(state));
                });
    state = foldWarp(function, members.folds, state,
                     {function.index(1), function.index(warpSize)});
    complete(body, members.folds, group, state, lane.equals(0));
  };
  // A run ends at the first partial of the warp in whose share its group ends.
  emitIf((last < body.getCount(memberAxis)) & (body.getCount(groupAxis) > 0),
         [&] {
           Index group = getLabel(last);
           emitIf(group.differs(getLabel(end)), [&] { foldRun(group); });
         });
}

} // namespace warpfold
