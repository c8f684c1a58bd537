#include "lib/Conversion/WfToGpu/EvenSplit.h"

#include "lib/Conversion/WfToGpu/BlockFold.h"
#include "lib/Conversion/WfToGpu/GridFold.h"
#include "lib/Conversion/WfToGpu/MatrixEntries.h"
#include "lib/Conversion/WfToGpu/Runs.h"
#include "lib/Conversion/WfToGpu/Warp.h"
#include "lib/Support/Geometry.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// The slots of a warp are a row for each member of a batch, with a column for
/// each lane. The padding keeps both loading and scanning free of bank
/// conflicts.
static constexpr int64_t slotsPerRow = warpSize + 2;

static State choose(Index condition, ValueRange a, ValueRange b) {
  State chosen;
  for (auto [first, second] : llvm::zip_equal(a, b))
    chosen.push_back(condition.select(first, second));
  return chosen;
}

namespace {
/// A warp goes through its share a tile at a time. If groups end in the tile,
/// it marks their last members, deals each lane `batch` adjacent members to
/// scan up to the marks, and then gives each of those groups to a lane.
class EvenSplit {
public:
  explicit EvenSplit(KernelBody &body)
      : body(body), function(body.function), b(body.builder),
        folds(body, body.kernel.getFolds(FoldScope::Members)),
        entries(body.kernel.getMatrixType() ? std::optional<MatrixEntries>(body)
                                            : std::nullopt),
        members(entries ? entries->getCount() : body.getCount(memberAxis)),
        chunking(body, memberAxis, body.kernel.getStrategyAttr().getVector()),
        batch(int64_t{chunking.getWidth()} *
              body.kernel.getStrategyAttr().getUnroll()),
        tile(warpSize * batch),
        offsets(entries ? entries->getOffsets()
                        : function.captureBuffer(body.kernel.getPattern())),
        marks(function.allocateShared(b.getI32Type(), function.threads)),
        totals(function, folds.getOperands(),
               function.threads / warpSize * batch * slotsPerRow),
        thread(function.getThreadId().narrow()), lane(thread % warpSize),
        warp(function.getGlobalWarp()) {}

  /// Here and below, `outer` is the state of the fold over the groups.
  State emit(const State &outer) {
    function.allowRegisters(64);
    return emitIf(
        warp < function.capture(body.kernel.getParts()),
        [&] { return foldShare(findShare(), outer); }, outer);
  }

private:
  /// Within a share, groups and members are numbered by `i32`s.
  struct Share {
    /// Group 0 and member 0. That is where a cache line starts, so the first
    /// few members may belong to the warp before.
    Index groupBase, memberBase;
    /// The groups that end in the share, and its members.
    Index groups, firstMember, endMember;
  };

  Index loadOffset(Index group) {
    return Index(b, offsets.load({group})).widen();
  }

  Share findShare() {
    Index groups = body.getCount(groupAxis);
    Index quota =
        (groups + members).ceilDiv(function.capture(body.kernel.getParts()));
    Index begin = warp * quota, end = begin + quota;
    auto endsBefore = [&](Index limit) {
      return [=, this](Index group) {
        return loadOffset(group + 1) + group < limit;
      };
    };
    Index least = loadOffset(function.index(0)),
          greatest = loadOffset(groups).min(members);
    Values bounds = findPartitionPoints(function, groups,
                                        {endsBefore(begin), endsBefore(end)});
    Index first = (begin - bounds[0]).clamp(least, greatest);
    Index last = (end - bounds[1]).clamp(least, greatest);
    Index base = first - first % warpSize;
    return {{b, bounds[0]},
            base,
            (Index(b, bounds[1]) - bounds[0]).narrow(),
            (first - base).narrow(),
            (last - base).narrow()};
  }

  /// Where `group` begins, and the one before it ends.
  Index getOffset(const Share &share, Index group) {
    return (loadOffset(share.groupBase + group.min(share.groups).widen()) -
            share.memberBase)
        .narrow();
  }

  void leavePartial(int64_t which, Index group, ValueRange state) {
    storePartial(body, warp * partialsPerWarp + which, group, state);
  }

  State foldShare(const Share &share, const State &outer) {
    marks.store(function.word(0), {thread.widen()});
    WarpBarrierOp::create(b);
    Values state = folds.getIdentity();
    state.append(outer);
    state.append({function.word(0), function.word(0)});
    state = emitDoWhile(b, state, [&](Values carry) {
      Index start(b, carry.pop_back_val()), group(b, carry.pop_back_val());
      Values next = foldTile(share, start, group,
                             State(ArrayRef(carry).drop_back(outer.size())),
                             State(ArrayRef(carry).take_back(outer.size())));
      start = start + tile;
      next.append({start, start < share.endMember});
      return next;
    });
    State folded(ArrayRef(state).slice(folds.getStateSize(), outer.size()));
    state.truncate(folds.getStateSize());
    emitIf(lane.equals(0), [&] {
      emitIf(share.groups.equals(0),
             [&] { leavePartial(0, share.groupBase, folds.getIdentity()); });
      leavePartial(1, share.groupBase + share.groups.widen(), state);
    });
    return folded;
  }

  /// `carry`, in the first lane, is the state of `group`, the first that has
  /// not ended. Returns that, `outer` and the group for the next tile.
  Values foldTile(const Share &share, Index start, Index group,
                  const State &carry, const State &outer) {
    Index hasEnd =
        (group < share.groups) & (getOffset(share, group + 1) <= start + tile);
    Values lifted =
        entries ? liftEntries(share, start) : liftElements(share, start);
    // States are empty if the only use of the fold has been simplified away.
    SmallVector<State> states;
    for (int64_t size = folds.getStateSize(), i = 0; i < batch; ++i)
      states.emplace_back(ArrayRef(lifted).slice(i * size, size));

    auto scan = [&] {
      Index nextGroup = markEnds(share, start, group);
      deal(states);
      WarpBarrierOp::create(b);
      Values next = scanTile(carry);
      WarpBarrierOp::create(b);
      next.append(completeGroups(share, start, group, nextGroup, outer));
      WarpBarrierOp::create(b);
      next.push_back(nextGroup);
      return next;
    };
    auto justFold = [&] {
      Values next = folds.combine(
          carry, foldWarp(function, folds, folds.combineAll(states)));
      next.append(outer);
      next.push_back(group);
      return next;
    };
    return emitIf(hasEnd, scan, justFold);
  }

  /// The states of the members that this lane loads; the identity outside the
  /// share.
  Values liftElements(const Share &share, Index start) {
    return emitIf((start >= share.firstMember) &
                      (start + tile <= share.endMember),
                  [&] { return liftElements(share, start, true); },
                  [&] { return liftElements(share, start, false); });
  }

  Values liftElements(const Share &share, Index start, bool isWhole) {
    int64_t width = chunking.getWidth();
    Index first = start + lane * width,
          position = share.memberBase + first.widen();
    SmallVector<Chunk, 0> chunks;
    for (int64_t i = 0; i < tile; i += warpSize * width)
      chunks.push_back(chunking.getChunk(
          body.getOrigin(), position + i,
          isWhole ? Remaining() : share.endMember - first - i));
    // A vector that the share ends in is loaded whole, if that lies in the
    // input.
    chunking.load(chunks, folds.getOperands(),
                  share.memberBase + (start + tile).widen() <= members);

    Values lifted;
    for (int64_t i = 0; i < batch; ++i) {
      Point &point = chunks[i / width][i % width];
      if (!isWhole && i < width)
        point.isValid = point.isValid & (first + i >= share.firstMember);
      lifted.append(emitIf(
          point.isValid,
          [&] { return body.evaluate(folds.getOperands(), point); },
          folds.getIdentity()));
    }
    return lifted;
  }

  /// The same for a matrix. Only a small one has shares of a single tile.
  Values liftEntries(const Share &share, Index start) {
    Index reachesEnd = start + tile <= share.endMember;
    auto lift = [&](bool isFull, Access access) {
      return [=, this] { return liftEntries(share, start, isFull, access); };
    };
    auto liftStreamed = [&] {
      return emitIf(reachesEnd, lift(true, Access::Streamed),
                    lift(false, Access::Streamed));
    };
    auto liftSome = [&] {
      return emitIf(share.endMember <= tile, lift(false, Access::Cached),
                    liftStreamed);
    };
    return emitIf(share.firstMember < share.endMember, liftSome,
                  folds.getIdentity(batch));
  }

  /// Lanes outside the share load its nearest entry in vain. Under a condition,
  /// ptxas would put each gather right behind the load of its column.
  Values liftEntries(const Share &share, Index start, bool reachesEnd,
                     Access access) {
    Index first = start + lane, position = share.memberBase + first.widen(),
          always = Index::boolean(b, true);
    SmallVector<Chunk, 0> chunks;
    Values areOwn;
    for (int64_t i = 0; i < tile; i += warpSize) {
      bool isInside = reachesEnd && i > 0;
      Index nearest = (first + i).clamp(share.firstMember, share.endMember - 1);
      chunks.push_back({entries->load(
          body.getOrigin(),
          isInside ? position + i : share.memberBase + nearest.widen(), always,
          access)});
      areOwn.push_back(isInside ? always : nearest.equals(first + i));
    }
    chunking.load(chunks, folds.getOperands());
    Values lifted;
    for (auto [chunk, isOwn] : llvm::zip(chunks, areOwn))
      lifted.append(choose({b, isOwn},
                           body.evaluate(folds.getOperands(), chunk.front()),
                           folds.getIdentity()));
    return lifted;
  }

  /// Stores what was lifted, each state in the slot of the lane that will scan
  /// it.
  void deal(ArrayRef<State> states) {
    int64_t width = chunking.getWidth();
    Index first = getSlot(lane * width / batch, lane * width % batch);
    for (int64_t i = 0; i < batch; ++i)
      totals.store(states[i], first + (i % width * slotsPerRow +
                                       i / width * warpSize * width / batch));
  }

  /// Whether `group`, which ends at `end`, has members in the share.
  Index hasMembers(const Share &share, Index group, Index end) {
    return end >
           group.equals(0).select(share.firstMember, getOffset(share, group));
  }

  /// The lane that holds the member before `end`, and which of its batch that
  /// is.
  std::pair<Index, Index> locateLast(Index start, Index end) {
    Index place = (end - 1 - start) % tile;
    return {place / batch, place % batch};
  }

  /// Returns the first group from `group` on that does not end in the tile.
  Index markEnds(const Share &share, Index start, Index group) {
    Values next = emitDoWhile(b, {group}, [&](const Values &first) -> Values {
      Index own = lane + first[0], end = getOffset(share, own + 1);
      Index endsHere = (own < share.groups) & (end <= start + tile);
      emitIf(endsHere & hasMembers(share, own, end), [&] {
        auto [owner, member] = locateLast(start, end);
        memref::AtomicRMWOp::create(
            b, arith::AtomicRMWKind::ori,
            function.word(1) << (member * bitsPerMark), marks.getView(),
            ValueRange{(thread - lane + owner).widen()});
      });
      Index ended = countLanes(endsHere);
      return {ended + first[0], ended.equals(warpSize)};
    });
    return {b, next[0]};
  }

  Index getSlot(Index owner, Index member) {
    return (thread / warpSize * (batch * slotsPerRow) + owner).widen() +
           member.widen() * slotsPerRow;
  }

  /// Leaves each group's state in the slot of its last member, and returns what
  /// follows the last mark.
  State scanTile(ValueRange carry) {
    Index ends(b, marks.load({thread.widen()}));
    marks.store(function.word(0), {thread.widen()});
    State identity = folds.getIdentity();
    State running = choose(lane.equals(0), carry, identity);
    SmallVector<State> own;
    for (int64_t i = 0; i < batch; ++i)
      own.push_back(totals.load(getSlot(lane, function.word(i))));
    for (int64_t i = 0; i < batch; ++i) {
      running = folds.combine(running, own[i]);
      Index isEnd = ((ends >> (i * int64_t{bitsPerMark})) & 1).differs(0);
      emitIf(isEnd,
             [&] { totals.store(running, getSlot(lane, function.word(i))); });
      running = choose(isEnd, identity, running);
    }

    running = scanWarp(function, folds, running, ends.differs(0));
    State before = shuffle(function, running, gpu::ShuffleMode::UP, 1);
    emitIf(ends.differs(0) & (lane > 0), [&] {
      Index slot =
          getSlot(lane, Index(b, math::CountTrailingZerosOp::create(b, ends)) /
                            bitsPerMark);
      totals.store(folds.combine(before, totals.load(slot)), slot);
    });
    return shuffle(function, running, gpu::ShuffleMode::IDX, warpSize - 1);
  }

  State completeGroups(const Share &share, Index start, Index begin, Index end,
                       const State &outer) {
    return emitFor(begin + lane, end, warpSize, outer,
                   [&](Index group, const State &folded) {
                     Index last = getOffset(share, group + 1);
                     auto loadTotal = [&] {
                       auto [owner, member] = locateLast(start, last);
                       return totals.load(getSlot(owner, member));
                     };
                     State state = emitIf(hasMembers(share, group, last),
                                          loadTotal, folds.getIdentity());
                     Index isComplete = Index::boolean(b, true);
                     if (hasPartials(body.kernel)) {
                       isComplete = group > 0;
                       emitIf(group.equals(0),
                              [&] { leavePartial(0, share.groupBase, state); });
                     }
                     return completeGroup(body, folds,
                                          share.groupBase + group.widen(),
                                          state, isComplete, folded);
                   });
  }

  KernelBody &body;
  DeviceFunction &function;
  ImplicitLocOpBuilder &b;
  Folds folds;
  /// Of `csr`; else the members are elements of tensors.
  std::optional<MatrixEntries> entries;
  Index members;
  Chunking chunking;
  int64_t batch, tile;
  Buffer offsets;
  /// For each lane, a mark for each of its members that is the last of a group.
  Buffer marks;
  SharedStates totals;
  /// The first two are `i32`.
  Index thread, lane, warp;
};
} // namespace

void emitEvenSplit(KernelBody &body) {
  State outer = startGroups(body);
  outer = emitIf(
      body.getCount(groupAxis) > 0, [&] { return EvenSplit(body).emit(outer); },
      outer);
  finishGroups(body, outer, body.function.getBlockId());
}

} // namespace warpfold
