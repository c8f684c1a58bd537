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

template <typename T>
constexpr cudaDataType dataType = sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;

template <typename T>
Owned<cusparseDnVecDescr_t> describeVector(T *data, int64_t length) {
  return own<cusparseDnVecDescr_t>(cusparseCreateDnVec, cusparseDestroyDnVec,
                                   length, data, dataType<T>);
}

template <typename T>
Owned<cusparseSpMatDescr_t> describeCsr(const DeviceCsr<T> &csr) {
  return own<cusparseSpMatDescr_t>(
      cusparseCreateCsr, cusparseDestroySpMat, csr.rows, csr.columns,
      csr.values.size(), csr.offsets.data(), csr.columnIndices.data(),
      csr.values.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
      CUSPARSE_INDEX_BASE_ZERO, dataType<T>);
}

template <typename T>
Owned<cusparseSpMatDescr_t> describeSell(const DeviceCsr<T> &csr,
                                         const DeviceSell<T> &sell) {
  return own<cusparseSpMatDescr_t>(
      cusparseCreateSlicedEll, cusparseDestroySpMat, csr.rows, csr.columns,
      /*nnz=*/csr.values.size(), /*sellValuesSize=*/sell.values.size(),
      sell.height, sell.offsets.data(), sell.columnIndices.data(),
      sell.values.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
      CUSPARSE_INDEX_BASE_ZERO, dataType<T>);
}

/// A matrix descriptor remembers one preprocessing, so each algorithm has its
/// own.
template <typename T>
class Product {
public:
  Product(const SpmvProblem<T> &problem, Owned<cusparseSpMatDescr_t> matrix,
          cusparseSpMVAlg_t algorithm, cudaStream_t stream)
      : problem(problem), algorithm(algorithm),
        handle(own<cusparseHandle_t>(cusparseCreate, cusparseDestroy)),
        matrix(std::move(matrix)),
        x(describeVector(problem.x.data(0), problem.csr.columns)),
        y(describeVector(problem.y.data(), problem.csr.rows)) {
    check(cusparseSetStream(handle.get(), stream));
    check(cusparseSetPointerMode(handle.get(), CUSPARSE_POINTER_MODE_DEVICE));
    size_t bytes = 0;
    check(invoke(cusparseSpMV_bufferSize, &bytes));
    scratch = DeviceArray<char>(std::max<int64_t>(bytes, 1));
    // An algorithm need not have anything to prepare.
    cusparseStatus_t status = invoke(cusparseSpMV_preprocess, scratch.data());
    if (status != CUSPARSE_STATUS_NOT_SUPPORTED)
      check(status);
  }

  void operator()(int64_t call) const {
    check(cusparseDnVecSetValues(x.get(), problem.x.data(call)));
    check(invoke(cusparseSpMV, scratch.data()));
  }

private:
  /// The three steps of an SpMV differ only in their last argument.
  cusparseStatus_t invoke(auto step, auto last) const {
    return step(handle.get(), CUSPARSE_OPERATION_NON_TRANSPOSE, alpha.data(),
                matrix.get(), x.get(), beta.data(), y.get(), dataType<T>,
                algorithm, last);
  }

  SpmvProblem<T> problem;
  DeviceArray<T> alpha = DeviceArray<T>::copyOf({1});
  DeviceArray<T> beta = DeviceArray<T>::copyOf({0});
  DeviceArray<char> scratch;
  cusparseSpMVAlg_t algorithm;
  Owned<cusparseHandle_t> handle;
  Owned<cusparseSpMatDescr_t> matrix;
  Owned<cusparseDnVecDescr_t> x, y;
};

} // namespace

template <typename T>
std::vector<Contestant> cusparseProducts(const SpmvProblem<T> &problem,
                                         cudaStream_t stream) {
  std::vector<Contestant> peers;
  for (auto algorithm : {CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2})
    peers.push_back({"cusparse-csr", Product(problem, describeCsr(problem.csr),
                                             algorithm, stream)});
  for (const DeviceSell<T> &sell : problem.slicings)
    peers.push_back(
        {"cusparse-sell", Product(problem, describeSell(problem.csr, sell),
                                  CUSPARSE_SPMV_SELL_ALG1, stream)});
  return peers;
}

template std::vector<Contestant> cusparseProducts(const SpmvProblem<float> &,
                                                  cudaStream_t);
template std::vector<Contestant> cusparseProducts(const SpmvProblem<double> &,
                                                  cudaStream_t);

} // namespace warpfold::bench
