// The entries of the matrix that a kernel ranges over, as points of its domain.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOGPU_MATRIXENTRIES_H
#define WARPFOLD_LIB_CONVERSION_WFTOGPU_MATRIXENTRIES_H

#include "lib/Conversion/WfToGpu/Stage.h"

namespace warpfold {

/// The positions from `first` up to `end`, `stride` apart.
struct Slots {
  Index first, end, stride;
};

/// Streaming leaves the caches to `x`, but a small matrix then takes half as
/// long again.
enum class Access : uint8_t { Cached, Streamed };

class MatrixEntries {
public:
  explicit MatrixEntries(KernelBody &body);

  /// The length of the array of values.
  Index getCount() const { return count; }
  Index getField(llvm::StringRef name);
  Buffer getField(llvm::StringRef name, mlir::Type elementType, Index length);
  /// Of `csr` or `sell`.
  Buffer getOffsets();
  /// Of any layout but `packed`. A row that is not valid has none.
  Slots getSlots(const Point &row);
  /// Of `csr`: from here on, positions count from `first`.
  void dropFront(Index first);

  mlir::Value loadColumn(Index position, Access access) const;
  /// The entry of `row` at `position` of the matrix's arrays, loaded if it
  /// `exists`.
  Point load(const Point &row, Index position, Index exists, Access access);
  /// The same where the `column`, negative for padding, is known.
  Point load(const Point &row, Index position, Index exists, Access access,
             Index column);

  /// Folds `slots` in batches of successive ones, which `lanes` take in turn.
  /// `gather` may load the inputs of a batch, once its entries are under way.
  State
  foldSlots(Stage &members, const Slots &slots, Index lane, Index lanes,
            llvm::function_ref<Point(Index position, Index exists)> getEntry,
            llvm::function_ref<void(Point &)> gather = nullptr);

private:
  Index countSlots();

  KernelBody &body;
  wf::MatrixType type;
  Index rows, count;
  Buffer values;
  std::optional<Buffer> columns;
};

/// `loadWord()` if it `exists`, else the column of padding.
Index loadOrPad(Index exists, mlir::Type type,
                llvm::function_ref<mlir::Value()> loadWord);

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOGPU_MATRIXENTRIES_H
