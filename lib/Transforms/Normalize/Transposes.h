// The transposes of an entry's matrices. The runtime keeps that of a packed
// matrix. A wrapped one may change between calls, in its structure too, so each
// call sorts its entries by column.

#ifndef WARPFOLD_LIB_TRANSFORMS_NORMALIZE_TRANSPOSES_H
#define WARPFOLD_LIB_TRANSFORMS_NORMALIZE_TRANSPOSES_H

#include "lib/Transforms/Normalize/OpKernels.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace warpfold {

/// Leaves at most one wf.transpose of each argument, outside all loops, which
/// only products use.
void shareTransposes(mlir::func::FuncOp entry);

/// The entries of a wrapped matrix, with a segment for each of its columns.
struct SortedEntries {
  /// Emits the sort, and has the users of `transpose` find it.
  static void replace(wf::TransposeOp transpose);
  /// Those that stand for `matrix`, if any do.
  static std::optional<SortedEntries> of(mlir::Value matrix);

  mlir::Value original, offsets, rows, values;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_TRANSFORMS_NORMALIZE_TRANSPOSES_H
