// The elements of `x` that a packed matrix reads most, in shared memory.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_HOTCACHE_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_HOTCACHE_H

#include "lib/Conversion/WfToTeams/MatrixEntries.h"

namespace warpfold {

class HotCache {
public:
  /// Fills it, for as many of the inputs that the column subscripts as fit. All
  /// threads of the block take part.
  HotCache(KernelBody &body, MatrixEntries &entries);

  /// Loads those inputs at `entry`, whose column is a word of the hot encoding,
  /// and gives it its true column.
  void gather(Point &entry) const;

private:
  struct Input {
    mlir::Value argument;
    Buffer all, hot;
  };

  KernelBody &body;
  Index count;
  Buffer columns;
  llvm::SmallVector<Input, 0> inputs;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_EMITTERS_HOTCACHE_H
