#include "lib/Conversion/WfToTeams/Tasks/VectorLoops.h"

#include "lib/Conversion/Polling.h"
#include "lib/Conversion/WfToTeams/Tasks/Stretches.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Conversion/WfToTeams/Turns.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// A check keeps its note in variables, where the next one reads it.
static bool setsVariables(Operation *loop) {
  return loop
      ->walk([](memref::StoreOp store) {
        bool isVariable = store.getIndices().empty() &&
                          store.getMemRef().getDefiningOp<memref::AllocaOp>();
        return isVariable ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

static void markIndependent(Operation *loop) {
  if (setsVariables(loop))
    return;
  MLIRContext *context = loop->getContext();
  loop->setAttr("loop_annotation",
                LLVM::LoopAnnotationAttr::get(
                    context, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {},
                    {}, LLVM::AccessGroupAttr::get(context)));
}

void markInterruptible(KernelBody &body, int64_t points) {
  constexpr int64_t pointsPerPoll = 2048;
  pollEvery(llvm::divideCeil(pointsPerPoll, points),
            body.builder.getBlock()->getParentOp());
}

Index expect(Index condition, bool usual) {
  ImplicitLocOpBuilder &b = condition.getBuilder();
  return {b, LLVM::ExpectOp::create(b, Value(condition),
                                    Value(Index::boolean(b, usual)))};
}

void emitEither(Index condition, function_ref<void()> emitThen,
                function_ref<void()> emitElse) {
  emitIf(condition, emitThen);
  emitIf(!condition, emitElse);
}

void emitLoop(KernelBody &body, Index count, Trips trips,
              function_ref<void(Index)> emitTrip) {
  Index zero = body.function.index(0);
  if (count.is(1))
    return emitTrip(zero);
  emitFor(zero, count, 1, {}, [&](Index trip, Values none) {
    emitTrip(trip);
    if (trips == Trips::Independent)
      markIndependent(body.builder.getBlock()->getParentOp());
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
    Point origin = base;
    body.place(origin, axes, start);
    auto visitNumbered = [&](Index i, Point &point) { visit(done + i, point); };
    if (trips == Trips::Independent && !axes.empty()) {
      forEachAlong(body, origin, axes.back(), length, visitNumbered);
      return done + length;
    }
    emitLoop(body, length, trips, [&](Index i) {
      Point point = origin;
      if (!axes.empty())
        body.place(point, axes.back(), {i + start.back()});
      visitNumbered(i, point);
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

/// The subtree with that `number` among `count`, each of `size` terms. Where
/// the order is free they take turns, so that vectors need no shuffles.
static State foldSiblings(Folds &folds, int64_t size, Index number, Index count,
                          GetTerm getTerm) {
  return folds.combineAll(
      llvm::map_to_vector<1>(llvm::seq(size), [&](int64_t i) {
        return getTerm(folds.isOrderFree() ? count * i + number
                                           : number * size + i);
      }));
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
      auto getState = [&](Index number) { return states.load(from + number); };
      states.store(foldSiblings(folds, 2, pair, pairs, getState), to + pair);
    });
    return {to, size - pairs};
  };
  Values root = emitFor(zero, count.bitCeil().countTrailingZeros(), 1,
                        {zero, count}, foldLevel);
  return states.load({body.builder, root.front()});
}

/// `fill` gives a state for every `share` positions.
static State foldBatches(Folds &folds, Index begin, Index end, int64_t share,
                         Fill fill) {
  KernelBody &body = folds.body;
  int64_t width = body.schedule.getVector(), batch = width * share;
  Slots states = allocateStates(folds, 2 * width);
  return foldTurns(folds, {begin, end, batch, turnBits}, [&](Index first) {
    markInterruptible(body, batch);
    Index count =
        batch == 1 ? body.function.index(1) : (end - first).min(batch);
    fill(first, count, [&](Index number, const State &state) {
      states.store(state, number);
    });
    return folds.empty() ? State()
                         : foldLevels(folds, states, count.ceilDiv(share));
  });
}

State foldBatches(Folds &folds, Index begin, Index end, Fill fill) {
  return foldBatches(folds, begin, end, 1, fill);
}

State foldQuads(Folds &folds, Index begin, Index end, GetTerm getTerm) {
  auto fill = [&](Index first, Index count, PutState put) {
    Index quads = count >> 2;
    auto getOwn = [&](Index number) { return getTerm(first + number); };
    emitLoop(folds.body, quads, Trips::Independent, [&](Index quad) {
      put(quad, foldSiblings(folds, 4, quad, quads, getOwn));
    });
    // A tree of up to three terms is a chain.
    put(quads, emitFor(quads * 4, count, 1, folds.getNeutral(),
                       [&](Index number, const State &left) {
                         return folds.combine(left, getOwn(number));
                       }));
  };
  return foldBatches(folds, begin, end, 4, fill);
}

LaneStack::LaneStack(Folds &folds, int64_t width, Index lanes, unsigned bits)
    : folds(folds), width(width), neutralLevel(bits + 1), lanes(lanes),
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
  Index waiting = countBits(number);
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
