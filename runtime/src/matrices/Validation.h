// Checks the contents of a matrix's index arrays.

#ifndef WARPFOLD_RUNTIME_MATRICES_VALIDATION_H
#define WARPFOLD_RUNTIME_MATRICES_VALIDATION_H

#include "matrices/Matrix.h"

namespace warpfold::runtime {

enum class Memory : uint8_t { Host, Device };

/// Refuses the first bad row of a matrix whose arrays lie in `memory`.
void validate(const wf_matrix &matrix, Memory memory);

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_MATRICES_VALIDATION_H
