// Builds a packed matrix on a device from CSR arrays in host memory, or from
// another.

#ifndef WARPFOLD_RUNTIME_MATRICES_PACKING_PACKER_H
#define WARPFOLD_RUNTIME_MATRICES_PACKING_PACKER_H

#include "matrices/Matrix.h"

namespace warpfold::runtime {

wf_matrix pack(const std::shared_ptr<Device> &device, const wf_csr &csr,
               const wf_pack_options &options);

/// The transpose of a packed matrix. If that is refreshable, so is this, from
/// its array of values.
wf_matrix packTranspose(const wf_matrix &original, Encodings allowed);

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_PACKING_PACKER_H
