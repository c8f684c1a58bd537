// A warp that lies across several vectors. It has a *strip* of them, and is
// divided into teams, whose lanes each take a chunk of that. Neighbouring warps
// take the strips of the same rows, so the cache serves all but one of them.
//
//   vector   0 1   2 3   4 5   6 7
//   team 0   lane 0     1     2     3       the same members, so their loads of
//   team 1   lane 4     5     6     7       a row of X are adjacent

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_VECTORLANES_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_VECTORLANES_H

#include "lib/Conversion/WfToTeams/MemberRuns.h"

namespace warpfold {

/// Its states have a copy for each vector of the lane's chunk.
class VectorLanes {
public:
  /// There must be a vector.
  explicit VectorLanes(KernelBody &body);

  KernelBody &body;
  Folds folds;
  /// The vectors of a chunk.
  const unsigned width;
  /// The lanes of a team, the teams of a warp, and which is this lane's.
  const Index across, teams, team;

  /// The warp's number among those of its strip.
  Index getWarp() const { return warp; }
  /// Whether it is the first lane of its team, and of all strips.
  Index leadsTeam() const;
  Index leadsAll() const { return first.equals(0) & team.equals(0); }

  State fold(MemberRun run) { return foldRun(folds, run, vectors); }
  /// The first of each `count` adjacent teams gets the fold of their states.
  /// All 32 lanes take part.
  State foldTeams(const State &state, Index count);

  /// Runs the epilogue of `group`, whose members fold to `state`.
  void complete(Index group, const State &state);
  void leavePiece(Index position, const State &state);

private:
  Index warp, first;
  Values vectors;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_VECTORLANES_H
