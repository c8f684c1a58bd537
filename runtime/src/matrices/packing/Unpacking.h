// Reads a packed matrix back from its device.

#ifndef WARPFOLD_RUNTIME_MATRICES_PACKING_UNPACKING_H
#define WARPFOLD_RUNTIME_MATRICES_PACKING_UNPACKING_H

#include "matrices/Matrix.h"
#include "matrices/packing/Structure.h"

namespace warpfold::runtime {

/// One of its arrays. It follows no stream.
std::vector<int32_t> downloadWords(const wf_matrix &matrix,
                                   std::string_view field);

/// Its rows, with its slots as the sources of their entries.
Structure unpack(const wf_matrix &matrix);

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_PACKING_UNPACKING_H
