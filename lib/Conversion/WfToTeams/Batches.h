// A thread's batch of the members of dense groups.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_BATCHES_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_BATCHES_H

#include "lib/Conversion/WfToTeams/Groups.h"

namespace warpfold {

/// A batch is `unroll` chunks: each is adjacent members of one group, or one
/// member of adjacent groups.
class Batches {
public:
  /// So many `lanes` take a *tile* of the members together, a batch each. Where
  /// members are adjacent they interleave, so that each load is contiguous.
  Batches(GroupTeams &teams, Stage &members, const Chunk &groups, Index lanes);

  /// The members of a tile, and of a group.
  Index getTile() const { return tile; }
  Index getCount() const { return count; }

  /// Whether all groups exist, and all that could move as vectors does.
  Index areRegular();

  /// Runs the batch of the tile at `start`, which must be whole and regular.
  /// Returns states of runs of one length: of each chunk, or where the groups
  /// are adjacent, of several chunks and with a copy for each group.
  llvm::SmallVector<State> runWhole(Index start);
  /// The same for any tile.
  llvm::SmallVector<State> runAny(Index start);

  /// The points of that batch.
  llvm::SmallVector<Chunk, 0> getChunks(Index start, bool isWhole);
  Chunking &getChunking() {
    return teams.areInterleaved ? teams.chunking : memberChunking;
  }

private:
  llvm::SmallVector<State> run(Chunking &chunking,
                               llvm::MutableArrayRef<Chunk> chunks);

  GroupTeams &teams;
  Stage &members;
  const Chunk &groups;
  Chunking memberChunking;
  Index count, tile;
  /// Where the thread's first chunk lies in a tile, and how far on the next.
  Index first, spacing;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_BATCHES_H
