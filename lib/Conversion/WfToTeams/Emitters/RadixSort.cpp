// A pass of a stable sort on a GPU. A block has a thread for each digit, and
// the table a column:
//
//   a row for each run    its members; once summed, those of the runs before
//   one row               once summed, those of all runs
//   a row for each tile   the members of its run that come before it
//
// A block orders its tile in shared memory first, so that it stores the members
// of each digit side by side.

#include "lib/Conversion/WfToTeams/Chunks.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Tasks/CountingSort.h"
#include "lib/Conversion/WfToTeams/Teams.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace {
/// Of a number in each thread of a block.
struct Sums {
  Index before, total;
};

/// Shared memory for small numbers, which registers hold as `i32`s.
class Shorts {
public:
  Shorts(DeviceFunction &function, int64_t length)
      : b(function.builder),
        buffer(function.allocate(Owner::Block, b.getI16Type(), length)) {}

  Index load(Index slot) const {
    return {b, arith::ExtSIOp::create(b, b.getI32Type(),
                                      buffer.load({slot.widen()}))};
  }
  void store(Index number, Index slot) const {
    buffer.store(arith::TruncIOp::create(b, b.getI16Type(), number),
                 {slot.widen()});
  }

private:
  ImplicitLocOpBuilder &b;
  Buffer buffer;
};

/// What the three steps share. Within a tile, all is counted in `i32`s.
class Step {
protected:
  explicit Step(KernelBody &body)
      : body(body), function(body.function), b(body.builder),
        digits(function.threads), warps(digits / warpSize),
        unroll(body.schedule.getUnroll()), tileSize(digits * unroll),
        thread(function.getThreadId().narrow()), lane(function.getLane()),
        warp(function.getWarp().narrow()),
        runs(function.captureGeometry("runs")),
        table(function.captureBuffer(body.kernel.getOutputs().front())) {}

  Index loadCount(Index row, Index digit) {
    return {b, table.load({row * digits + digit.widen()})};
  }
  void storeCount(Index count, Index row, Index digit) {
    table.store(count, {row * digits + digit.widen()});
  }
  Index getRowOfTile(Index tile) { return runs + 1 + tile; }

  Index getDigit(Index key) {
    return key >> function.captureGeometry("shift").narrow() & (digits - 1);
  }

  /// A warp takes adjacent members, and its lanes interleave.
  Index getFirstSlot() { return warp * (unroll * warpSize); }
  Index getSlot(int64_t item) {
    return (getFirstSlot() + lane).widen() + item * warpSize;
  }

  Index countMembers(Index tile) {
    return (body.getCount(0) - tile * tileSize).min(tileSize).narrow();
  }

  /// All that the kernel yields for each of the thread's members of `tile`,
  /// which is not empty. Past its end the last is loaded again, which needs no
  /// branch, and dropped.
  SmallVector<Values> loadMembers(Index tile) {
    Index count = countMembers(tile);
    Chunking chunking(body, 0, 1);
    SmallVector<Chunk, 0> chunks;
    for (int64_t item = 0; item < unroll; ++item)
      chunks.push_back(chunking.getChunk(
          body.getOrigin(),
          tile * tileSize +
              getSlot(item).narrow().unsignedMin(count - 1).widen(),
          {}));
    chunking.load(chunks, body.kernel.getYieldedValues());
    SmallVector<Values> members;
    for (int64_t item = 0; item < unroll; ++item) {
      Values &member = members.emplace_back(
          body.evaluate(body.kernel.getYieldedValues(), chunks[item].front()));
      member.front() =
          (getSlot(item).narrow() < count).select(member.front(), -1);
    }
    return members;
  }

  /// All threads take part, and pass a barrier.
  Sums sumAcrossBlock(Index own) {
    Index sum = own;
    for (int64_t distance = 1; distance < warpSize; distance *= 2) {
      auto below =
          gpu::ShuffleOp::create(b, sum, function.word(distance),
                                 function.word(warpSize), gpu::ShuffleMode::UP);
      sum = (lane >= distance).select(sum + below.getShuffleResult(), sum);
    }
    Buffer ofWarps = function.allocate(Owner::Block, b.getI32Type(), warps);
    emitIf(lane.equals(warpSize - 1),
           [&] { ofWarps.store(sum, {warp.widen()}); });
    gpu::BarrierOp::create(b);
    Sums sums{sum - own, function.word(0)};
    for (int64_t other = 0; other < warps; ++other) {
      Value ofWarp = ofWarps.load({function.index(other)});
      sums = {sums.before + (warp > other).select(ofWarp, 0),
              sums.total + ofWarp};
    }
    return sums;
  }

  KernelBody &body;
  DeviceFunction &function;
  ImplicitLocOpBuilder &b;
  int64_t digits, warps, unroll, tileSize;
  Index thread, lane, warp, runs;
  const Buffer &table;
};

struct CountKeys : Step {
  explicit CountKeys(KernelBody &body) : Step(body) {}

  void emit() {
    Buffer counts = function.allocate(Owner::Block, b.getI32Type(), digits);
    counts.store(function.word(0), {thread.widen()});
    auto countTile = [&](Index tile, const Values &before) {
      storeCount({b, before.front()}, getRowOfTile(tile), thread);
      SmallVector<Values> members = loadMembers(tile);
      gpu::BarrierOp::create(b);
      for (const Values &member : members) {
        Index key(b, member.front());
        emitIf(key >= 0, [&] {
          memref::AtomicRMWOp::create(b, arith::AtomicRMWKind::addi,
                                      function.word(1), counts.getView(),
                                      Value(getDigit(key).widen()));
        });
      }
      gpu::BarrierOp::create(b);
      return Values{counts.load({thread.widen()})};
    };
    Index run = function.captureGeometry("run"),
          first = function.getBlockId() * run;
    Index end = (first + run).min(body.getCount(0).ceilDiv(tileSize));
    Values all = emitFor(first, end, 1, {function.word(0)}, countTile);
    storeCount({b, all.front()}, function.getBlockId(), thread);
  }
};

/// A block takes a digit, and each thread some adjacent runs.
struct SumCounts : Step {
  explicit SumCounts(KernelBody &body) : Step(body) {}

  void emit() {
    Index digit = function.getBlockId(), share = runs.ceilDiv(digits);
    Index first = thread.widen() * share, end = (first + share).min(runs);
    Values own = emitFor(first, end, 1, {function.word(0)},
                         [&](Index run, const Values &sum) {
                           return Values{loadCount(run, digit) + sum.front()};
                         });
    Sums sums = sumAcrossBlock({b, own.front()});
    emitFor(first, end, 1, {sums.before}, [&](Index run, const Values &sum) {
      Index count = loadCount(run, digit);
      storeCount({b, sum.front()}, run, digit);
      return Values{count + sum.front()};
    });
    emitIf(thread.equals(0), [&] { storeCount(sums.total, runs, digit); });
  }
};

class MoveKeys : Step {
public:
  explicit MoveKeys(KernelBody &body)
      : Step(body), tile(function.getBlockId()), ranks(function, tileSize),
        counters(function, warps * digits),
        shifts(function.allocate(Owner::Block, b.getI32Type(), digits)),
        keys(function.allocate(Owner::Block, b.getI32Type(), tileSize)),
        values(function.allocate(
            Owner::Block,
            body.kernel.getYieldedValues().drop_front(2).getTypes(),
            tileSize)) {}

  void emit() {
    Index run = tile / function.captureGeometry("run");
    Index total = loadCount(runs, thread), inRuns = loadCount(run, thread),
          inTiles = loadCount(getRowOfTile(tile), thread);
    SmallVector<Values> members = loadMembers(tile);
    rankInWarp(members);
    // Its barrier ends the ranking too.
    Sums inAll = sumAcrossBlock(total);
    Sums inTile = joinWarps();
    shifts.store(inAll.before + inRuns + inTiles - inTile.before,
                 {thread.widen()});
    gpu::BarrierOp::create(b);
    stage(members);
    gpu::BarrierOp::create(b);
    storeStaged(inTile.total);
    markDropped(inAll.total);
  }

private:
  Index getCounter(Index digit) { return warp * digits + digit; }

  /// The lanes whose digit is that of this lane's `key`, a bit for each.
  Index findPeers(Index key) {
    Index digit = getDigit(key), peers = ballot(key >= 0);
    for (int64_t bit = 1; bit < digits; bit *= 2) {
      Index isSet = (digit & bit).differs(0), votes = ballot(isSet);
      peers = peers & isSet.select(votes, function.word(-1) - votes);
    }
    return peers;
  }

  /// A member's rank counts those of its digit before it. The keys go through
  /// shared memory, so that the long body of the loop need not be unrolled.
  void rankInWarp(ArrayRef<Values> members) {
    for (int64_t digit = 0; digit < digits; digit += warpSize)
      counters.store(function.word(0), getCounter(lane).widen() + digit);
    for (int64_t item = 0; item < unroll; ++item)
      keys.store(members[item].front(), {getSlot(item)});
    Index first = getFirstSlot();
    Index end = (first + unroll * warpSize).min(countMembers(tile));
    Index lanesBelow = (function.word(1) << lane) - 1;
    emitFor(first, end, warpSize, {}, [&](Index start, const Values &) {
      Index slot = (start + lane).widen(), key(b, keys.load({slot}));
      Index peers = findPeers(key), counter = getCounter(getDigit(key));
      WarpBarrierOp::create(b);
      Index earlier = counters.load(counter),
            below = countBits(peers & lanesBelow);
      WarpBarrierOp::create(b);
      emitIf((key >= 0) & below.equals(0),
             [&] { counters.store(earlier + countBits(peers), counter); });
      ranks.store(earlier + below, slot);
      return Values();
    });
  }

  /// Turns each counter into the slot where its members begin.
  Sums joinWarps() {
    SmallVector<Index> before{function.word(0)};
    for (int64_t other = 0; other < warps; ++other)
      before.push_back(before.back() + counters.load(thread + other * digits));
    Sums sums = sumAcrossBlock(before.back());
    for (int64_t other = 0; other < warps; ++other)
      counters.store(sums.before + before[other], thread + other * digits);
    return sums;
  }

  void stage(ArrayRef<Values> members) {
    for (int64_t item = 0; item < unroll; ++item) {
      Index key(b, members[item].front());
      emitIf(key >= 0, [&] {
        Index slot = counters.load(getCounter(getDigit(key))) +
                     ranks.load(getSlot(item));
        keys.store(key, {slot.widen()});
        values.store(ValueRange(members[item]).drop_front(2), slot);
      });
    }
  }

  void store(Value key, ValueRange carried, Index place) {
    place = function.captureGeometry("base") + place;
    ValueRange outputs = body.kernel.getOutputs();
    function.captureBuffer(outputs[1]).store(key, {place});
    for (auto [value, output] : llvm::zip(carried, outputs.drop_front(2)))
      function.captureBuffer(output).store(value, {place});
  }

  void storeStaged(Index count) {
    emitFor(thread, count, digits, {}, [&](Index slot, const Values &) {
      Index key(b, keys.load({slot.widen()}));
      Value shift = shifts.load({getDigit(key).widen()});
      store(key, values.load(slot), (slot + shift).widen());
      return Values();
    });
  }

  /// Fills what this tile spans of the places past those `kept`.
  void markDropped(Index kept) {
    Index start = tile * tileSize;
    emitFor(start.max(kept.widen()) + thread.widen(),
            start + countMembers(tile).widen(), digits, {},
            [&](Index place, const Values &) {
              store(function.word(-1), {}, place);
              return Values();
            });
  }

  Index tile;
  /// Of each member within its warp, and a count for each warp and digit.
  Shorts ranks, counters;
  /// For each digit, from a slot of the ordered tile to a place of the outputs.
  Buffer shifts;
  Buffer keys;
  Slots values;
};
} // namespace

void emit(CountKeysAttr schedule, KernelBody &body) {
  if (schedule.getThreads() == 1)
    return countKeysInTask(body);
  CountKeys(body).emit();
}

void emit(SumCountsAttr schedule, KernelBody &body) {
  if (schedule.getThreads() == 1)
    return sumCountsInTask(body);
  SumCounts(body).emit();
}

void emit(MoveKeysAttr schedule, KernelBody &body) {
  if (schedule.getThreads() == 1)
    return moveKeysInTask(body);
  emitIf(body.getCount(0) > 0, [&] { MoveKeys(body).emit(); });
}

} // namespace warpfold
