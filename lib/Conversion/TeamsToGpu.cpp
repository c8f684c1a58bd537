// Walks the tree of a wf.team_fold or a wf.team_scan from the nearest threads
// to the farthest, by shuffles and through shared memory.

#include "lib/Conversion/Buffer.h"
#include "lib/Conversion/Words.h"
#include "lib/Passes.h"
#include "lib/Support/Complex.h"
#include "lib/Support/Geometry.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

#define GEN_PASS_DEF_CONVERTTEAMSTOGPUPASS
#include "lib/Passes.h.inc"

static Value shuffle(ImplicitLocOpBuilder &b, Value value,
                     gpu::ShuffleMode mode, Value offset) {
  if (matchPattern(value, m_Constant()))
    return value;
  if (isa<ComplexType>(value.getType()))
    return joinParts(b,
                     llvm::map_to_vector(getParts(b, value), [&](Value part) {
                       return shuffle(b, part, mode, offset);
                     }));
  Values words = toWords(b, value);
  for (Value &word : words)
    word = gpu::ShuffleOp::create(b, word, offset, Index(b, warpSize).narrow(),
                                  mode)
               .getShuffleResult();
  return fromWords(b, words, value.getType()).front();
}

namespace {
/// What the lowerings of both ops work with.
class TeamLowering {
protected:
  TeamLowering(Operation *op, Value spacing, Value span)
      : b(op->getLoc(), op), combiner(op->getRegion(0).front()),
        function(op->getParentOfType<gpu::GPUFuncOp>()),
        threads(function.getKnownBlockSizeAttr()[0]),
        thread(
            Index(b, gpu::ThreadIdOp::create(b, gpu::Dimension::x)).narrow()),
        spacing(b, spacing), span(b, span) {}

  Index word(int64_t constant) { return Index(b, constant).narrow(); }

  Values combine(ValueRange left, ValueRange right) {
    IRMapping mapping;
    mapping.map(combiner.getArguments(), llvm::concat<Value>(left, right));
    for (Operation &inner : combiner.without_terminator())
      cloneOrFold(b, inner, mapping);
    return llvm::map_to_vector(
        combiner.getTerminator()->getOperands(),
        [&](Value value) { return mapping.lookupOrDefault(value); });
  }

  /// What the lane whose number differs by the bit `distance` has sent.
  Values exchange(ValueRange sent, int64_t distance) {
    return llvm::map_to_vector(sent, [&](Value value) {
      return shuffle(b, value, gpu::ShuffleMode::XOR, word(distance));
    });
  }

  Index isUpper(int64_t distance) { return (thread & distance).differs(0); }

  Slots allocateSlots(TypeRange types, int64_t count) {
    auto start =
        ImplicitLocOpBuilder::atBlockBegin(b.getLoc(), &function.front());
    return {start, b, Owner::Block, types, count};
  }

  ImplicitLocOpBuilder b;
  Block &combiner;
  gpu::GPUFuncOp function;
  int64_t threads;
  /// As `i32`s.
  Index thread, spacing, span;
};

class TeamFoldLowering : TeamLowering {
public:
  explicit TeamFoldLowering(TeamFoldOp op)
      : TeamLowering(op, op.getSpacing(), op.getSpan()), op(op) {}

  Values lower() {
    Values state = op.getStates();
    if (op.getStage() == BlockStage::Tree)
      return afterUseOfSlots(foldTree(state, 1, span));
    if (op.getStage() == BlockStage::TreeShuffle && !op.getInterleaved() &&
        spacing.is(1))
      return emitIf(
          span > warpSize,
          [&] {
            Index stride = span / warpSize;
            return afterUseOfSlots(meet(foldTree(state, 1, stride), stride));
          },
          [&] { return foldWarp(state); });

    state = foldWarp(state);
    if (op.getInWarp() || threads == warpSize)
      return state;
    // Interleaved teams need a slot for every lane, and that is the tree.
    auto foldWarps = [&] {
      return afterUseOfSlots(op.getInterleaved()
                                 ? foldTree(state, warpSize, span)
                                 : meet(state, word(warpSize)));
    };
    return emitIf((span > warpSize) & (span > spacing), foldWarps, state);
  }

private:
  /// Combines with the lane at `distance`, if `isInTeam`.
  Values pair(const Values &own, int64_t distance, Index isInTeam) {
    auto both = [&] {
      Values other = exchange(own, distance);
      if (op.getCommutative() || !op.getEverywhere())
        return combine(own, other);
      Values left = choose(isUpper(distance), other, own);
      return combine(left, choose(isUpper(distance), own, other));
    };
    return emitIf(isInTeam, both, own);
  }

  /// Of two lanes, the lower ends with the first state of both and the upper
  /// with the second. So one shuffle serves two states.
  Values trade(ValueRange first, ValueRange second, int64_t distance) {
    Index upper = isUpper(distance);
    Values got = exchange(choose(upper, first, second), distance);
    if (op.getCommutative())
      return combine(choose(upper, second, first), got);
    Values left = choose(upper, got, first);
    return combine(left, choose(upper, second, got));
  }

  /// Halves the `states` of a lane: by trading while its team has lanes left to
  /// fold in the warp, and from then on by folding neighbours.
  Values halve(ValueRange states, int64_t distance) {
    size_t size = op.getNumResults(), half = states.size() / 2;
    auto forAll = [&](function_ref<Values(size_t)> getState) {
      Values halved;
      for (size_t at = 0; at < half; at += size)
        halved.append(getState(at));
      return halved;
    };
    auto tradeAll = [&] {
      return forAll([&](size_t at) {
        return trade(states.slice(at, size), states.slice(half + at, size),
                     distance);
      });
    };
    Index hasLanes =
        distance < warpSize ? span > distance : Index::boolean(b, false);
    return emitIf(hasLanes, tradeAll, [&] {
      return forAll([&](size_t at) {
        return combine(states.slice(2 * at, size),
                       states.slice(2 * at + size, size));
      });
    });
  }

  /// Trading leaves the number of a state in the low bits of the lane, in
  /// reverse, so those bits are folded last.
  Values foldWarp(Values states) {
    int64_t traded = 1;
    for (; states.size() > op.getNumResults(); traded *= 2)
      states = halve(states, traded);
    for (int64_t distance = traded; distance < warpSize; distance *= 2)
      states =
          pair(states, distance, (spacing <= distance) & (span > distance));
    for (int64_t distance = std::min(traded, warpSize) / 2; distance > 0;
         distance /= 2)
      states = pair(states, distance, span > distance);
    return states;
  }

  /// At each distance in [`from`, `to`), the upper of two subtrees hands its
  /// state down. No slot is written twice, so one barrier a step is enough.
  Values foldTree(Values state, int64_t from, Index to) {
    Slots slots = allocateSlots(op.getResultTypes(), threads);
    for (int64_t distance = from; distance < threads; distance *= 2) {
      auto step = [&] {
        Index place = thread & (word(2 * distance) - spacing);
        emitIf(place.equals(distance), [&] { slots.store(state, thread); });
        gpu::BarrierOp::create(b);
        return emitIf(
            place.equals(0),
            [&] { return combine(state, slots.load(thread + distance)); },
            state);
      };
      state = emitIf((spacing <= distance) & (to > distance), step, state);
    }
    return state;
  }

  /// The threads that are `stride` apart leave their states for a warp to fold.
  Values meet(const Values &state, Index stride) {
    Slots slots = allocateSlots(op.getResultTypes(),
                                threads / stride.getConstant().value_or(2));
    stride = stride.bitCeil();
    emitIf((thread % stride).equals(0),
           [&] { slots.store(state, thread / stride); });
    gpu::BarrierOp::create(b);

    Index place = thread & (span - 1), count = span / stride;
    auto foldSlots = [&] {
      Values own =
          slots.load((thread - place) / stride + (thread & (count - 1)));
      int64_t most = stride.is(warpSize) ? threads / warpSize : warpSize;
      for (int64_t distance = 1; distance < most; distance *= 2)
        own = pair(own, distance, count > distance);
      return own;
    };
    return op.getEverywhere() ? foldSlots()
                              : emitIf(place < warpSize, foldSlots, state);
  }

  /// Keeps a loop's next turn from writing slots that are still to be read.
  Values afterUseOfSlots(Values result) {
    if (op->getParentOfType<LoopLikeOpInterface>())
      gpu::BarrierOp::create(b);
    return result;
  }

  TeamFoldOp op;
};

/// At each distance two subtrees swap their totals. Both then know the total of
/// their parent, and the right one extends its prefixes.
class TeamScanLowering : TeamLowering {
public:
  explicit TeamScanLowering(TeamScanOp op)
      : TeamLowering(op, op.getSpacing(), op.getSpan()), op(op) {}

  Values lower() {
    Values states = op.getTotals();
    llvm::append_range(states, op.getPrefixes());
    int64_t reach = op.getInWarp() ? warpSize : threads;
    for (int64_t distance = 1; distance < reach; distance *= 2)
      states = emitIf((spacing <= distance) & (span > distance),
                      [&] { return join(states, distance); }, states);
    return states;
  }

private:
  /// Combines each state of `right` with that of its scan in `left`.
  Values prepend(ValueRange left, ValueRange right) {
    size_t size = combiner.getNumArguments() / 2;
    Values both;
    for (size_t at = 0; at < right.size(); at += size)
      both.append(
          combine(left.slice(at % left.size(), size), right.slice(at, size)));
    return both;
  }

  Values swapTotals(ValueRange totals, int64_t distance) {
    if (distance < warpSize)
      return exchange(totals, distance);
    if (!slots)
      slots = allocateSlots(totals.getTypes(), threads);
    slots->store(totals, thread);
    gpu::BarrierOp::create(b);
    Values other = slots->load(
        isUpper(distance).select(thread - distance, thread + distance));
    gpu::BarrierOp::create(b);
    return other;
  }

  Values join(ValueRange states, int64_t distance) {
    ValueRange own = states.take_front(op.getTotals().size()),
               prefixes = states.drop_front(own.size());
    Values other = swapTotals(own, distance), left = other, right = own;
    Index upper = isUpper(distance);
    if (!op.getCommutative()) {
      left = choose(upper, other, own);
      right = choose(upper, own, other);
    }
    Values joined = prepend(left, right);
    joined.append(
        emitIf(upper, [&] { return prepend(other, prefixes); }, prefixes));
    return joined;
  }

  TeamScanOp op;
  std::optional<Slots> slots;
};

struct ConvertTeamsToGpuPass
    : impl::ConvertTeamsToGpuPassBase<ConvertTeamsToGpuPass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](Operation *op) {
      if (auto fold = dyn_cast<TeamFoldOp>(op)) {
        rewriter.replaceOp(op, TeamFoldLowering(fold).lower());
      } else if (auto scan = dyn_cast<TeamScanOp>(op)) {
        rewriter.replaceOp(op, TeamScanLowering(scan).lower());
      } else if (auto broadcast = dyn_cast<BroadcastOp>(op)) {
        ImplicitLocOpBuilder b(op->getLoc(), op);
        rewriter.replaceOp(op,
                           shuffle(b, broadcast.getValue(),
                                   gpu::ShuffleMode::IDX, broadcast.getLane()));
      }
    });
  }
};
} // namespace

} // namespace warpfold
