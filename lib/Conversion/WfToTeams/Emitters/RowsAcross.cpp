// A few teams share a short row in aligned runs, and all teams of a warp share
// a long one. A row that is longer than a span is left to the first warps of
// the grid, of which there is one for each multiple of the span among the
// members. It takes the piece that lies there, and the last such warp of a row
// also the piece after it, if there is one:
//
//   warp     0       1       2       3       4
//   members  |  ][ piece | piece | p ][ ][   ][ piece | p ]

#include "lib/Conversion/WfToTeams/Cuts.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Emitters/StagedRuns.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Conversion/WfToTeams/Turns.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// No team has more turns than an `i32` counts.
static constexpr unsigned sharedBits = 31;

namespace {
/// What a lane may ask its warp to fold: a row, or a piece.
struct Job {
  Index isAsked;
  /// The members of a piece.
  Index begin, end;
  /// The row, or the piece's place among all.
  Index target;

  Values flatten() const { return {isAsked, begin, end, target}; }
  static Job from(ImplicitLocOpBuilder &b, ValueRange all) {
    return {{b, all[0]}, {b, all[1]}, {b, all[2]}, {b, all[3]}};
  }
};

class RowsAcross {
public:
  explicit RowsAcross(KernelBody &body)
      : body(body), function(body.function), b(body.builder), lanes(body),
        rows(lanes.folds), span(function.captureGeometry("span")),
        takesPieces(lanes.getWarp() < function.captureGeometry("cuts")) {
    if (body.kernel.getMatrixType())
      staged.emplace(lanes);
  }

  void emit() {
    auto takeRows = [&] { return foldShortRows().flatten(); };
    auto takePiece = [&] { return findPiece().flatten(); };
    Job job = Job::from(b, mayCut() ? emitIf(takesPieces, takePiece, takeRows)
                                    : takeRows());
    workForEachLane(function, job.isAsked, {}, [&](Index lane) {
      share(job, lane);
      return State();
    });
  }

private:
  bool mayCut() { return body.kernel.hasOutput(OutputRole::Cuts); }

  std::pair<RowSlots, Index> getSlots(Index number, Index exists) {
    Point row = body.getOrigin();
    body.place(row, groupAxis, {number});
    row.isValid = exists;
    return rows.getSlots(row);
  }

  /// Asks for each long row that is not cut.
  Job foldShortRows() {
    Index teams = function.word(1) << captureLogarithm(body, "teams");
    Index height = (lanes.teams / teams).widen();
    Index number =
        (lanes.getWarp() - function.captureGeometry("cuts")) * height +
        (lanes.team / teams).widen();
    Index exists = number < body.getCount(groupAxis);
    auto [slots, isSound] = getSlots(number, exists);

    Index count = countSlots(slots);
    Index isLong = count > function.captureGeometry("lone");
    State state =
        fold(slots, isLong.select(0, count).narrow(), teams, loneBits);
    Index leads = exists & (lanes.team % teams).equals(0);
    emitIf(leads & !isLong, [&] {
      lanes.complete(number, spoilUnless(isSound, lanes.folds, state));
    });
    if (mayCut())
      isLong = isLong & (count <= span);
    Index none = function.index(0);
    return {isLong & leads & lanes.place.equals(0), none, none, number};
  }

  static Index countSlots(const RowSlots &slots) {
    Index length = slots.end - slots.first;
    return slots.stride.is(1) ? length : length.max(0).ceilDiv(slots.stride);
  }

  /// Each of so many `teams` takes an aligned share of the first `count` slots.
  State fold(RowSlots slots, Index count, Index teams, unsigned bits) {
    int64_t run = staged ? StagedRuns::length : body.schedule.getUnroll();
    Index most = count.max(teams.castLike(count) * run).bitCeil() >>
                 teams.countTrailingZeros().castLike(count);
    Index skipped = (lanes.team & (teams - 1)).castLike(count) * most;
    count = (count - skipped).clamp(0, most);
    Index first = slots.first + skipped.widen() * slots.stride;
    auto getLength = [&](Index number) {
      return (count - number.castLike(count) * run).min(run).narrow();
    };
    auto getRun = [&](Index number) -> RowSlots {
      Index start = first + number.widen() * run * slots.stride;
      return {start, start + getLength(number).widen() * slots.stride,
              slots.stride};
    };
    if (!staged)
      return lanes.foldTeams(foldElements(count, bits, getRun), teams);
    auto load = [&](Index number) { return rows.load(getRun(number), run, 1); };
    return lanes.foldTeams(staged->fold({count.ceilDiv(run).narrow(), bits,
                                         load, getLength, function.word(1)}),
                           teams);
  }

  /// Whole batches need no conditions, which would be half their instructions.
  State foldElements(Index count, unsigned bits,
                     function_ref<RowSlots(Index number)> getBatch) {
    auto foldBatch = [&](Index number, bool isWhole) {
      return lanes.fold(rows.getElements(getBatch(number), isWhole));
    };
    int64_t batch = body.schedule.getUnroll();
    Index whole = (count / batch).narrow();
    PendingSubtrees pending(lanes.folds, bits, lanes.width);
    emitFor(function.word(0), whole, 1, {}, [&](Index number, Values none) {
      pending.add(foldBatch(number, true), number, Index::boolean(b, false));
      return none;
    });
    State last = emitIf(
        count.narrow() % batch > 0, [&] { return foldBatch(whole, false); },
        lanes.folds.getNeutral(lanes.width));
    return pending.add(last, whole, Index::boolean(b, true));
  }

  /// Does the `job` that `lane` has.
  void share(const Job &job, Index lane) {
    Index target = broadcast(job.target, lane), leads = lanes.team.equals(0);
    RowSlots slots = getSlots(target, !takesPieces).first;
    if (mayCut()) {
      slots.first = takesPieces.select(broadcast(job.begin, lane), slots.first);
      slots.end = takesPieces.select(broadcast(job.end, lane), slots.end);
    }
    // What lies between offsets is cut, and so is short.
    Index count = countSlots(slots);
    State state =
        fold(slots, mayCut() ? count.narrow() : count, lanes.teams, sharedBits);
    if (mayCut())
      emitIf(leads & takesPieces, [&] { lanes.leavePiece(target, state); });
    emitIf(leads & !takesPieces, [&] { lanes.complete(target, state); });
  }

  /// Lane 0 gets the warp's own piece, and lane 1 the next. A row that has n
  /// multiples has at most n + 1 pieces, so two places for each keep the rows
  /// apart. Bad offsets give no piece; the warp of their row reports them.
  Job findPiece() {
    Buffer offsets = rows.getOffsets();
    auto offsetOf = [&](Index row) {
      return Index::fromWord(b, offsets.load({row})).widen();
    };
    Index multiple = lanes.getWarp() * span, all = body.getCount(groupAxis);
    Values found = findPartitionPoints(function, all, {[&](Index row) {
                                         return offsetOf(row + 1) <= multiple;
                                       }});
    Index row = Index(b, found.front()).min(all - 1);
    Index begin = offsetOf(row), end = offsetOf(row + 1);
    Index isCut = begin.isBelow(multiple + 1) & (end > multiple) &
                  (end <= rows.getCount()) & (end - begin > span);
    begin = isCut.select(begin, multiple);
    end = isCut.select(end, multiple);

    Index own = (multiple - begin) / span.bitCeil(),
          first = (lanes.getWarp() - own) * 2;
    emitIf(lanes.leadsAll(), [&] {
      Index count =
          own.equals(0).select((end - begin).ceilDiv(span.bitCeil()), 0);
      storeCut(body, lanes.getWarp(), {row, first, first + count});
    });
    Index lane = function.getLane().widen(), piece = own + lane;
    Index start = begin + piece * span;
    return {(lane <= (multiple + span >= end).select(function.index(1), 0)) &
                (start < end),
            start, end.min(start + span), first + piece};
  }

  KernelBody &body;
  DeviceFunction &function;
  ImplicitLocOpBuilder &b;
  VectorLanes lanes;
  RaggedRows rows;
  /// For a matrix.
  std::optional<StagedRuns> staged;
  Index span, takesPieces;
};
} // namespace

void emit(RowsAcrossAttr, KernelBody &body) {
  emitIf((body.getCount(groupAxis) > 0) & (body.getCount(vectorAxis) > 0),
         [&] { RowsAcross(body).emit(); });
}

} // namespace warpfold
