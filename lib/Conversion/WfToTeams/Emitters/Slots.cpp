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

namespace {
/// One lane's part of a row.
class SlotFold {
public:
  SlotFold(Stage &members, MatrixEntries &entries, const Point &row,
           const RowSlots &slots, Access access)
      : members(members), folds(members.folds), body(folds.body),
        entries(entries), row(row), slots(slots), access(access) {}

  State emit() {
    return emitIf(
        body.getCount(memberAxis) > 0, [&] { return foldAll(); },
        [&] { return checkAll(); });
  }

private:
  State foldAll() {
    int64_t unroll = body.schedule.getUnroll();
    auto foldTurn = [&](Index first) {
      Index rest = slots.end - first;
      auto has = [&](int64_t slot) { return slots.stride * slot < rest; };
      // A small matrix gains nothing from more code.
      if (access == Access::Cached)
        return foldBatch(first, {1, unroll, has});
      return shortenBatch(unroll, has, [&](const BatchShape &batch) {
        return foldBatch(first, batch);
      });
    };
    return foldTurns(
        folds, {slots.first, slots.end, slots.stride * unroll, room}, foldTurn);
  }

  /// No load waits for the columns to be checked.
  State foldBatch(Index position, const BatchShape &batch) {
    ImplicitLocOpBuilder &b = body.builder;
    Type word = body.kernel.getMatrixType().getIndexType();
    Index worst = Index::fromWord(b, emitZero(b, word));
    SmallVector<Chunk, 0> chunks;
    for (int64_t slot = 0; slot < batch.most; ++slot) {
      Index exists = batch.exists(b, slot);
      Index column = loadOrPad(exists, Value(worst).getType(), [&] {
        return entries.loadColumn(position, access);
      });
      worst = worst.unsignedMax(getShift() ? column.wrappingAdd(getShift())
                                           : exists.select(column, 0));
      // From the cache, a value comes as soon as the gather beside it. So a
      // small matrix can wait to learn whether it is padding.
      Index isValid = entries.hasColumn(column);
      Value value = entries.loadValue(
          position, access == Access::Cached ? isValid : exists, access);
      chunks.push_back({entries.getEntry(row, column, value, isValid)});
      position = position + slots.stride;
    }
    for (Chunk &entry : chunks)
      entries.gather(entry.front());
    Chunking single(body, memberAxis, 1);
    return judge(worst, folds.combineAll(members.foldEach(single, chunks)));
  }

  /// Without columns there is nothing to gather, even in vain.
  State checkAll() {
    return emitFor(slots.first, slots.end, slots.stride, folds.getNeutral(),
                   [&](Index position, const State &state) {
                     Index column = entries.loadColumn(position, access);
                     return judge(column.wrappingAdd(getShift()), state);
                   });
  }

  /// Added to a column, it makes 0 of the least that the layout allows.
  int64_t getShift() const {
    bool hasPadding = body.kernel.getMatrixType().getLayout() != Layout::Csr;
    return hasPadding ? -format::padding : 0;
  }

  /// Spoils `state` if the `worst` of its shifted columns, which have no sign,
  /// is out of range.
  State judge(Index worst, const State &state) {
    Index isSound =
        worst.isBelow(entries.getColumnLimit(worst).wrappingAdd(getShift()));
    State judged = choose(isSound, state, folds.spoil(state));
    emitIf(!isSound, [&] { entries.recordBadColumn(worst - getShift()); });
    return judged;
  }

  Stage &members;
  Folds &folds;
  KernelBody &body;
  MatrixEntries &entries;
  const Point &row;
  RowSlots slots;
  Access access;
};
} // namespace

/// The run of `slots` that is this lane's: the least power of two of batches
/// that leaves none over.
static RowSlots shareSlots(const GroupTeams &teams, const RowSlots &slots) {
  ImplicitLocOpBuilder &b = teams.body.builder;
  auto share = [&]() -> Values {
    Index batch = slots.stride * teams.body.schedule.getUnroll();
    Values found = emitDoWhile(b, {batch}, [&](const Values &before) -> Values {
      Index run(b, before.front());
      Index isShort = run * teams.lanes < slots.end - slots.first;
      return {isShort.select(run * 2, run), isShort};
    });
    Index first = slots.first + teams.lane * found.front();
    return {first, slots.end.min(first + found.front())};
  };
  Values own = emitIf(teams.lanes > 1, share, {slots.first, slots.end});
  return {{b, own[0]}, {b, own[1]}, slots.stride};
}

void emit(SlotsAttr, KernelBody &body) {
  Index lanes = body.function.captureGeometry("lanes");
  GroupTeams teams(body, lanes, /*areInterleaved=*/true);
  // Only the kernel for small matrices allows for several lanes.
  Access access = lanes.is(1) ? Access::Streamed : Access::Cached;
  teams.emit([&](Chunk &rows) {
    Stage members(body, Level::Member);
    if (members.empty())
      return;
    Folds &folds = members.folds;
    MatrixEntries entries(body);
    auto [all, isSound] = entries.getSlots(rows.front());
    State own =
        SlotFold(members, entries, rows.front(), shareSlots(teams, all), access)
            .emit();
    own = choose(isSound, own, folds.spoil(own));
    // One branch takes a lone lane past all the levels of the tree.
    auto foldLanes = [&] { return foldBlock(folds, {own}, teams.getTeam()); };
    folds.bind(rows, emitIf(teams.lanes > 1, foldLanes, own));
  });
}

} // namespace warpfold
