// Where the parts of a scan meet, within one launch. A part's number is read in
// digits, as great as a warp can fetch states for at once. Each part posts the
// total of the greatest run that ends with it and is a power of that radix.
// For each digit it waits for so many such runs, and makes its subtrees of
// them:
//
//   radix 4, part 27 = 123   waits for   0..15   16..19  20..23   24  25  26
//                            and takes   0..15       16..23       24..25  26
//                            posts       24..27
//
// A block takes its number from a counter as it starts, and waits only for
// lower numbers. So those blocks are running, however the GPU orders its own.
// Each word of a state is posted in one store with a mark, and needs no fence.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_BOARD_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_BOARD_H

#include "lib/Conversion/WfToTeams/Scans.h"

namespace warpfold {

/// All threads of the block take part in each function.
class Board {
public:
  /// Adjacent threads belong to so many different `teams`, each of which scans
  /// so many `copies` of the state. The parts of a group are `strips` blocks
  /// apart.
  Board(Scans &scans, Index teams, int64_t copies, Index strips);

  /// The block's number.
  Index takeTicket();
  /// Posts for that `block`, whose own members have `total`. Returns `prefixes`
  /// with all earlier parts put before them.
  Values lookBack(Index block, const State &total, const Values &prefixes);

private:
  Index locate(Index block, size_t word);
  void post(Index block, const State &total);
  State await(Index block);
  void fetchSubtrees(Index block, Index low, Index bits);
  /// Puts the subtrees that those `bits` of the block's part stand for before
  /// `states`.
  Values prependSubtrees(Index block, Index bits, const Values &states);

  Scans &scans;
  DeviceFunction &function;
  const Buffer &memory;
  /// The values of what a team posts, and their words.
  const Values bare, words;
  const Index teams, strips, team, lane;
  /// The lanes of a team that fetch for one digit, and the bits of a digit.
  const Index fetchers, digitBits;
  /// From the threads that have waited to their teams.
  const Slots received;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_BOARD_H
