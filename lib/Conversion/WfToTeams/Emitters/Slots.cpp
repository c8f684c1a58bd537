// Neighbouring threads take neighbouring rows, whose slots are adjacent in ell
// and sell. Each of a row's lanes takes an aligned run of its slots.

#include "format/MatrixLayouts.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Groups.h"
#include "lib/Conversion/WfToTeams/MatrixEntries.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// No lane has more turns than an `i32` counts. A second subtree in registers
/// would cost a product of doubles an eighth of its threads.
static constexpr Room room(31, 1);

/// A batch is judged by the greatest of its columns, counted without a sign
/// from the least that the layout allows.
static State foldBatch(MatrixEntries &entries, Stage &members, const Point &row,
                       const RowSlots &slots, int64_t count, Access access) {
  KernelBody &body = members.folds.body;
  ImplicitLocOpBuilder &b = body.builder;
  MatrixType type = body.kernel.getMatrixType();
  Index worst = Index::fromWord(b, emitZero(b, type.getIndexType()));
  int64_t shift = type.getLayout() == Layout::Csr ? 0 : -format::padding;

  SmallVector<Chunk, 0> batch;
  for (Index position = slots.first; std::ssize(batch) < count;
       position = position + slots.stride) {
    Index exists =
        batch.empty() ? Index::boolean(b, true) : position < slots.end;
    Index column = loadOrPad(exists, Value(worst).getType(), [&] {
      return entries.loadColumn(position, access);
    });
    worst = worst.unsignedMax(shift ? column.wrappingAdd(shift)
                                    : exists.select(column, 0));
    batch.push_back({entries.getEntry(
        row, column, entries.loadValue(position, exists, access),
        shift ? column >= 0 : exists)});
  }

  Index isSound =
      worst.isBelow(entries.getColumnLimit(worst).wrappingAdd(shift));
  auto foldAll = [&] {
    SmallVector<Chunk, 0> chunks(batch);
    for (Chunk &entry : chunks)
      entries.gather(entry.front());
    Chunking single(body, memberAxis, 1);
    return members.folds.combineAll(members.foldEach(single, chunks));
  };
  // Without columns there is nothing to gather, even in vain.
  auto foldNone = [&] {
    emitIf(!isSound, [&] { entries.recordBadColumn(worst - shift); });
    State neutral = members.folds.getNeutral();
    return choose(isSound, neutral, members.folds.spoil(neutral));
  };
  return emitIf(isSound & (body.getCount(memberAxis) > 0), foldAll, foldNone);
}

/// The run of `slots` that is this lane's: the least power of two of batches
/// that leaves none over.
static RowSlots shareSlots(const GroupTeams &teams, const RowSlots &slots) {
  if (teams.lanes.is(1))
    return slots;
  ImplicitLocOpBuilder &b = teams.body.builder;
  Index batch = slots.stride * teams.body.schedule.getUnroll();
  Values found = emitDoWhile(b, {batch}, [&](const Values &before) -> Values {
    Index run(b, before.front());
    Index isShort = run * teams.lanes < slots.end - slots.first;
    return {isShort.select(run * 2, run), isShort};
  });
  Index first = slots.first + teams.lane * found.front();
  return {first, slots.end.min(first + found.front()), slots.stride};
}

static void emitRows(KernelBody &body, Index lanes) {
  GroupTeams teams(body, lanes, /*areInterleaved=*/true);
  // Only the rows of a small matrix have several lanes.
  Access access = lanes.is(1) ? Access::Streamed : Access::Cached;
  teams.emit([&](Stage &members, const Chunk &rows) {
    MatrixEntries entries(body);
    auto [all, isSound] = entries.getSlots(rows.front());
    RowSlots own = shareSlots(teams, all);
    State state = foldTurns(
        members.folds,
        {own.first, own.end, own.stride * body.schedule.getUnroll(), room},
        [&](Index position) {
          auto suffice = [&](int64_t count) {
            return lanes.is(1) ? position + own.stride * count >= own.end
                               : Index::boolean(body.builder, false);
          };
          return shortenBatch(
              body.schedule.getUnroll(), suffice, [&](int64_t count) {
                return foldBatch(entries, members, rows.front(),
                                 {position, own.end, own.stride}, count,
                                 access);
              });
        });
    return choose(isSound, state, members.folds.spoil(state));
  });
}

/// The rows of a large matrix have one lane each, and are too short to pay for
/// code that allows for more.
void emit(SlotsAttr, KernelBody &body) {
  Index lanes = body.function.captureGeometry("lanes");
  emitIf(lanes.equals(1), [&] { emitRows(body, body.function.index(1)); });
  emitIf(lanes > 1, [&] { emitRows(body, lanes); });
}

} // namespace warpfold
