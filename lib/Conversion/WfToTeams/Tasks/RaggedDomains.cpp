// Segments and the rows of a matrix, one after the other. Most are short, so
// the lowest levels of their trees are straight code.

#include "format/MatrixLayouts.h"
#include "lib/Conversion/WfToTeams/MatrixEntries.h"
#include "lib/Conversion/WfToTeams/Tasks/Task.h"
#include "lib/Conversion/WfToTeams/Turns.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// A longer segment is folded by vectors.
static constexpr int64_t shortSegment = 64, shortSegmentBits = 6;
/// No row has more runs than an `i32` counts.
static constexpr unsigned rowBits = 31;

/// Folds `count` of `slots` from number `first` on, or all there are: at least
/// one.
static State foldRun(Folds &folds, const RowSlots &slots, int64_t first,
                     int64_t count, GetTerm getTerm) {
  if (count == 1)
    return getTerm(slots.first + slots.stride * first);
  int64_t half = count / 2, middle = first + half;
  State left = foldRun(folds, slots, first, half, getTerm);
  auto addRight = [&] {
    return folds.combine(left, foldRun(folds, slots, middle, half, getTerm));
  };
  return emitIf(slots.end - slots.first > slots.stride * middle, addRight,
                left);
}

static State foldSlots(Folds &folds, const RowSlots &slots, unsigned bits,
                       GetTerm getTerm) {
  int64_t run = folds.body.schedule.getUnroll();
  auto foldFrom = [&](Index first) {
    return foldRun(folds, {first, slots.end, slots.stride}, 0, run, getTerm);
  };
  auto foldRuns = [&] {
    return foldTurns(folds, {slots.first, slots.end, slots.stride * run, bits},
                     [&](Index first) {
                       markInterruptible(folds.body, run);
                       return foldFrom(first);
                     });
  };
  Index isOneRun = (slots.end - slots.first - 1).isBelow(slots.stride * run);
  return emitIf(
      expect(isOneRun, true), [&] { return foldFrom(slots.first); }, foldRuns);
}

static Values completeIfSound(Folds &folds, const State &state, Index isSound) {
  Values results = folds.complete(state);
  return emitIf(
      expect(!isSound, false),
      [&] { return spoilFloats(folds.body.builder, results); }, results);
}

void foldSegments(Task &task) {
  KernelBody &body = task.body;
  Folds &folds = task.members.folds;
  const Buffer &offsets = body.function.captureBuffer(body.kernel.getPattern());
  task.forEachGroup([&](const Point &segment) {
    Index number(body.builder, segment.coordinates[groupAxis]);
    Index first = Index::fromWord(body.builder, offsets.load({number})),
          last = Index::fromWord(body.builder, offsets.load({number + 1}));
    Index isSound = body.faults.checkOffsets(
        first, last, body.getCount(memberAxis), "elements");
    Index begin = isSound.select(first, 0).widen(),
          end = isSound.select(last, 0).widen();

    auto getTerm = [&](Index position) {
      Point member = segment;
      body.place(member, memberAxis, {position});
      return task.members.run(member);
    };
    auto foldShort = [&] {
      return foldSlots(folds, {begin, end, body.function.index(1)},
                       shortSegmentBits, getTerm);
    };
    auto foldLong = [&] {
      return foldBatches(
          folds, begin, end, [&](Index start, Index count, PutState put) {
            emitLoop(body, count, Trips::Independent,
                     [&](Index i) { put(i, getTerm(start + i)); });
          });
    };
    return completeIfSound(
        folds, emitIf(end - begin <= shortSegment, foldShort, foldLong),
        isSound);
  });
}

void foldMatrixRows(Task &task) {
  KernelBody &body = task.body;
  ImplicitLocOpBuilder &b = body.builder;
  Folds &folds = task.members.folds;
  MatrixEntries entries(body);
  bool mayPad = body.kernel.getMatrixType().getLayout() != Layout::Csr;
  Index zero = body.function.index(0), yes = Index::boolean(b, true);
  // Whether the row has a bad column, and which.
  Slots bad = body.function.allocate(Owner::Thread,
                                     {b.getI1Type(), b.getIndexType()}, 1);

  task.forEachGroup([&](const Point &row) {
    auto getTerm = [&](Index position) {
      Index column = entries.loadColumn(position, Access::Cached);
      auto take = [&] {
        Value value = entries.loadValue(position, yes, Access::Cached);
        return task.members.run(entries.getEntry(row, column, value, yes));
      };
      auto pass = [&] {
        emitIf(mayPad ? column.differs(format::padding) : yes,
               [&] { bad.store({yes, column.widen()}, zero); });
        return folds.getNeutral();
      };
      return emitIf(expect(entries.hasColumn(column), true), take, pass);
    };
    auto [slots, hasSoundOffsets] = entries.getSlots(row);
    bad.store({!yes, zero}, zero);
    State state = foldSlots(folds, slots, rowBits, getTerm);
    Values found = bad.load(zero);
    Index isBad(b, found[0]);
    emitIf(expect(isBad, false),
           [&] { entries.recordBadColumn({b, found[1]}); });
    return completeIfSound(folds, state, hasSoundOffsets & !isBad);
  });
}

} // namespace warpfold
