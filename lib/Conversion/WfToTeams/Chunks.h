// Points that are neighbours in memory, and their loads and stores.
//
// Which thread gets which points depends on the shape alone. Pointers and
// pitches decide only whether a chunk moves as one vector or element by
// element, so they never change a result.

#ifndef WARPFOLD_LIB_CONVERSION_WFTOTEAMS_CHUNKS_H
#define WARPFOLD_LIB_CONVERSION_WFTOTEAMS_CHUNKS_H

#include "lib/Conversion/WfToTeams/KernelBody.h"

namespace warpfold {

using Chunk = llvm::SmallVector<Point, 0>;

/// How many points exist from a position on, as an `i32` that may be capped;
/// none where all are known to.
using Remaining = std::optional<Index>;

/// The points from `position` up to `end`, which it is at most a tile past.
Index getRemaining(Index position, Index end);

/// Cuts the box that `axes` span, in row-major order, into chunks of `width`.
class Chunking {
public:
  Chunking(KernelBody &body, llvm::ArrayRef<int32_t> axes, unsigned width)
      : body(body), axes(axes), width(width) {}

  unsigned getWidth() const { return width; }

  /// The chunk that starts `position` points into the box, seen from `base`.
  Chunk getChunk(const Point &base, Index position, Remaining remaining);

  /// Loads what `values` need into all valid points, with no use between the
  /// loads, so that they are in flight together.
  void load(llvm::MutableArrayRef<Chunk> chunks, mlir::ValueRange values);
  /// The same, where `isInside` says that no chunk crosses the end of the box.
  void load(llvm::MutableArrayRef<Chunk> chunks, mlir::ValueRange values,
            Index isInside);
  /// Stores `outputs`, which all valid points know.
  void store(llvm::ArrayRef<Chunk> chunks,
             llvm::ArrayRef<wf::KernelOutput> outputs);

  /// Whether all of `inputs` and `outputs` that could move as vectors do.
  Index allHoldVectors(llvm::ArrayRef<wf::KernelInput> inputs,
                       llvm::ArrayRef<wf::KernelOutput> outputs);
  /// Whether the box ends with a whole chunk.
  Index isDivisible();
  /// For code that runs only where those hold, or where only the
  /// first does and no chunk crosses the end.
  void assumeVectors() { assumesVectors = true; }

private:
  bool runsAlongChunks(llvm::ArrayRef<int32_t> subscripts) const;
  /// Whether each chunk of `buffer` is one aligned vector.
  Index holdsVectors(const Buffer &buffer, llvm::ArrayRef<int32_t> subscripts);
  /// Whether no chunk is valid only in part.
  Index areWhole(llvm::ArrayRef<Chunk> chunks);

  KernelBody &body;
  wf::Axes axes;
  unsigned width;
  bool assumesVectors = false;
};

} // namespace warpfold

#endif // WARPFOLD_LIB_CONVERSION_WFTOTEAMS_CHUNKS_H
