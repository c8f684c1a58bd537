// NumPy's .npy format.

#ifndef WARPFOLD_TOOLS_IO_NPY_H
#define WARPFOLD_TOOLS_IO_NPY_H

#include "io/Array.h"
#include "io/File.h"

#include <string>

namespace warpfold::io {

/// Whether the file's first bytes or its name say that it is NumPy's.
bool isNpy(const File &file);

/// Reads versions 1 to 3, in either byte order and either element order. An
/// unsigned dtype gives the integer type of its width, if the values fit that.
/// The two-byte void, which is how ml_dtypes saves a bfloat16, gives `bf16`.
Array parseNpy(const File &file);

/// What precedes `array.bytes` in the array's file.
std::string npyHeader(const Array &array);

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_NPY_H
