// What one warp of an even split takes. The members and the ends of the groups,
// in order, form one path (the merge path of Merrill and Garland, SC 2016), of
// which each warp has an equal quota. It takes the groups that start there. A
// long group is cut into aligned *spans*, which count as groups for that.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_WARPSHARE_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_WARPSHARE_H

#include "lib/Conversion/WfToTeams/KernelBody.h"

namespace warpfold {

/// Within a share, groups and members are numbered by `i32`s. The members are
/// read a tile at a time, from member 0 on.
///
/// Whatever the offsets hold, a share lies within the members and the groups,
/// and each group is in some share. So one warp or another meets each fault.
class WarpShare {
public:
  /// Searches the offsets for this warp's share.
  explicit WarpShare(KernelBody &body);

  /// How many groups it has members of, or completes.
  Index getGroups() const { return bounds.groups; }
  /// The number of `group` in the kernel's domain.
  Index getGlobalGroup(Index group) const {
    return bounds.groupBase + group.widen();
  }
  Index getFirstMember() const { return bounds.firstMember; }
  Index getEndMember() const { return bounds.endMember; }
  /// The number of member 0 in the kernel's domain.
  Index getMemberBase() const { return bounds.memberBase; }

  /// Of a group, as they lie in memory.
  struct Offsets {
    Index begin, end;
  };
  Offsets loadOffsets(Index group) const;
  /// The member of the share that is nearest to `offset`.
  Index locate(Index offset) const;
  /// Whether they are sound. If not, it records the fault.
  Index check(const Offsets &own) const;

  Index isCut(const Offsets &own) const;
  /// Where the partial goes for the span that the share has of such a group.
  Index findPiece(const Offsets &own) const;
  /// Lists the group that is cut and starts in the share, if there is one.
  void listCut() const;

private:
  struct Bounds {
    /// Group 0 and member 0. That is where a vector or a cache line starts, so
    /// the first few members may belong to the warp before.
    Index groupBase, memberBase;
    Index groups, firstMember, endMember;
  };

  Bounds findBounds();
  /// The members of `Bounds`, in order.
  Values search(Index groups);
  Index loadOffset(Index globalGroup) const;
  /// Held in range, in the type of `offset`.
  Index hold(Index offset) const;
  Index getFirstPiece(Index begin) const;

  KernelBody &body;
  Buffer offsets;
  Index members, span;
  Bounds bounds;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_WARPSHARE_H
