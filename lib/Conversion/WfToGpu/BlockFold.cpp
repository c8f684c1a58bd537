#include "lib/Conversion/WfToGpu/BlockFold.h"

#include "lib/Support/Geometry.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// The `value` of the lane `distance` further up. It travels in 32-bit words.
static Value shuffleDown(ImplicitLocOpBuilder &b, Value value,
                         int64_t distance) {
  Value stored = toStorage(b, value);
  unsigned bits = stored.getType().getIntOrFloatBitWidth();
  Type word = b.getI32Type(), whole = b.getIntegerType(bits);
  auto shuffle = [&](Value sent) {
    return gpu::ShuffleOp::create(b, sent, static_cast<int32_t>(distance),
                                  warpSize, gpu::ShuffleMode::DOWN)
        .getShuffleResult();
  };

  Value sent = b.createOrFold<arith::BitcastOp>(whole, stored), received;
  if (bits < 32) {
    received = arith::TruncIOp::create(
        b, whole, shuffle(arith::ExtUIOp::create(b, word, sent)));
  } else if (bits == 32) {
    received = shuffle(sent);
  } else {
    Value shift = arith::ConstantIntOp::create(b, whole, 32);
    auto shuffleLowWord = [&](Value wide) -> Value {
      return arith::ExtUIOp::create(
          b, whole, shuffle(arith::TruncIOp::create(b, word, wide)));
    };
    Value low = shuffleLowWord(sent);
    Value high = shuffleLowWord(arith::ShRUIOp::create(b, sent, shift));
    received =
        arith::OrIOp::create(b, low, arith::ShLIOp::create(b, high, shift));
  }
  return fromStorage(
      b, b.createOrFold<arith::BitcastOp>(stored.getType(), received),
      value.getType());
}

/// Halves the team `from` a distance down `to` another, taking each step that
/// lies within it.
static State halve(State state, const Team &team, int64_t from, int64_t to,
                   function_ref<State(const State &, int64_t)> step) {
  for (int64_t distance = from; distance >= to; distance /= 2)
    state = emitIf((team.spacing <= distance) & (team.span > distance),
                   [&] { return step(state, distance); }, state);
  return state;
}

State foldWarp(DeviceFunction &function, Folds &folds, State state,
               const Team &team) {
  return halve(std::move(state), team, warpSize / 2, 1,
               [&](const State &own, int64_t distance) {
                 return folds.combine(
                     own, llvm::map_to_vector(own, [&](Value value) {
                       return shuffleDown(function.builder, value, distance);
                     }));
               });
}

namespace {
/// States in shared memory.
class SharedStates {
public:
  SharedStates(DeviceFunction &function, ValueRange like, int64_t count) {
    for (Type type : like.getTypes())
      buffers.push_back(function.allocateShared(type, count));
  }

  void store(ValueRange state, Index slot) const {
    for (auto [buffer, value] : llvm::zip_equal(buffers, state))
      buffer.store(value, {slot});
  }

  State load(Index slot) const {
    return llvm::map_to_vector(
        buffers, [&](const Buffer &buffer) { return buffer.load({slot}); });
  }

private:
  SmallVector<Buffer, 0> buffers;
};
} // namespace

/// At each step the upper half of what is left of a team hands its states down.
/// No slot is written twice, so one barrier a step is enough.
static State foldTree(DeviceFunction &function, Folds &folds, State state,
                      const Team &team, int64_t lastDistance) {
  if (function.threads <= lastDistance)
    return state;
  SharedStates slots(function, state, function.threads);
  Index thread = function.getThreadId();
  Index place = thread % team.span;
  return halve(
      std::move(state), team, function.threads / 2, lastDistance,
      [&](const State &own, int64_t distance) {
        emitIf((place / distance).equals(1), [&] { slots.store(own, thread); });
        gpu::BarrierOp::create(function.builder);
        return emitIf(
            place < distance,
            [&] { return folds.combine(own, slots.load(thread + distance)); },
            own);
      });
}

/// Each warp folds by itself, and a team's first warp folds their results.
static State foldWarpByWarp(DeviceFunction &function, Folds &folds, State state,
                            const Team &team) {
  state = foldWarp(function, folds, std::move(state), team);
  int64_t warps = function.threads / warpSize;
  if (warps == 1)
    return state;
  auto meet = [&] {
    SharedStates slots(function, state, warps);
    Index thread = function.getThreadId();
    Index warp = thread / warpSize, lane = thread % warpSize;
    emitIf(lane.equals(0), [&] { slots.store(state, warp); });
    gpu::BarrierOp::create(function.builder);
    auto foldSlots = [&] {
      // What the lanes past the team's warps read never reaches the leader.
      return foldWarp(function, folds, slots.load((warp + lane) % warps),
                      {team.spacing, team.span / warpSize});
    };
    return emitIf(thread % team.span < warpSize, foldSlots, state);
  };
  return emitIf(team.span > warpSize, meet, state);
}

State foldBlock(DeviceFunction &function, Folds &folds, State state,
                const Team &team, BlockStage stage) {
  if (state.empty())
    return state;
  if (stage == BlockStage::Tree)
    return foldTree(function, folds, std::move(state), team, 1);
  // Interleaved teams would need a slot for every lane, and that is the tree.
  if (stage == BlockStage::Shuffle && team.spacing.is(1))
    return foldWarpByWarp(function, folds, std::move(state), team);
  state = foldTree(function, folds, std::move(state), team, warpSize);
  return foldWarp(function, folds, std::move(state), team);
}

} // namespace warpfold
