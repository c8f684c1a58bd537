// The lanes of a team need the same entries of a matrix. Each reads one run of
// them into shared memory, and then all go through those runs. So an entry is
// decoded and checked once, and its load is in flight with many others.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_STAGEDRUNS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_STAGEDRUNS_H

#include "lib/Conversion/WfToTeams/Emitters/VectorLanes.h"

namespace warpfold {

class StagedRuns {
public:
  /// The entries of a run.
  static constexpr int64_t length = 8;

  explicit StagedRuns(VectorLanes &lanes);

  /// The runs of a team, by their number. All numbers are `i32`s.
  struct Source {
    Index count;
    /// The most that the count can have.
    unsigned bits;
    /// The entries of a run, and whether they are sound.
    llvm::function_ref<std::pair<Entries, Index>(Index number)> load;
    /// A bound on its valid entries.
    llvm::function_ref<Index(Index number)> getLength;
    /// So many teams have adjacent runs, which fold into a subtree.
    Index teams;
  };

  /// All 32 lanes take part. With several `teams`, all have the same `count`.
  /// A run that is not sound spoils its team's state.
  State fold(const Source &source);

private:
  Index getPlace(const Buffer &array, Index run, Index entry) const;
  void store(const Buffer &array, mlir::ValueRange run) const;
  Values load(const Buffer &array, Index run, Index first) const;
  void stage(llvm::ArrayRef<Entry> run, Index isSound);
  State foldRun(Index run, Index entries);

  VectorLanes &lanes;
  KernelBody &body;
  DeviceFunction &function;
  MatrixEntries matrix;
  Buffer columns, values;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_STAGEDRUNS_H
