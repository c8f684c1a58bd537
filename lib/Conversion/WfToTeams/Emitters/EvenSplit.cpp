// A warp goes through its share a tile at a time, with coalesced loads, and
// stages the terms in shared memory. There each group is folded from its own
// start: a short one by a lane, and a long one by the warp, in *stretches*. All
// that ends in a tile starts in it, or in the last stretch of the tile before:
//
//   | kept | tile                                |
//       [ group ][ group ][ stretch | stretch | stre...

#include "lib/Conversion/WfToTeams/Cuts.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Emitters/WarpShare.h"
#include "lib/Conversion/WfToTeams/Groups.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Shared memory has a row for every 32 members, which also repeats the first
/// *run* of the next. So any run is contiguous. The odd length keeps lanes that
/// are a power of two apart in different banks.
static constexpr int64_t runLength = 8, slotsPerRow = warpSize + runLength + 1;

/// A lane folds a short group by itself. One of up to twice that is less work
/// for the warp, unless there are more than a few.
static constexpr int64_t shortGroup = 32, fewGroups = 2;

/// Even with bad offsets, a share has fewer stretches than an `i32` counts.
static constexpr unsigned stretchBits = 31;

namespace {
/// The 32 groups that the lanes are at, until the last of them has ended.
struct Window {
  /// This lane's, and the offsets of its next.
  Index group;
  WarpShare::Offsets offsets, next;
  /// Once the group has ended.
  State state;

  Values flatten() const {
    Values all{group, offsets.begin, offsets.end, next.begin, next.end};
    all.append(state);
    return all;
  }

  static Window from(ImplicitLocOpBuilder &b, ValueRange all) {
    return {{b, all[0]},
            {{b, all[1]}, {b, all[2]}},
            {{b, all[3]}, {b, all[4]}},
            all.drop_front(5)};
  }
};

class EvenSplit {
public:
  explicit EvenSplit(KernelBody &body)
      : body(body), function(body.function), b(body.builder),
        folds(body, body.kernel.getFolds(FoldScope::Members)),
        share(body, folds), width(body.schedule.getVector()),
        tile(warpSize * body.schedule.getBatch()),
        stretch(std::max(tile / 2, warpSize * width)),
        slotsPerWarp(spare + pad(stretch + tile)),
        staged(function.allocate(Owner::Block, folds.getOperands().getTypes(),
                                 function.threads / warpSize * slotsPerWarp)),
        pending(folds, stretchBits), lane(function.getLane()),
        firstSlot(function.getWarp().narrow() * slotsPerWarp + spare) {}

  void emit() {
    emitIf(lane.equals(0) &
               (function.getGlobalWarp() < function.captureGeometry("cuts")),
           [&] { share.listCut(); });
    Values carried =
        Window{lane, share.loadOffsets(lane),
               share.loadOffsets(lane + warpSize), folds.getNeutral()}
            .flatten();
    size_t size = carried.size();
    carried.append(share.prefetch(function.word(0)));
    carried.push_back(function.word(0));
    emitDoWhile(b, carried, [&](Values before) {
      Index start(b, before.pop_back_val());
      SmallVector<Values> terms =
          share.lift(start, ValueRange(before).drop_front(size));
      Values prefetched = share.prefetch(start + tile);

      stage(terms, 0, stretch);
      WarpBarrierOp::create(b);
      Values after = foldGroups(start, ValueRange(before).take_front(size));
      WarpBarrierOp::create(b);
      keepLastStretch();
      after.append(prefetched);
      after.append({start + tile, start + tile < share.getEndMember()});
      return after;
    });
  }

private:
  /// Before the first row, for it to repeat its run in.
  static constexpr int64_t spare = slotsPerRow - warpSize;

  template <typename T>
  static T pad(T place) {
    return place + place / warpSize * spare;
  }

  /// Of term `i` of the lane's batch, if the tile lay from `origin` on.
  Index getOwnSlot(int64_t i, int64_t origin) {
    return (firstSlot + pad(lane * width)).widen() +
           (pad(origin + i / width * width * warpSize) + i % width);
  }

  /// `terms` are those of the lane's batch from `first` on.
  void stage(ArrayRef<Values> terms, int64_t first, int64_t origin) {
    for (auto [i, term] : llvm::zip(llvm::seq(first, tile / warpSize), terms))
      staged.store(term, getOwnSlot(i, origin));
    emitIf(lane * width % warpSize < runLength, [&] {
      for (auto [i, term] : llvm::zip(llvm::seq(first, tile / warpSize), terms))
        if (i % width < runLength)
          staged.store(term, getOwnSlot(i, origin) - spare);
    });
  }

  /// Each lane moves what it has staged, so none waits for another.
  void keepLastStretch() {
    int64_t first = (tile - stretch) / warpSize;
    SmallVector<Values> terms;
    for (int64_t i = first; i < tile / warpSize; ++i)
      terms.push_back(staged.load(getOwnSlot(i, stretch)));
    stage(terms, first, stretch - tile);
  }

  /// Folds `count` members from `first` on, which counts from the start of the
  /// tile, or those that are `remaining`: at least one.
  State foldStaged(Index first, int64_t count, Index remaining) {
    if (count > runLength) {
      int64_t half = count / 2;
      State left = foldStaged(first, half, remaining);
      auto addRight = [&] {
        return folds.combine(left,
                             foldStaged(first + half, half, remaining - half));
      };
      return emitIf(remaining > half, addRight, left);
    }
    Index slot = (firstSlot + pad(first + stretch)).widen();
    SmallVector<State> run;
    for (int64_t i = 0; i < count; ++i)
      run.push_back(folds.lift(staged.load(slot + i)));
    return folds.combinePrefix(
        run, [&](size_t i) { return remaining > static_cast<int64_t>(i); });
  }

  /// All lanes get the state of the stretch from `first` on.
  State foldStretch(Index first, Index end) {
    int64_t count = stretch / warpSize;
    Index own = first + lane * count;
    State run = emitIf(
        own < end, [&] { return foldStaged(own, count, end - own); },
        folds.getNeutral());
    return foldWarp(folds, {run}, {1, warpSize}, Receivers::All);
  }

  /// Takes the stretches of a group that end in the tile. If the group does,
  /// all lanes get its state.
  State foldStretches(Index begin, Index end) {
    Index done = (begin * -1).max(0) / stretch;
    Index limit = (end <= tile).select(end, tile - stretch + 1);
    return emitFor(begin + done * stretch, limit, stretch, folds.getNeutral(),
                   [&](Index first, const State &) {
                     return pending.add(foldStretch(first, end),
                                        (first - begin) / stretch,
                                        first + stretch >= end);
                   });
  }

  /// Folds what the tile completes of each lane's group, which lies from
  /// `begin` to `end`.
  State advance(Index begin, Index end, State state) {
    Index length = end - begin;
    Index ends = (end > 0) & (end <= tile) & (length > 0);
    int64_t longest = std::min(2 * shortGroup, stretch);
    Index isMedium = ends & (length > shortGroup) & (length <= longest);
    Index isShort = length <= (countLanes(isMedium) > fewGroups)
                                  .select(function.word(longest), shortGroup);

    int64_t step = std::min(shortGroup, tile / runLength);
    auto foldAlone = [&] {
      return foldTurns(
          folds,
          {function.word(0), length, step, llvm::Log2_64(longest / step) + 1},
          [&](Index done) {
            return foldStaged(begin + done, step, length - done);
          });
    };
    state = emitIf(ends & isShort, foldAlone, state);
    state = workForEachLane(function, ends & !isShort & (length <= stretch),
                            state, [&](Index owner) {
                              Index first = broadcast(begin, owner);
                              return foldStretch(first, broadcast(end, owner));
                            });
    return workForEachLane(function,
                           (length > stretch) & (begin < tile) & (end > 0),
                           state, [&](Index owner) {
                             Index first = broadcast(begin, owner);
                             return foldStretches(first, broadcast(end, owner));
                           });
  }

  void finish(Index group, const WarpShare::Offsets &offsets,
              const State &state) {
    Index isSound = share.check(offsets), isCut = share.isCut(offsets);
    auto orSpoiled = [&](const Values &terms) {
      return choose(isSound, terms, spoilFloats(b, terms));
    };
    emitIf(isCut, [&] {
      storePiece(body, share.findPiece(offsets), orSpoiled(folds.lower(state)));
    });
    completeGroup(body, folds, share.getGlobalGroup(group),
                  orSpoiled(folds.complete(state)), !isCut);
  }

  /// Moves the window on for as long as all its groups end in the tile.
  Values foldGroups(Index start, ValueRange first) {
    return emitDoWhile(b, first, [&](const Values &before) {
      Window window = Window::from(b, before);
      Index end = share.locate(window.offsets.end) - start;
      window.state = advance(share.locate(window.offsets.begin) - start, end,
                             window.state);

      Index exists = window.group < share.getGroups();
      Index isOver = ballot(exists & (end > tile)).equals(0);
      auto moveOn = [&] {
        emitIf(exists,
               [&] { finish(window.group, window.offsets, window.state); });
        Index group = window.group + warpSize;
        return Window{group, window.next, share.loadOffsets(group + warpSize),
                      folds.getNeutral()}
            .flatten();
      };
      Values after = emitIf(isOver, moveOn, window.flatten());
      after.push_back(isOver &
                      (window.group - lane + warpSize < share.getGroups()));
      return after;
    });
  }

  KernelBody &body;
  DeviceFunction &function;
  ImplicitLocOpBuilder &b;
  Folds folds;
  WarpShare share;
  int64_t width, tile, stretch, slotsPerWarp;
  Slots staged;
  /// The stretches so far of the group that is open.
  PendingSubtrees pending;
  /// As `i32`s.
  Index lane, firstSlot;
};
} // namespace

void emit(EvenSplitAttr, KernelBody &body) {
  DeviceFunction &function = body.function;
  emitIf((body.getCount(groupAxis) > 0) &
             (function.getGlobalWarp() < function.captureGeometry("shares")),
         [&] { EvenSplit(body).emit(); });
}

} // namespace warpfold
