#include "lib/Conversion/WfToGpu/BlockFold.h"

#include "lib/Conversion/WfToGpu/Warp.h"
#include "lib/Support/Geometry.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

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
                     own,
                     shuffle(function, own, gpu::ShuffleMode::DOWN, distance));
               });
}

State foldWarp(DeviceFunction &function, Folds &folds, State state) {
  return foldWarp(function, folds, std::move(state),
                  {function.index(1), function.index(warpSize)});
}

State scanWarp(DeviceFunction &function, Folds &folds, State state,
               Index restarts) {
  Index lane = (function.getThreadId() % warpSize).narrow();
  Index fromHereDown = (ballot(restarts) | 1)
                       << (function.word(warpSize - 1) - lane);
  Index reach(function.builder, math::CountLeadingZerosOp::create(
                                    function.builder, fromHereDown));
  for (int64_t distance = 1; distance < warpSize; distance *= 2) {
    State below = shuffle(function, state, gpu::ShuffleMode::UP, distance);
    state = emitIf(
        reach >= distance, [&] { return folds.combine(below, state); }, state);
  }
  return state;
}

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
