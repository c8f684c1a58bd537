// A view of indices of either type in host memory.

#ifndef WARPFOLD_RUNTIME_MATRICES_INDEXARRAY_H
#define WARPFOLD_RUNTIME_MATRICES_INDEXARRAY_H

#include "warpfold/warpfold.h"

namespace warpfold::runtime {

struct IndexArray {
  const void *data = nullptr;
  wf_type type = WF_I64;

  int64_t operator[](int64_t position) const {
    return type == WF_I32 ? static_cast<const int32_t *>(data)[position]
                          : static_cast<const int64_t *>(data)[position];
  }
};

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_INDEXARRAY_H
