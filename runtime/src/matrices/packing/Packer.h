// Builds a packed matrix on a device from CSR arrays in host memory.

#ifndef WARPFOLD_RUNTIME_MATRICES_PACKING_PACKER_H
#define WARPFOLD_RUNTIME_MATRICES_PACKING_PACKER_H

#include "matrices/Matrix.h"

namespace warpfold::runtime {

wf_matrix pack(const std::shared_ptr<Device> &device, const wf_csr &csr,
               const wf_pack_options &options);

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_PACKING_PACKER_H
