// The transpose of a packed matrix, which is packed when it is first needed and
// from then on has the original's values.

#ifndef WARPFOLD_RUNTIME_MATRICES_KEPTTRANSPOSE_H
#define WARPFOLD_RUNTIME_MATRICES_KEPTTRANSPOSE_H

#include "matrices/Matrix.h"

#include <atomic>
#include <mutex>

namespace warpfold::runtime {

/// Any thread may use it at any time. `original` is the matrix that has it.
class KeptTranspose {
public:
  /// Packs it, unless that has been done. It disturbs no stream and no capture.
  const wf_matrix &make(const wf_matrix &original, Encodings allowed);
  /// Null until then.
  const wf_matrix *find() const { return made; }

  /// Behind a refresh of the original on `stream`.
  void follow(const wf_matrix &original, void *stream);
  /// Before work on `stream` that reads it.
  void catchUp(const wf_matrix &original, void *stream);

private:
  void copyValues(const wf_matrix &original, void *stream) const;

  std::mutex mutex;
  std::unique_ptr<const wf_matrix> copy;
  std::atomic<const wf_matrix *> made = nullptr;
  /// Whether a refresh came before the copy, and may have run after it; and
  /// whether a graph holds such a refresh, which may then run at any time.
  std::atomic<bool> mayLag = false;
  bool lagsForever = false;
};

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_KEPTTRANSPOSE_H
