// Scans. Where any order will do, a group has a running total. Otherwise its
// prefixes lie in a small array, and loops that carry nothing put the subtrees
// before them.

#include "lib/Conversion/WfToTeams/Scans.h"
#include "lib/Conversion/WfToTeams/Tasks/Task.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// Fewer adjacent groups fill no vector, and are taken one by one.
static constexpr int64_t leastColumns = 16;

/// One loop over the prefixes puts so many before each.
static constexpr int64_t subtreesPerLoop = 4;

namespace {
class TaskScanner {
public:
  explicit TaskScanner(Task &task)
      : task(task), body(task.body), scans(body),
        groupAxes(body.kernel.getGroupAxes()),
        memberAxes(body.kernel.getMemberAxes()),
        batch(body.schedule.getVector()), straight(body.schedule.getUnroll()),
        zero(body.function.index(0)),
        part(body.function.getBlockId() %
             body.function.captureGeometry("parts")),
        prefixes(allocate(1 + batch + straight)) {}

  void scanRow(const Point &group);
  void scanColumns(Index first, Index count);

private:
  Slots allocate(int64_t count) {
    return body.function.allocate(Owner::Thread, ValueRange(scans.getNeutral()),
                                  count);
  }
  void prependTo(ArrayRef<State> subtrees, Index first, Index count);
  void scanBatch(Index first, Index count);
  void prependEarlier(EarlierRuns &earlier, const Point &group, Index turn,
                      Index count);
  State advance(Point &point, const State &before);
  void store(Point &point, const State &prefix);

  Task &task;
  KernelBody &body;
  Scans scans;
  const Axes groupAxes, memberAxes;
  const int64_t batch, straight;
  const Index zero, part;
  Slots prefixes;
};
} // namespace

static void forBits(Index bits, function_ref<void(Index)> visit) {
  forAnyBits(bits, {}, [&](Index bit, Values none) {
    visit(bit);
    return none;
  });
}

void TaskScanner::store(Point &point, const State &prefix) {
  scans.bind(point, prefix);
  task.members.run(point);
}

/// Returns the next running total.
State TaskScanner::advance(Point &point, const State &before) {
  State after = scans.prepend(before, scans.computeTerm(point));
  store(point, scans.isExclusive ? before : after);
  return after;
}

/// `subtrees` are in the order in which each prefix takes them in.
void TaskScanner::prependTo(ArrayRef<State> subtrees, Index first,
                            Index count) {
  emitLoop(body, count, Trips::Independent, [&](Index i) {
    State prefix = prefixes.load(first + i);
    for (const State &left : subtrees)
      prefix = scans.prepend(left, prefix);
    prefixes.store(prefix, first + i);
  });
}

/// For all that comes before the batch of that `turn`.
void TaskScanner::prependEarlier(EarlierRuns &earlier, const Point &group,
                                 Index turn, Index count) {
  Slots list = allocate(2 * turnBits);
  auto append = [&](const State &subtree, const Values &before) -> Values {
    Index length(body.builder, before.front());
    list.store(subtree, length);
    return {length + 1};
  };
  Values listed = earlier.forEach(turn, {zero}, append);
  if (scans.hasCarries())
    listed = forAnyBits(
        scans.getCarryBits(part), listed, [&](Index bit, const Values &before) {
          return append(scans.loadCarry(group, part, bit), before);
        });

  auto take = [&](Index from, Index to, int64_t together) {
    emitFor(from, to, together, {}, [&](Index at, Values none) {
      SmallVector<State> subtrees;
      for (int64_t i = 0; i < together; ++i)
        subtrees.push_back(list.load(at + i));
      prependTo(subtrees, zero, count);
      return none;
    });
  };
  Index length(body.builder, listed.front()), done = zero;
  if (straight >= subtreesPerLoop) {
    done = length - length % subtreesPerLoop;
    take(zero, done, subtreesPerLoop);
  }
  take(done, length, 1);
}

/// Turns `count` terms, from slot `first` on, into their inclusive prefixes.
void TaskScanner::scanBatch(Index first, Index count) {
  // The lowest levels are too short for loops.
  for (int64_t i = 0; i + 1 < straight; ++i)
    prefixes.store(scans.getNeutral(), first + count + i);
  emitLoop(body, count.ceilDiv(straight), Trips::Independent, [&](Index run) {
    SmallVector<Run> members;
    for (int64_t i = 0; i < straight; ++i) {
      State term = prefixes.load(first + run * straight + i);
      members.push_back({term, term});
    }
    Values joined = scans.join(members).prefixes;
    size_t size = joined.size() / straight;
    for (int64_t i = 0; i < straight; ++i)
      prefixes.store(ValueRange(joined).slice(i * size, size),
                     first + run * straight + i);
  });
  Index levels = count.ceilDiv(straight).bitCeil().countTrailingZeros();
  emitLoop(body, levels, Trips::InOrder, [&](Index level) {
    Index size = body.function.index(straight) << level;
    emitFor(size, count, size * 2, {}, [&](Index right, Values none) {
      prependTo(prefixes.load(first + right - 1), first + right,
                size.min(count - right));
      return none;
    });
  });
}

void TaskScanner::scanRow(const Point &group) {
  auto [begin, end] = task.getMembers();
  if (scans.isOrderFree()) {
    State start = scans.getNeutral();
    if (scans.hasCarries())
      start = forAnyBits(
          scans.getCarryBits(part), start, [&](Index bit, const State &right) {
            return scans.prepend(scans.loadCarry(group, part, bit), right);
          });
    emitFor(begin, end, 1, start, [&](Index position, const State &before) {
      Point member = group;
      body.place(member, memberAxes, {position});
      return advance(member, before);
    });
    return;
  }

  // Exclusive prefixes are the inclusive ones, a slot later.
  Index shift = body.function.index(scans.isExclusive);
  EarlierRuns earlier(scans, turnBits);
  emitFor(begin, end, batch, {}, [&](Index first, Values none) {
    Index count = batch == 1 ? zero + 1 : (end - first).min(batch);
    if (scans.isExclusive)
      prefixes.store(scans.getNeutral(), zero);
    forEachPoint(body, group, memberAxes, first, count, Trips::Independent,
                 [&](Index number, const Point &member) {
                   prefixes.store(scans.computeTerm(member), shift + number);
                 });
    if (batch > 1)
      scanBatch(shift, count);
    State total = prefixes.load(shift + count - 1);

    Index turn = (first - begin) / batch;
    prependEarlier(earlier, group, turn, count);
    forEachPoint(body, group, memberAxes, first, count, Trips::Independent,
                 [&](Index number, Point &member) {
                   store(member, prefixes.load(number));
                 });
    emitIf(first + batch < end, [&] { earlier.add(turn, total); });
    return none;
  });
}

/// Takes a member of `count` groups at a time. Each keeps a subtree for each
/// bit of the member's number, or if any order will do, one total.
void TaskScanner::scanColumns(Index first, Index count) {
  auto forEachColumn = [&](const Point &base,
                           function_ref<void(Index, Point &)> visit) {
    forEachPoint(body, base, groupAxes, first, count, Trips::Independent,
                 visit);
  };
  auto prependCarries = [&] {
    if (!scans.hasCarries())
      return;
    forBits(scans.getCarryBits(part), [&](Index bit) {
      forEachColumn(body.getOrigin(), [&](Index lane, const Point &group) {
        State carry = scans.loadCarry(group, part, bit);
        prefixes.store(scans.prepend(carry, prefixes.load(lane)), lane);
      });
    });
  };
  auto forEachMember = [&](function_ref<void(Index, const Point &)> visit) {
    auto [begin, end] = task.getMembers();
    emitLoop(body, end - begin, Trips::InOrder, [&](Index number) {
      Point member = body.getOrigin();
      body.place(member, memberAxes, {begin + number});
      visit(number, member);
    });
  };

  if (scans.isOrderFree()) {
    emitLoop(body, count, Trips::Independent,
             [&](Index lane) { prefixes.store(scans.getNeutral(), lane); });
    prependCarries();
    return forEachMember([&](Index, const Point &member) {
      forEachColumn(member, [&](Index lane, Point &point) {
        prefixes.store(advance(point, prefixes.load(lane)), lane);
      });
    });
  }

  Slots subtrees = allocate(batch * (turnBits + 1));
  auto prependSubtrees = [&](Index sizes, const Slots &slots, Index from) {
    forBits(sizes, [&](Index size) {
      emitLoop(body, count, Trips::Independent, [&](Index lane) {
        State left = subtrees.load(size * batch + lane);
        slots.store(scans.prepend(left, slots.load(from + lane)), from + lane);
      });
    });
  };
  forEachMember([&](Index number, const Point &member) {
    Index own = (number + 1).countTrailingZeros() * batch;
    forEachColumn(member, [&](Index lane, const Point &point) {
      State term = scans.computeTerm(point);
      subtrees.store(term, own + lane);
      prefixes.store(scans.isExclusive ? scans.getNeutral() : term, lane);
    });
    prependSubtrees(number, prefixes, zero);
    prependCarries();
    forEachColumn(member, [&](Index lane, Point &point) {
      store(point, prefixes.load(lane));
    });
    prependSubtrees(number - (number & (number + 1)), subtrees, own);
  });
}

void scanDense(Task &task) {
  KernelBody &body = task.body;
  TaskScanner scanner(task);
  Axes axes = body.kernel.getGroupAxes();
  if (axes.empty())
    return scanner.scanRow(body.getOrigin());

  auto [first, end] = task.getTurns(body.getCount(axes));
  int64_t batch = body.schedule.getVector();
  auto takeColumns = [&] {
    return emitFor(first, end, batch, {}, [&](Index column, Values none) {
      scanner.scanColumns(column, (end - column).min(batch));
      return none;
    });
  };
  auto takeRows = [&] {
    forEachPoint(body, body.getOrigin(), axes, first, end - first,
                 Trips::InOrder,
                 [&](Index, const Point &group) { scanner.scanRow(group); });
    return Values();
  };
  emitIf(body.kernel.hasAdjacentGroups()
             ? body.getCount(axes.back()) >= leastColumns
             : Index::boolean(body.builder, false),
         takeColumns, takeRows);
}

} // namespace warpfold
