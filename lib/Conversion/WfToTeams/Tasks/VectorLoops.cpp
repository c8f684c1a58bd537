#include "lib/Conversion/WfToTeams/Tasks/VectorLoops.h"

#include "lib/Conversion/WfToTeams/Turns.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// No task has more batches or steps than an `i32` counts.
static constexpr unsigned turnBits = 31;
/// Above those of a LaneStack that subtrees may take.
static constexpr int64_t neutralLevel = turnBits + 1;

void markIndependent(KernelBody &body) {
  // Each check reads what the one before it has noted.
  if (body.faults.takesNotes())
    return;
  MLIRContext *context = body.builder.getContext();
  body.builder.getBlock()->getParentOp()->setAttr(
      "loop_annotation",
      LLVM::LoopAnnotationAttr::get(context, {}, {}, {}, {}, {}, {}, {}, {}, {},
                                    {}, {}, {}, {}, {},
                                    LLVM::AccessGroupAttr::get(context)));
}

Index expect(Index condition, bool usual) {
  ImplicitLocOpBuilder &b = condition.getBuilder();
  return {b, LLVM::ExpectOp::create(b, Value(condition),
                                    Value(Index::boolean(b, usual)))};
}

void emitLoop(KernelBody &body, Index count, Trips trips,
              function_ref<void(Index)> emitTrip) {
  Index zero = body.function.index(0);
  if (count.is(1))
    return emitTrip(zero);
  emitFor(zero, count, 1, {}, [&](Index trip, Values none) {
    if (trips == Trips::Independent)
      markIndependent(body);
    emitTrip(trip);
    return none;
  });
}

void forEachPoint(KernelBody &body, const Point &base, ArrayRef<int32_t> axes,
                  Index first, Index count, Trips trips,
                  function_ref<void(Index, Point &)> visit) {
  ImplicitLocOpBuilder &b = body.builder;
  Values extents = body.getExtents(axes);
  // Goes as far as the last axis does, and returns how many are done then.
  auto visitLine = [&](Index done) {
    Values start = delinearize(first + done, extents);
    Index length = count - done;
    if (axes.size() > 1)
      length = length.min(Index(b, extents.back()) - start.back());
    emitLoop(body, length, trips, [&](Index i) {
      Values coordinates = start;
      if (!axes.empty())
        coordinates.back() = i + start.back();
      Point point = base;
      body.place(point, axes, coordinates);
      visit(done + i, point);
    });
    return done + length;
  };
  Index zero = body.function.index(0);
  if (axes.size() <= 1) {
    visitLine(zero);
    return;
  }
  emitDoWhile(b, {zero}, [&](const Values &before) -> Values {
    Index done = visitLine({b, before.front()});
    return {done, done < count};
  });
}

static Slots allocateStates(Folds &folds, int64_t count) {
  State neutral = folds.getNeutral();
  return folds.body.function.allocate(Owner::Thread, ValueRange(neutral),
                                      count);
}

/// Folds the first `count` of `states`. Each level of their tree is put behind
/// the one before.
static State foldLevels(Folds &folds, const Slots &states, Index count) {
  KernelBody &body = folds.body;
  Index zero = body.function.index(0);
  if (count.is(1))
    return states.load(zero);
  auto foldLevel = [&](Index, const Values &level) -> Values {
    Index from(body.builder, level[0]), size(body.builder, level[1]);
    Index to = from + size, pairs = size >> 1;
    // An odd last one moves up unchanged.
    states.store(states.load(to - 1), to + pairs);
    emitLoop(body, pairs, Trips::Independent, [&](Index pair) {
      State left = states.load(from + pair * 2);
      states.store(folds.combine(left, states.load(from + pair * 2 + 1)),
                   to + pair);
    });
    return {to, size - pairs};
  };
  Values root = emitFor(zero, count.bitCeil().countTrailingZeros(), 1,
                        {zero, count}, foldLevel);
  return states.load({body.builder, root.front()});
}

State foldBatches(Folds &folds, Index begin, Index end, Fill fill,
                  Fill fillQuads) {
  DeviceFunction &function = folds.body.function;
  int64_t batch = folds.body.schedule.getVector();
  Slots states = allocateStates(folds, 2 * batch);
  return foldTurns(folds, {begin, end, batch, turnBits}, [&](Index first) {
    Index count = batch == 1 ? function.index(1) : (end - first).min(batch);
    auto use = [&](Fill chosen, Index size) -> Values {
      chosen(first, size, [&](Index number, const State &state) {
        states.store(state, number);
      });
      return {size};
    };
    Index hasQuads = fillQuads ? (count % 4).equals(0)
                               : Index::boolean(function.builder, false);
    Values filled = emitIf(
        hasQuads, [&] { return use(fillQuads, count / 4); },
        [&] { return use(fill, count); });
    return folds.empty()
               ? State()
               : foldLevels(folds, states, {function.builder, filled.front()});
  });
}

LaneStack::LaneStack(Folds &folds, int64_t width, Index lanes)
    : folds(folds), width(width), lanes(lanes),
      states(allocateStates(folds, width * (neutralLevel + 1))) {
  emitLoop(folds.body, lanes, Trips::Independent, [&](Index lane) {
    for (int64_t level : {int64_t{0}, neutralLevel})
      states.store(folds.getNeutral(), lane + level * width);
  });
}

void LaneStack::store(const State &state, Index level, Index lane) const {
  states.store(state, level * width + lane);
}

State LaneStack::load(Index level, Index lane) const {
  return states.load(level * width + lane);
}

void LaneStack::foldRun(Index first, Index count, int64_t most) {
  auto levels = llvm::map_to_vector(llvm::seq(most), [&](int64_t term) {
    return (count > term).select(first + term, neutralLevel);
  });
  emitLoop(folds.body, lanes, Trips::Independent, [&](Index lane) {
    auto terms = llvm::map_to_vector<1>(
        levels, [&](Index level) { return load(level, lane); });
    store(folds.combineAll(terms), first, lane);
  });
}

Index LaneStack::merge(Index level, Index number, Index areLast) {
  KernelBody &body = folds.body;
  Index waiting(body.builder,
                math::CtPopOp::create(body.builder, Value(number)));
  Index merges = areLast.select(waiting, (number + 1).countTrailingZeros());
  emitLoop(body, merges, Trips::InOrder, [&](Index done) {
    Index right = level - done, left = right - 1;
    emitLoop(body, lanes, Trips::Independent, [&](Index lane) {
      State earlier = load(left, lane);
      store(folds.combine(earlier, load(right, lane)), left, lane);
    });
  });
  return level - merges + 1;
}

} // namespace warpfold
