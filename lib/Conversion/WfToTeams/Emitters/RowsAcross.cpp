// Each team folds a short row by itself, and the teams of a warp share a long
// one in aligned runs. A row that is longer than a span is left to the first
// warps of the grid, of which there is one for each multiple of the span among
// the members. It takes the piece that lies there, and the last such warp of a
// row also the piece after it, if there is one:
//
//   warp     0       1       2       3       4
//   members  |  ][ piece | piece | p ][ ][   ][ piece | p ]

#include "lib/Conversion/WfToTeams/Cuts.h"
#include "lib/Conversion/WfToTeams/Emitters/Emitters.h"
#include "lib/Conversion/WfToTeams/Emitters/VectorLanes.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Conversion/WfToTeams/Turns.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

/// No team has more turns than an `i32` counts.
static constexpr unsigned sharedBits = 31;

namespace {
/// Members that a lane may ask its warp to fold.
struct Job {
  Index isAsked, begin, end;
  /// Their row, or else the place of their piece.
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
        takesPieces(lanes.getWarp() < function.captureGeometry("cuts")) {}

  void emit() {
    Index height = function.captureGeometry("rows");
    Index number =
        (lanes.getWarp() - function.captureGeometry("cuts")) * height +
        lanes.team;
    Point row = body.getOrigin();
    body.place(row, groupAxis, {number});
    row.isValid =
        (lanes.team < height) & number.isBelow(body.getCount(groupAxis));
    auto [slots, isSound] = rows.getSlots(row);

    Index length = slots.end - slots.first;
    Index isLong = length > slots.stride * function.captureGeometry("lone");
    Job job{isLong & lanes.leadsTeam(), slots.first, slots.end, number};
    if (mayCut()) {
      job.isAsked = job.isAsked & (length <= span);
      job = Job::from(b, emitIf(
                             takesPieces, [&] { return findPiece().flatten(); },
                             job.flatten()));
    }
    workForEachLane(function, job.isAsked, {}, [&](Index lane) {
      share(job, lane, slots.stride);
      return State();
    });
    emitIf(row.isValid & !isLong, [&] {
      lanes.complete(number,
                     spoilUnless(isSound, lanes.folds, fold(slots, loneBits)));
    });
  }

private:
  bool mayCut() { return body.kernel.hasOutput(OutputRole::Cuts); }

  /// Whole batches need no conditions, which would be half their instructions.
  State fold(const RowSlots &slots, unsigned bits) {
    Folds &folds = lanes.folds;
    State neutral = folds.getNeutral(lanes.width);
    auto foldBatch = [&](Index position, bool isWhole) {
      return rows.read(
          {position, slots.end, slots.stride}, isWhole,
          [&](MemberRun run) { return lanes.fold(run); },
          [&](Index isSound) { return spoilUnless(isSound, folds, neutral); });
    };
    PendingSubtrees pending(folds, bits, lanes.width);
    Index step = slots.stride * body.schedule.getUnroll();
    Values done = emitFor(slots.first, slots.end - step + slots.stride, step,
                          {function.word(0), slots.first},
                          [&](Index position, const Values &before) -> Values {
                            Index number(b, before.front());
                            pending.add(foldBatch(position, true), number,
                                        Index::boolean(b, false));
                            return {number + 1, position + step};
                          });
    Index rest(b, done.back());
    State last = emitIf(
        rest < slots.end, [&] { return foldBatch(rest, false); }, neutral);
    return pending.add(last, {b, done.front()}, Index::boolean(b, true));
  }

  /// Does the `job` that `lane` has.
  void share(const Job &job, Index lane, Index stride) {
    Index begin = broadcast(job.begin, lane), end = broadcast(job.end, lane);
    Index run =
        (end - begin).ceilDiv(stride * lanes.teams.bitCeil()).bitCeil() *
        stride;
    Index first = begin + lanes.team * run;
    State state = lanes.foldTeams(
        fold({first, end.min(first + run), stride}, sharedBits), lanes.teams);
    Index target = broadcast(job.target, lane), leads = lanes.team.equals(0);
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
  Index span, takesPieces;
};
} // namespace

void emit(RowsAcrossAttr, KernelBody &body) {
  emitIf((body.getCount(groupAxis) > 0) & (body.getCount(vectorAxis) > 0),
         [&] { RowsAcross(body).emit(); });
}

} // namespace warpfold
