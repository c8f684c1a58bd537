// Brings the user's Matrix Market files to the device.

#ifndef WARPFOLD_BENCHMARKS_MATRIXFILES_H
#define WARPFOLD_BENCHMARKS_MATRIXFILES_H

#include "Layouts.h"

#include "io/CsrMatrix.h"
#include "io/File.h"

namespace warpfold::bench {

/// Throws an `io::Error` unless it is a real matrix with entries.
io::CsrMatrix parseMatrix(const io::File &file);

DeviceCsr<double> upload(const io::CsrMatrix &matrix);

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_MATRIXFILES_H
