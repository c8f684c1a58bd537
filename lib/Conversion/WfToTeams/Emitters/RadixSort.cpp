// A pass of a stable sort on a GPU. A block has a thread for each digit, and
// the table a column:
//
//   a row for each run    its members; once summed, those of the runs before
//   one row               once summed, those of all runs
//   a row for each tile   the members of its run that come before it
//
// A block orders its tile in shared memory first, so that it stores the members
// of each digit side by side. A digit of fewer than 8 bits leaves some threads
// with counts of 0.

#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Emitters/KeyedBatch.h"
#include "lib/Conversion/WfToTeams/Tasks/CountingSort.h"
#include "lib/Conversion/WfToTeams/Tasks/VectorLoops.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Support/Geometry.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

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
        loads(function.captureGeometry("loads").narrow()),
        tileSize(loads.widen() * digits),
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
    return key >> function.captureGeometry("shift").narrow() &
           (function.captureGeometry("digits").narrow() - 1);
  }

  Index countMembers(Index tile) {
    return (body.getCount(0) - tile * tileSize).min(tileSize).narrow();
  }

  /// Of a `tile` that is not empty.
  SmallVector<KeyedMember, 0> loadMembers(Index tile, ValueRange carried = {}) {
    Index share = loads * warpSize, first = warp * share;
    return loadKeyedBatch(body, tile * tileSize,
                          countMembers(tile).min(first + share), first,
                          body.kernel.getYieldedValues().front(), carried);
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
  int64_t digits, warps;
  Index loads, tileSize, thread, lane, warp, runs;
  const Buffer &table;
};

struct CountKeys : Step {
  explicit CountKeys(KernelBody &body) : Step(body) {}

  void emit() {
    Buffer counts = function.allocate(Owner::Block, b.getI32Type(), digits);
    counts.store(function.word(0), {thread.widen()});
    auto countTile = [&](Index tile, const Values &before) {
      storeCount({b, before.front()}, getRowOfTile(tile), thread);
      auto members = loadMembers(tile);
      gpu::BarrierOp::create(b);
      for (const auto &[key, none] : members) {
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
      : Step(body), tile(function.getBlockId()),
        isOnlyPass(Index::boolean(b, false)),
        counters(function, warps * digits),
        shifts(function.allocate(Owner::Block, b.getI32Type(), digits)) {
    for (const KernelOutput &output : body.kernel.getAllOutputs()) {
      if (output.role == OutputRole::Bins) {
        offsets = &function.captureBuffer(output.destination);
        isOnlyPass = offsets->getLength() <= digits + 1;
      } else if (output.role == OutputRole::Sorted) {
        moved.push_back(output.yielded);
        outputs.push_back(function.captureBuffer(output.destination)
                              .dropFront(function.captureGeometry("base")));
      }
    }
  }

  void emit() {
    Index zero = function.word(0);
    emitEither(
        body.getCount(0) > 0, [&] { moveTile(); },
        [&] { storeOffsets({zero, zero}); });
  }

private:
  void moveTile() {
    Sums inRuns = sumRuns();
    auto members = loadMembers(tile, ValueRange(moved).drop_front());
    Index inTiles = loadCount(getRowOfTile(tile), thread);
    SmallVector<Index> ranks = rankInWarp(members);
    // Its barrier ends the ranking too.
    Sums inAll = sumAcrossBlock(inRuns.total);
    Sums inTile = joinWarps();
    shifts.store(inAll.before + inRuns.before + inTiles - inTile.before,
                 {thread.widen()});
    gpu::BarrierOp::create(b);
    Slots staged = function.allocate(Owner::Block, ValueRange(moved).getTypes(),
                                     digits * body.schedule.getUnroll());
    for (auto [member, rank] : llvm::zip_equal(members, ranks)) {
      member.values.insert(member.values.begin(), member.key);
      Index slot = counters.load(rank >> rankBits) + (rank & rankMask);
      emitIf(member.key >= 0, [&] { staged.store(member.values, slot); });
    }
    gpu::BarrierOp::create(b);
    storeStaged(staged, inTile.total);
    emitEither(
        isOnlyPass, [&] { storeOffsets(inAll); },
        [&] { markDropped(inAll.total); });
  }

  /// The members of this thread's digit in the runs before, and in all.
  Sums sumRuns() {
    constexpr int64_t inFlight = 16;
    Index own = tile / function.captureGeometry("run"), zero = function.word(0);
    auto addSome = [&](Index first, const Values &sums) {
      Sums more{{b, sums[0]}, {b, sums[1]}};
      for (int64_t i = 0; i < inFlight; ++i) {
        Index run = first + i, last = runs.narrow() - 1;
        Index count = loadCount(run.min(last).widen(), thread);
        more = {more.before + (run < own.narrow()).select(count, 0),
                more.total + (run <= last).select(count, 0)};
      }
      return Values{more.before, more.total};
    };
    Values sums = emitIf(
        runs > fewRuns,
        [&] { return Values{loadCount(own, thread), loadCount(runs, thread)}; },
        [&] {
          return emitFor(zero, runs.narrow(), inFlight, {zero, zero}, addSome);
        });
    return {{b, sums[0]}, {b, sums[1]}};
  }

  Index getCounter(Index key) { return warp * digits + getDigit(key); }

  /// Counts the warp's members of this digit before this one. To save a
  /// register, the number of its counter lies above that.
  Index rank(Index key) {
    Index peers =
        ballot(key >= 0) &
        MatchOp::create(b, getDigit(key), llvm::Log2_64(digits)).getResult();
    Index counter = getCounter(key),
          lanesBelow = (function.word(1) << lane).wrappingAdd(-1);
    WarpBarrierOp::create(b);
    Index before = counters.load(counter) + countBits(peers & lanesBelow);
    WarpBarrierOp::create(b);
    Index isLast = (peers >> lane).equals(1);
    emitIf(isLast, [&] { counters.store(before + 1, counter); });
    return (counter << rankBits) + before;
  }

  SmallVector<Index> rankInWarp(ArrayRef<KeyedMember> members) {
    for (int64_t digit = 0; digit < digits; digit += warpSize)
      counters.store(function.word(0), (warp * digits + lane).widen() + digit);
    // A short tile skips the steps that it has no members for.
    constexpr size_t stepsAtOnce = 4;
    SmallVector<Index> ranks;
    for (size_t first = 0; first < members.size(); first += stepsAtOnce) {
      auto some = members.drop_front(first).take_front(stepsAtOnce);
      auto rankSome = [&] {
        return llvm::map_to_vector(some, [&](const KeyedMember &member) {
          return Value(rank(member.key));
        });
      };
      for (Value word : emitIf(loads > std::ssize(ranks), rankSome,
                               Values(some.size(), function.word(0))))
        ranks.emplace_back(b, word);
    }
    return ranks;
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

  void storeStaged(const Slots &staged, Index count) {
    emitFor(thread, count, digits, {}, [&](Index slot, const Values &) {
      Values member = staged.load(slot);
      Value shift = shifts.load({getDigit({b, member.front()}).widen()});
      Value place = (slot + shift).widen();
      emitIf(!isOnlyPass,
             [&] { outputs.front().store(member.front(), place); });
      for (size_t i = 1; i < member.size(); ++i)
        outputs[i].store(member[i], place);
      return Values();
    });
  }

  void storeOffsets(Sums inAll) {
    emitIf(isOnlyPass & tile.equals(0), [&] {
      Index bins = offsets->getLength() - 1;
      emitIf(thread.widen() < bins,
             [&] { offsets->store(inAll.before, {thread.widen()}); });
      emitIf(thread.equals(0), [&] { offsets->store(inAll.total, {bins}); });
    });
  }

  /// Fills what this tile spans of the places past those `kept`.
  void markDropped(Index kept) {
    Index start = tile * tileSize;
    emitFor(start.max(kept.widen()) + thread.widen(),
            start + countMembers(tile).widen(), digits, {},
            [&](Index place, const Values &) {
              outputs.front().store(function.word(-1), {place});
              return Values();
            });
  }

  static constexpr int64_t rankBits = 16, rankMask = (1 << rankBits) - 1;

  Index tile;
  /// The key, and then what it carries.
  Values moved;
  SmallVector<Buffer, 0> outputs;
  /// Such a pass stores the offsets of the bins, and no keys.
  Index isOnlyPass;
  const Buffer *offsets = nullptr;
  /// A count for each warp and digit.
  Shorts counters;
  /// For each digit, from a slot of the ordered tile to a place of the outputs.
  Buffer shifts;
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
  MoveKeys(body).emit();
}

} // namespace warpfold
