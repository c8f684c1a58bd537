#include "lib/Conversion/WfToTeams/Emitters/Window.h"

#include "lib/Conversion/WfToTeams/Teams.h"
#include "lib/Support/Geometry.h"

using namespace mlir;
using namespace warpfold::wf;

namespace warpfold {

Window::Window(Index lane, const Interval &members, Index exists, int64_t run,
               int64_t maxRuns)
    : lane(lane), run(run), members(members), runs{lane, lane + 1},
      groups(lane), runCount(lane), cut(exists),
      firstEnd(broadcast(members.end, Index(lane.getBuilder(), 0).narrow())) {
  // A negative size ends the window too, so its groups lie end to end.
  Index fits = exists & members.size().isBelow(maxRuns * run + 1);
  cut = ballot(fits & (members.size() > run)).differs(0);
  Index count = members.size().clamp(1, maxRuns * run).ceilDiv(run);
  Values end =
      emitIf(cut, [&] { return Values{addUpLanes(count)}; }, Value(runs.end));
  runs.end = {lane.getBuilder(), end.front()};
  runs.begin = runs.end - count;
  groups = countLeadingLanes(fits & (runs.end <= maxRuns));
  runCount = broadcast(runs.end, groups - 1);
}

/// A run belongs to the last group that starts with it or before.
Values Window::findMembers(Index first) const {
  Index one = Index(lane.getBuilder(), 1).narrow();
  Index head = runs.begin - first;
  Index heads = unite((isTaken() & head.isBelow(warpSize))
                          .select(one << (head & (warpSize - 1)), 0));
  Index upToHere = heads << (one * (warpSize - 1) - lane);
  Index owner = countLanes(isTaken() & (head < 0)) + countBits(upToHere) - 1;
  return {broadcast(members.begin - head * run, owner) + lane * run,
          broadcast(members.end, owner)};
}

Window::Run Window::deal(Index first, Index start) const {
  ImplicitLocOpBuilder &b = lane.getBuilder();
  auto cutGroups = [&] {
    return emitIf(
        groups > 1, [&] { return findMembers(first); },
        [&] { return Values{start + lane * run, firstEnd}; });
  };
  Values found = emitIf(cut, cutGroups, {members.begin, members.end});
  Index begin(b, found[0]);
  return {cut.select(first + lane, lane), {begin, (begin + run).min(found[1])}};
}

} // namespace warpfold
