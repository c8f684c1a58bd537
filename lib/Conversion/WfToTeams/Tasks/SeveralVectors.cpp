// Rows that several vectors share, one after the other. A loop over the vectors
// folds each run of a row's members, and their subtrees wait side by side.

#include "format/MatrixLayouts.h"
#include "lib/Conversion/WfToTeams/MemberRuns.h"
#include "lib/Conversion/WfToTeams/Tasks/Task.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

namespace packed = format::packed;

namespace {
/// The folds of one row, for the vectors that one loop takes.
class Strip {
public:
  Strip(Task &task, Index first, Index count)
      : task(task), body(task.body), folds(task.members.folds), first(first),
        count(count), stack(folds, body.schedule.getVector(), count) {}

  /// `progress` has the level for the next run and its number.
  Values start() { return Values(2, body.function.index(0)); }
  void put(ValueRange progress, function_ref<State(Index vector)> getState) {
    emitLoop(body, count, Trips::Independent, [&](Index lane) {
      stack.store(getState(first + lane), {body.builder, progress[0]}, lane);
    });
  }
  void put(ValueRange progress, MemberRun run) {
    put(progress, [&](Index vector) {
      SmallVector<Chunk, 0> points = spreadRun(body, run, {vector});
      return foldValid(folds, run, liftRun(folds, points));
    });
  }
  Values advance(ValueRange progress, Index isLast) {
    Index level(body.builder, progress[0]), number(body.builder, progress[1]);
    return {stack.merge(level, number, isLast), number + 1};
  }

  void complete(Point row, Index isSound) {
    row.isValid = Index::boolean(body.builder, true);
    emitLoop(body, count, Trips::Independent, [&](Index lane) {
      Point group = row;
      body.place(group, vectorAxis, {first + lane});
      State state = stack.load(body.function.index(0), lane);
      task.complete(group, folds.complete(spoilUnless(isSound, folds, state)));
    });
  }

private:
  Task &task;
  KernelBody &body;
  Folds &folds;
  Index first, count;
  LaneStack stack;
};
} // namespace

static void forEach(Index begin, Index::Operand end, Index::Operand step,
                    function_ref<void(Index)> emitTrip) {
  emitFor(begin, end, step, {}, [&](Index trip, Values none) {
    emitTrip(trip);
    return none;
  });
}

static void forEachStrip(Task &task, function_ref<void(Strip &)> foldStrip) {
  Index all = task.body.getCount(vectorAxis);
  int64_t most = task.body.schedule.getVector();
  forEach(task.body.function.index(0), all, most, [&](Index first) {
    Strip strip(task, first, (all - first).min(most));
    foldStrip(strip);
  });
}

static void foldRow(Task &task, RaggedRows &rows, const Point &row,
                    Strip &strip) {
  Folds &folds = task.members.folds;
  auto [slots, isSound] = rows.getSlots(row);
  Index step = slots.stride * task.body.schedule.getUnroll();
  auto takeRun = [&](Index position, const Values &progress) {
    auto use = [&](MemberRun run) {
      strip.put(progress, run);
      return State();
    };
    auto pass = [&](Index hasSoundColumns) {
      strip.put(progress, [&](Index) {
        return spoilUnless(hasSoundColumns, folds, folds.getNeutral());
      });
      return State();
    };
    RowSlots rest{position, slots.end, slots.stride};
    emitIf(
        position + step - slots.stride < slots.end,
        [&] { return rows.read(rest, /*isWhole=*/true, use, pass); },
        [&] { return rows.read(rest, /*isWhole=*/false, use, pass); });
    return strip.advance(progress, position + step >= slots.end);
  };
  emitFor(slots.first, slots.end, step, strip.start(), takeRun);
  strip.complete(row, isSound);
}

/// Takes in what `tile` has of the row that its lane leads: round after round,
/// in each lane after lane.
static Values foldRounds(Folds &folds, MatrixEntries &entries,
                         const TileReader &tile, Index endsRow, Strip &strip,
                         ValueRange before) {
  KernelBody &body = folds.body;
  int64_t batch = body.schedule.getUnroll();
  Index round = tile.getTeam().bitCeil() * packed::runLength;
  Index end = tile.getSteps().ceilDiv(packed::runLength) * round;
  return emitFor(
      body.function.word(0), end, batch, before,
      [&](Index place, const Values &progress) {
        TileReader lane =
            tile.skipLanes((place % round / packed::runLength).widen());
        Index turn =
            place / round * packed::runLength + place % packed::runLength;
        strip.put(progress, makeRun(folds, entries,
                                    loadEntries(entries, lane, turn, batch)));
        return strip.advance(progress, endsRow & (place + batch >= end));
      });
}

/// The task that has a row's first piece takes the others too.
static void foldTile(Task &task, MatrixEntries &entries, Index number) {
  KernelBody &body = task.body;
  ImplicitLocOpBuilder &b = body.builder;
  Index zero = body.function.index(0);
  Folds &folds = task.members.folds;
  TileTable table(body);
  TileReader whole(folds, entries, number, zero);
  auto continuesRow = [&](Index tile) {
    Index own = tile.min(table.count - 1);
    return (tile > 0) & (tile < entries.getField(packed::pieces)) &
           table.loadFirstRow(own).equals(table.loadFirstRow((own - 1).max(0)));
  };
  auto foldFrom = [&](Index lane, Strip &strip) {
    Values progress = strip.start();
    progress.push_back(number);
    emitDoWhile(b, progress, [&](Values before) {
      Index own(b, before.pop_back_val()), goesOn = continuesRow(own + 1);
      Values after = foldRounds(folds, entries, {folds, entries, own, lane},
                                !goesOn, strip, before);
      after.append({own + 1, goesOn});
      return after;
    });
  };
  Index end = continuesRow(number).select(zero, packed::lanes);
  forEach(zero, end, whole.getTeam().widen(), [&](Index lane) {
    Point row = TileReader(folds, entries, number, lane).getRow();
    emitIf(row.isValid, [&] {
      forEachStrip(task, [&](Strip &strip) {
        foldFrom(lane, strip);
        strip.complete(row, Index::boolean(b, true));
      });
    });
  });
}

void foldSeveralVectors(Task &task) {
  KernelBody &body = task.body;
  MatrixType matrix = body.kernel.getMatrixType();
  if (matrix && matrix.getLayout() == Layout::Packed) {
    MatrixEntries entries(body);
    auto [first, end] = task.getTurns(entries.getField(packed::tileCount));
    return forEach(first, end, 1,
                   [&](Index number) { foldTile(task, entries, number); });
  }
  RaggedRows rows(task.members.folds);
  auto [first, end] = task.getTurns(body.getCount(groupAxis));
  forEach(first, end, 1, [&](Index number) {
    Point row = body.getOrigin();
    body.place(row, groupAxis, {number});
    forEachStrip(task, [&](Strip &strip) { foldRow(task, rows, row, strip); });
  });
}

} // namespace warpfold
