// Files are read in f64, with 32-bit indices.

#include "MatrixFiles.h"

#include "io/CsrArrays.h"
#include "io/Error.h"
#include "io/MatrixMarket.h"

namespace warpfold::bench {
namespace {

using enum io::ElementType;

template <typename T>
DeviceArray<T> uploadArray(const io::Array &array) {
  DeviceArray<T> copy(array.size());
  check(cudaMemcpy(copy.data(), array.bytes.data(), copy.bytes(),
                   cudaMemcpyHostToDevice));
  return copy;
}

} // namespace

io::CsrMatrix parseMatrix(const io::File &file) {
  io::CsrMatrix matrix = io::parseSparseMatrixMarket(file, F64);
  if (matrix.entryCount() == 0)
    throw io::Error("the matrix has no entries to time");
  return matrix;
}

DeviceCsr<double> upload(const io::CsrMatrix &matrix) {
  io::CsrArrays csr = io::toCsr(matrix, F64, I32);
  return {matrix.rows(), matrix.columns(), uploadArray<int32_t>(csr.offsets),
          uploadArray<int32_t>(csr.columns), uploadArray<double>(csr.values)};
}

} // namespace warpfold::bench
