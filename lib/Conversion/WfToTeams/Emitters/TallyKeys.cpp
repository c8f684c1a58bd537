// Atomics on one place in global memory wait for each other, so most never get
// there:
//
//   a thread   holds the words of one key for as long as that repeats
//   a block    has a *slot* in shared memory for each bin or, if those are too
//              many, for the keys that it finds in a sample of its members

#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Emitters/KeyedBatch.h"
#include "lib/Conversion/WfToTeams/Tasks/CountingSort.h"
#include "lib/Conversion/WfToTeams/Tasks/VectorLoops.h"
#include "lib/Support/Combiners.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace {
/// The tallies of a kernel, seen as one of a tuple of words.
class Tallies {
protected:
  explicit Tallies(KernelBody &body)
      : body(body), function(body.function), b(body.builder),
        slots(function.captureGeometry("slots")) {
    for (const KernelOutput &output : body.kernel.getAllOutputs()) {
      auto tally = output.yielded.getDefiningOp<TallyOp>();
      key = tally.getKey();
      terms.push_back(tally.getWord());
      kinds.push_back(getKind(tally.getCombiner(), /*isFloat=*/false));
      identities.push_back(
          emitIdentity(b, tally.getCombiner(), tally.getType()));
      outputs.push_back(function.captureBuffer(output.destination));
    }
  }

  Values combine(ValueRange left, ValueRange right) {
    Values both;
    for (auto [kind, x, y] : llvm::zip_equal(kinds, left, right))
      both.push_back(arith::getReductionOp(kind, b, b.getLoc(), x, y));
    return both;
  }

  static Values load(ArrayRef<Buffer> buffers, ValueRange at) {
    return llvm::map_to_vector(
        buffers, [&](const Buffer &buffer) { return buffer.load(at); });
  }
  static void store(ValueRange words, ArrayRef<Buffer> buffers, ValueRange at) {
    for (auto [word, buffer] : llvm::zip_equal(words, buffers))
      buffer.store(word, at);
  }

  KernelBody &body;
  DeviceFunction &function;
  ImplicitLocOpBuilder &b;
  Index slots;
  /// Of the body.
  Value key;
  Values terms;
  SmallVector<arith::AtomicRMWKind> kinds;
  Values identities;
  SmallVector<Buffer, 0> outputs;
};

/// Its row of the outputs is its own.
struct TaskTally : Tallies {
  explicit TaskTally(KernelBody &body) : Tallies(body) {}

  void emit() {
    Index row = function.getBlockId();
    emitLoop(body, slots, Trips::Independent,
             [&](Index bin) { store(identities, outputs, {row, bin}); });
    forEachOfRun(body, [&](Point &member) {
      Index bin(b, body.evaluate(key, member).front());
      Values words = body.evaluate(terms, member);
      emitIf(expect(bin >= 0, true), [&] {
        Values at{row, bin.widen()};
        store(combine(load(outputs, at), words), outputs, at);
      });
    });
  }
};

class BlockTally : Tallies {
public:
  BlockTally(TallyKeysAttr schedule, KernelBody &body)
      : Tallies(body), entries(schedule.getEntries()),
        warpBatch(schedule.getUnroll() * warpSize),
        run(function.captureGeometry("run")),
        first(function.getBlockId() * run),
        thread(function.getThreadId().narrow()),
        warp(function.getWarp().narrow()),
        copies(function.captureGeometry("copies").narrow()),
        count(run.min(body.getCount(0) - first).narrow()),
        hashes(outputs.front().getLength() > slots),
        owners(function.allocate(Owner::Block, b.getI32Type(), entries)) {
    for (Value term : terms)
      table.push_back(function.allocate(Owner::Block, term.getType(), entries));
  }

  void emit() {
    forEachInBlock(slots.narrow() * copies, [&](Index entry) {
      store(identities, table, {entry.widen()});
      owners.store(entry, {entry.widen()});
    });
    gpu::BarrierOp::create(b);
    emitIf(hashes, [&] { electOwners(); });
    takeMembers();
    gpu::BarrierOp::create(b);
    forEachInBlock(slots.narrow(), [&](Index slot) { flush(slot); });
  }

private:
  void forEachInBlock(Index end, function_ref<void(Index)> visit) {
    emitFor(thread, end, function.threads, {}, [&](Index i, const Values &) {
      visit(i);
      return Values();
    });
  }

  /// Two keys that share a slot in one block do not in most others.
  Index hash(Index bin) {
    constexpr int32_t goldenRatio = 0x61c88647;
    Index salt = function.getBlockId().narrow() * 2 + 1;
    auto times = [&](Value x, Value y) {
      return Index(b, arith::MulIOp::create(b, x, y));
    };
    return (times(bin, times(salt, function.word(goldenRatio))) >> 16) *
               entries >>
           16;
  }

  /// Any of the keys that want a slot gets it, and likely the most frequent.
  void electOwners() {
    Index spacing = run.narrow() / (function.threads / warpSize);
    for (const auto &[bin, none] :
         loadKeyedBatch(body, first, count, warp * spacing, key))
      emitIf(bin >= 0, [&] {
        memref::AtomicRMWOp::create(b, arith::AtomicRMWKind::assign, bin,
                                    owners.getView(), Value(hash(bin).widen()));
      });
    gpu::BarrierOp::create(b);
  }

  void foldInto(ArrayRef<Buffer> buffers, Index place, ValueRange words) {
    for (auto [kind, word, buffer] : llvm::zip_equal(kinds, words, buffers))
      memref::AtomicRMWOp::create(b, kind, word, buffer.getView(),
                                  Value(place.widen()));
  }

  /// `held` is a key and its words.
  void release(ValueRange held, Index isDue, bool isHashed) {
    Index bin(b, held.front());
    ValueRange words = held.drop_front();
    emitIf(isDue & (bin >= 0), [&] {
      if (!isHashed)
        return foldInto(table, bin * copies + (thread & (copies - 1)), words);
      Index slot = hash(bin);
      emitEither(
          bin.equals(owners.load({slot.widen()})),
          [&] { foldInto(table, slot, words); },
          [&] { foldInto(outputs, bin, words); });
    });
  }

  Values take(Values held, ArrayRef<KeyedMember> members, bool isHashed) {
    for (const auto &[bin, own] : members) {
      Index isNew = bin.differs(held.front());
      release(held, isNew, isHashed);
      held = choose(isNew, own, combine(ValueRange(held).drop_front(), own));
      held.insert(held.begin(), bin);
    }
    return held;
  }

  void takeMembers() {
    Values held = identities;
    held.insert(held.begin(), function.word(-1));
    auto takeBatch = [&](Index start, const Values &before) {
      auto members = loadKeyedBatch(body, first, count, start, key, terms);
      return emitIf(
          hashes, [&] { return take(before, members, true); },
          [&] { return take(before, members, false); });
    };
    held = emitFor(warp * warpBatch, count,
                   function.threads / warpSize * warpBatch, held, takeBatch);
    Index always = Index::boolean(b, true);
    emitEither(
        hashes, [&] { release(held, always, true); },
        [&] { release(held, always, false); });
  }

  void flush(Index slot) {
    // Lanes start at different copies, and so at different banks.
    auto takeCopy = [&](Index copy, const Values &before) {
      Index entry = slot * copies + ((copy + thread) & (copies - 1));
      return combine(before, load(table, {entry.widen()}));
    };
    Values words = emitFor(function.word(0), copies, 1, identities, takeCopy);
    Index isUsed = Index::boolean(b, false);
    for (auto [word, identity] : llvm::zip_equal(words, identities))
      isUsed = isUsed | Index(b, word).differs(identity);
    emitIf(isUsed,
           [&] { foldInto(outputs, {b, owners.load({slot.widen()})}, words); });
  }

  int64_t entries, warpBatch;
  Index run, first;
  /// As `i32`s.
  Index thread, warp, copies, count;
  Index hashes;
  /// The bin of each slot, and the words of each copy of that.
  Buffer owners;
  SmallVector<Buffer, 0> table;
};
} // namespace

void emit(TallyKeysAttr schedule, KernelBody &body) {
  if (schedule.getThreads() == 1)
    return TaskTally(body).emit();
  emitIf(body.getCount(0) > 0, [&] { BlockTally(schedule, body).emit(); });
}

} // namespace warpfold
