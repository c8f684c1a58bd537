// A warp that lies across several vectors. Its block has a *strip* of them, and
// it is divided into teams, whose lanes take the chunks of that in turn:
//
//   vector   0 1   2 3   4 5   6 7
//   team 0   lane 0     1     0     1       the same members, so each load of
//   team 1   lane 2     3     2     3       a row of X is contiguous

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_VECTORLANES_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_VECTORLANES_H

#include "lib/Conversion/WfToTeams/MemberRuns.h"

namespace warpfold {

/// Its states have a copy for each vector of the lane.
class VectorLanes {
public:
  /// There must be a vector.
  explicit VectorLanes(KernelBody &body);

  KernelBody &body;
  Folds folds;
  /// The vectors of a lane.
  const unsigned width;
  /// As `i32`s: the lanes of a team and the teams of a warp, first as their
  /// logarithms; this lane's team, and its place in that.
  const Index acrossBits, teamBits, across, teams, team, place;

  /// The warp's number among those of its strip.
  Index getWarp() const { return warp; }
  /// Whether it is that warp's first lane, in the first strip.
  Index leadsAll() const;

  State fold(MemberRun run);
  /// The first of each `count` adjacent teams gets the fold of their states.
  /// All 32 lanes take part.
  State foldTeams(const State &state, Index count);

  /// Runs the epilogue of `group`, whose members fold to `state`.
  void complete(Index group, const State &state);
  void leavePiece(Index position, const State &state);

private:
  /// Where the lane's vector with that `number` lies in the strip, as an `i32`.
  Index locate(int64_t number) const;
  /// Where the chunk that it is loaded with starts. One past the end repeats
  /// the last in vain.
  Index locateChunk(int64_t number) const;
  Index getVector(Index inStrip) const {
    return start + widenUnsigned(inStrip);
  }
  void loadRows(const wf::KernelInput &input,
                llvm::MutableArrayRef<Chunk> members);

  DeviceFunction &function;
  /// So many vectors are adjacent. That divides the number of all.
  const unsigned chunk;
  /// The block's number in its strip, as an `i32`.
  const Index block;
  const Index warp;
  /// The strip's first vector, and as an `i32` how many exist from there on.
  const Index start, remaining;
};

/// The logarithm of some lanes that the geometry counts under `key`, as an
/// `i32`. Short of registers, ptxas would compute it anew in each batch.
Index captureLogarithm(KernelBody &body, llvm::StringRef key);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_VECTORLANES_H
