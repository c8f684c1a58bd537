#include "lib/Conversion/WfToTeams/Emitters/WarpShare.h"

#include "lib/Conversion/WfToTeams/Cuts.h"
#include "lib/Conversion/WfToTeams/MatrixEntries.h"
#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

WarpShare::WarpShare(KernelBody &body)
    : body(body),
      offsets(body.kernel.getMatrixType()
                  ? MatrixEntries(body).getOffsets()
                  : body.function.captureBuffer(body.kernel.getPattern())),
      members(body.kernel.getMatrixType() ? MatrixEntries(body).getCount()
                                          : body.getCount(memberAxis)),
      span(body.function.captureGeometry("span")), bounds(findBounds()) {}

Index WarpShare::loadOffset(Index globalGroup) const {
  return Index::fromWord(body.builder, offsets.load({globalGroup.widen()}));
}

Index WarpShare::hold(Index offset) const {
  return offset.unsignedMin(members.saturateLike(offset));
}

/// Counts in the type of `groups`.
Values WarpShare::search(Index groups) {
  DeviceFunction &function = body.function;
  Index quota = function.captureGeometry("quota").castLike(groups),
        cutAt = span.castLike(groups);
  Index begin = function.getGlobalWarp().castLike(groups) * quota,
        end = begin + quota;
  // Held in range, even bad offsets have the shares reach from the first group
  // to the last.
  auto offsetOf = [&](Index group) {
    return hold(loadOffset(group.min(groups))).castLike(groups);
  };
  auto endsBefore = [&](Index step) {
    return [=](Index group) { return offsetOf(group + 1) + group < step; };
  };
  Values ended = findPartitionPoints(function, groups,
                                     {endsBefore(begin), endsBefore(end)});

  struct Border {
    Index group, member, isInside;
  };
  // From within `group`, it moves on to where a span or the next group starts.
  auto findBorder = [&](Index step, Index group) -> Border {
    Index first = offsetOf(group), next = offsetOf(group + 1);
    Index before = (step - group - first).clamp(0, next - first);
    Index member = first + ((before + (cutAt - 1)) & (cutAt * -1));
    Index isPast = (before > 0) & (member >= next);
    return {isPast.select(group + 1, group), isPast.select(next, member),
            (before > 0) & !isPast};
  };
  Border first = findBorder(begin, {body.builder, ended[0]}),
         last = findBorder(end, {body.builder, ended[1]});
  Index endMember =
      last.member.min(first.member + quota + cutAt).max(first.member);
  Index count = last.group - first.group;
  count = (last.isInside & (endMember > first.member)).select(count + 1, count);
  // A quota of less than a span is meant to be read as a single tile.
  Index alignment =
      (quota < cutAt)
          .select(function.index(body.schedule.getVector()).castLike(groups),
                  warpSize);
  Index base = first.member & (alignment * -1);
  return {first.group.widen(), base.widen(),
          count.clamp(0, 2 * maxQuota).narrow(), (first.member - base).narrow(),
          (endMember - base).narrow()};
}

/// In 64 bits, the search is a third of what a warp does for a small matrix.
WarpShare::Bounds WarpShare::findBounds() {
  ImplicitLocOpBuilder &b = body.builder;
  Index groups = body.getCount(groupAxis);
  Values found = emitIf(
      groups + members < maxQuota, [&] { return search(groups.narrow()); },
      [&] { return search(groups); });
  return {{b, found[0]},
          {b, found[1]},
          {b, found[2]},
          {b, found[3]},
          {b, found[4]}};
}

WarpShare::Offsets WarpShare::loadOffsets(Index group) const {
  return {loadOffset(getGlobalGroup(group.min(bounds.groups))),
          loadOffset(getGlobalGroup((group + 1).min(bounds.groups)))};
}

Index WarpShare::locate(Index offset) const {
  Index base = bounds.memberBase.castLike(offset);
  return (offset.max(base) - base)
      .min(bounds.endMember.castLike(offset))
      .narrow()
      .max(bounds.firstMember);
}

Index WarpShare::check(const Offsets &own) const {
  return body.faults.checkOffsets(own.begin, own.end, members,
                                  body.kernel.getMatrixType() ? "entries"
                                                              : "elements");
}

Index WarpShare::isCut(const Offsets &own) const {
  return hold(own.end) - hold(own.begin) > span.castLike(own.end);
}

/// A group of n pieces has more than n - 1 spans of members, and n is at least
/// 2. So two places for each span of members keep the groups apart.
Index WarpShare::getFirstPiece(Index begin) const {
  return hold(begin).widen() / span.bitCeil() * 2;
}

Index WarpShare::findPiece(const Offsets &own) const {
  Index before =
      bounds.memberBase + bounds.firstMember.widen() - hold(own.begin).widen();
  return getFirstPiece(own.begin) + before.max(0) / span.bitCeil();
}

/// A span is no less than a quota, so only the last group can be that one.
void WarpShare::listCut() const {
  Index group = (bounds.groups - 1).max(0);
  Offsets own = loadOffsets(group);
  Index begin = hold(own.begin).widen(), none = body.function.index(0);
  Index starts =
      isCut(own) & (begin >= bounds.memberBase + bounds.firstMember.widen());
  auto findPieces = [&]() -> Values {
    Index first = getFirstPiece(own.begin);
    return {first,
            first + (hold(own.end).widen() - begin).ceilDiv(span.bitCeil())};
  };
  Values pieces = emitIf(starts, findPieces, {none, none});
  storeCut(body, body.function.getGlobalWarp(),
           {getGlobalGroup(group),
            {body.builder, pieces[0]},
            {body.builder, pieces[1]}});
}

} // namespace warpfold
