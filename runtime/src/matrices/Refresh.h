// Moves values from their CSR order into the slots of a packed matrix. A slot's
// *source* is the position of its entry in the CSR arrays, or -1.

#ifndef WARPFOLD_RUNTIME_MATRICES_REFRESH_H
#define WARPFOLD_RUNTIME_MATRICES_REFRESH_H

#include "Module.h"
#include "matrices/IndexArray.h"

#include <optional>

namespace warpfold::runtime {

/// Fills `count` slots in host memory. Those with no source get 0.
void gatherValues(wf_type type, const void *values, IndexArray sources,
                  int64_t count, void *slots);

class Refresher {
public:
  /// `sources` is an array of `sourceType` on `device`.
  Refresher(Device &device, int64_t entries, Region sources,
            wf_type sourceType);

  void refresh(const wf_matrix &matrix, wf_span values, void *stream) const;

private:
  int64_t entries;
  Region sources;
  wf_type sourceType;
  /// The CPU device needs none.
  std::optional<wf_module> kernels;
};

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_REFRESH_H
