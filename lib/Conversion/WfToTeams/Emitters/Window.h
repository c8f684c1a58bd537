// The next groups of a warp's share, one to a lane. Their members are cut into
// aligned runs, which are numbered through:
//
//   groups  |a    :   |b  |c    :     :  ||e    |
//   runs     0     1   2   3     4     5  6 7
//
// Even an empty group has one.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_WINDOW_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_WINDOW_H

#include "lib/Conversion/WfToTeams/DeviceFunction.h"

namespace warpfold {

/// Members or runs, as `i32`s.
struct Interval {
  Index begin, end;

  Index size() const { return end - begin; }
};

class Window {
public:
  /// Takes the lanes' groups that `exist`, for as long as they have no more
  /// than `maxRuns` of `run` members together. The first must fit.
  Window(Index lane, const Interval &members, Index exists, int64_t run,
         int64_t maxRuns);

  /// Of the lane's group.
  const Interval &getMembers() const { return members; }
  const Interval &getRuns() const { return runs; }
  Index isTaken() const { return lane < groups; }

  // These are the same in all lanes.
  Index getGroups() const { return groups; }
  Index getRunCount() const { return runCount; }
  /// Whether any group has several runs.
  Index isCut() const { return cut; }

  /// A lane's run, which need not exist.
  struct Run {
    Index number;
    Interval members;
  };
  /// Deals out the runs from `first` on, which starts at member `start`. Unless
  /// the window is cut, each lane just keeps its own.
  Run deal(Index first, Index start) const;

private:
  Values findMembers(Index first) const;

  Index lane;
  int64_t run;
  Interval members, runs;
  Index groups, runCount, cut, firstEnd;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_WINDOW_H
