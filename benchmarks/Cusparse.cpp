// Sets cuSPARSE up to do its best.

#include "Cusparse.h"

#include <cusparse.h>

// Where `own` finds it: by argument-dependent lookup.
static void check(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS)
    throw std::runtime_error(std::string("cuSPARSE: ") +
                             cusparseGetErrorString(status));
}

namespace warpfold::bench {
namespace {

using ::check;

Owned<cusparseDnVecDescr_t> describeVector(double *data, int64_t length) {
  return own<cusparseDnVecDescr_t>(cusparseCreateDnVec, cusparseDestroyDnVec,
                                   length, data, CUDA_R_64F);
}

Owned<cusparseSpMatDescr_t> describeCsr(const DeviceCsr &matrix) {
  return own<cusparseSpMatDescr_t>(
      cusparseCreateCsr, cusparseDestroySpMat, matrix.rows, matrix.columns,
      matrix.values.size(), matrix.offsets.data(), matrix.columnIndices.data(),
      matrix.values.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
      CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F);
}

/// A matrix descriptor remembers one preprocessing, so each algorithm has its
/// own.
class Product {
public:
  Product(const DeviceCsr &matrix, const InputPool<double> &x,
          const DeviceArray<double> &y, cusparseSpMVAlg_t algorithm,
          cudaStream_t stream)
      : matrix(matrix), x(x), y(y), algorithm(algorithm),
        handle(own<cusparseHandle_t>(cusparseCreate, cusparseDestroy)),
        matrixDescriptor(describeCsr(matrix)),
        xDescriptor(describeVector(x.data(0), matrix.columns)),
        yDescriptor(describeVector(y.data(), matrix.rows)) {
    check(cusparseSetStream(handle.get(), stream));
    check(cusparseSetPointerMode(handle.get(), CUSPARSE_POINTER_MODE_DEVICE));
    size_t bytes = 0;
    invoke(cusparseSpMV_bufferSize, &bytes);
    scratch = DeviceArray<char>(static_cast<int64_t>(bytes));
    invoke(cusparseSpMV_preprocess, scratch.data());
  }

  void operator()(int64_t call) const {
    check(cusparseDnVecSetValues(xDescriptor.get(), x.data(call)));
    invoke(cusparseSpMV, scratch.data());
  }

private:
  /// The three steps of an SpMV differ only in their last argument.
  void invoke(auto step, auto last) const {
    check(step(handle.get(), CUSPARSE_OPERATION_NON_TRANSPOSE, alpha.data(),
               matrixDescriptor.get(), xDescriptor.get(), beta.data(),
               yDescriptor.get(), CUDA_R_64F, algorithm, last));
  }

  DeviceCsr matrix;
  InputPool<double> x;
  DeviceArray<double> y;
  DeviceArray<double> alpha = DeviceArray<double>::copyOf({1});
  DeviceArray<double> beta = DeviceArray<double>::copyOf({0});
  DeviceArray<char> scratch;
  cusparseSpMVAlg_t algorithm;
  Owned<cusparseHandle_t> handle;
  Owned<cusparseSpMatDescr_t> matrixDescriptor;
  Owned<cusparseDnVecDescr_t> xDescriptor;
  Owned<cusparseDnVecDescr_t> yDescriptor;
};

} // namespace

std::vector<Call> cusparseCsrProducts(const DeviceCsr &matrix,
                                      const InputPool<double> &x,
                                      const DeviceArray<double> &y,
                                      cudaStream_t stream) {
  return {Product(matrix, x, y, CUSPARSE_SPMV_CSR_ALG1, stream),
          Product(matrix, x, y, CUSPARSE_SPMV_CSR_ALG2, stream)};
}

} // namespace warpfold::bench
