#include "lib/Conversion/WfToTeams/Emitters/StagedRuns.h"

#include "format/MatrixLayouts.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Conversion/WfToTeams/Turns.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

static Type getColumnType(KernelBody &body) {
  MatrixType type = body.kernel.getMatrixType();
  if (type.getLayout() == Layout::Packed || type.getIndexType().isInteger(32))
    return body.builder.getI32Type();
  return body.builder.getIndexType();
}

/// The entries of a run that lie side by side.
static int64_t countAdjacent(const Buffer &array) {
  return std::min<int64_t>(vectorBytes /
                               getStorageBytes(array.getElementType()),
                           StagedRuns::length);
}

StagedRuns::StagedRuns(VectorLanes &lanes)
    : lanes(lanes), body(lanes.body), function(body.function), matrix(body),
      columns(function.allocate(Owner::Block, getColumnType(body),
                                function.threads * length)),
      values(function.allocate(Owner::Block,
                               body.kernel.getMatrixType().getValueType(),
                               function.threads * length)) {}

/// What the teams load together is contiguous, and so in different banks.
Index StagedRuns::getPlace(const Buffer &array, Index run, Index entry) const {
  int64_t adjacent = countAdjacent(array);
  Index slot =
      function.getWarp().narrow() * warpSize + lanes.team + run * lanes.teams;
  return (slot * adjacent).widen() +
         (entry / adjacent * (function.threads * adjacent) + entry % adjacent)
             .widen();
}

void StagedRuns::store(const Buffer &array, ValueRange run) const {
  int64_t adjacent = countAdjacent(array);
  for (int64_t i = 0; i < length; i += adjacent)
    array.storeVector(run.slice(i, adjacent),
                      {getPlace(array, lanes.place, function.word(i))});
}

/// A batch, from the entry `first` on.
Values StagedRuns::load(const Buffer &array, Index run, Index first) const {
  int64_t batch = body.schedule.getUnroll(),
          adjacent = std::min(countAdjacent(array), batch);
  Index place = getPlace(array, run, first);
  Values loaded;
  for (int64_t i = 0; i < batch; i += adjacent)
    loaded.append(array.loadVector({place + i * function.threads}, adjacent));
  return loaded;
}

void StagedRuns::stage(ArrayRef<Entry> run, Index isSound) {
  Values words, factors;
  for (const auto &[column, value, isValid] : run) {
    words.push_back((isValid & isSound).select(column, format::padding));
    factors.push_back(value);
  }
  store(columns, words);
  store(values, factors);
}

/// Of the lane with the place `run`, as far as it has `entries`.
State StagedRuns::foldRun(Index run, Index entries) {
  int64_t batch = body.schedule.getUnroll();
  auto foldBatch = [&](Index first) {
    Entries staged;
    for (auto [word, value] :
         llvm::zip_equal(load(columns, run, first), load(values, run, first))) {
      Index column(body.builder, word);
      staged.push_back({column, value, column >= 0});
    }
    return lanes.fold(makeRun(lanes.folds, matrix, staged));
  };
  Index zero = function.word(0);
  if (batch == length)
    return foldBatch(zero);
  // A loop would take registers for what is pending.
  if (batch * 2 == length) {
    State left = foldBatch(zero);
    return emitIf(
        entries > batch,
        [&] { return lanes.folds.combine(left, foldBatch(zero + batch)); },
        left);
  }
  return foldTurns(
      lanes.folds,
      {zero, entries.min(length), batch, llvm::Log2_64(length / batch)},
      foldBatch, lanes.width);
}

State StagedRuns::fold(const Source &source) {
  ImplicitLocOpBuilder &b = body.builder;
  Folds &folds = lanes.folds;
  // Without a column, there is no row of X to load in vain.
  Index count = (body.getCount(memberAxis) > 0).select(source.count, 0);
  PendingSubtrees pending(folds, source.bits, lanes.width);
  Values carried = folds.getNeutral(lanes.width);
  carried.append({Index::boolean(b, true), function.word(0)});
  carried = emitDoWhile(b, carried, [&](Values state) {
    Index first(b, state.pop_back_val()), wereSound(b, state.pop_back_val());
    Index own = first + lanes.place, next = first + lanes.across;
    auto stageOwn = [&] {
      auto [entries, isSound] = source.load(own);
      stage(entries, isSound);
      return Values{wereSound & isSound};
    };
    Value areSound = emitIf(own < source.count, stageOwn, {wereSound}).front();
    WarpBarrierOp::create(b);
    auto foldStaged = [&](Index number, const State &) {
      State run = foldRun(number - first, source.getLength(number));
      return pending.add(lanes.foldTeams(run, source.teams), number,
                         (number + 1).equals(count));
    };
    state = emitFor(first, next.min(count), 1, state, foldStaged);
    WarpBarrierOp::create(b);
    state.append({areSound, next, ballot(next < source.count).differs(0)});
    return state;
  });
  carried.pop_back();
  Index areSound(b, carried.pop_back_val());
  if (body.kernel.getMatrixType().getLayout() == Layout::Packed)
    return carried;
  Index ofTeam =
      ballot(!areSound) >> lanes.team * lanes.across
                               << (function.word(warpSize) - lanes.across);
  return spoilUnless(ofTeam.equals(0), folds, carried);
}

} // namespace warpfold
