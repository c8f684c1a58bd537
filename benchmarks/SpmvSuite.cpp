// The suite `spmv-ell`: `y = A x` in f64 against cuSPARSE. A layout supplies
// only its conversion from CSR.

#include "Suites.h"

#include "Cusparse.h"
#include "References.h"

#include "io/EllMatrix.h"
#include "io/MatrixMarket.h"

#include <algorithm>
#include <any>
#include <filesystem>

namespace warpfold::bench {
namespace {

/// A matrix as Warpfold takes it, with the owners of its arrays.
struct LaidOut {
  Matrix matrix;
  std::any arrays;
};

using Layout = LaidOut (*)(const Device &, const DeviceCsr &);

LaidOut layOutAsEll(const Device &device, const DeviceCsr &csr) {
  int64_t width = longestRow(csr);
  io::checkEllPadding(csr.rows, width, csr.values.size());
  DeviceEll ell = toEll(csr, width);
  return {Matrix::wrapEll(device, {.struct_size = sizeof(wf_ell),
                                   .value_type = WF_F64,
                                   .index_type = WF_I32,
                                   .rows = csr.rows,
                                   .columns = csr.columns,
                                   .width = width,
                                   .column_indices = ell.columnIndices.span(),
                                   .values = ell.values.span()}),
          ell};
}

DeviceCsr readMatrix(const std::string &path) {
  io::CsrMatrix matrix =
      io::parseSparseMatrixMarket(io::readFile(path), io::ElementType::F64);
  if (matrix.entryCount() == 0)
    throw std::runtime_error("the matrix has no entries to time");
  if (std::max({matrix.rows(), matrix.columns(), matrix.entryCount()}) >
      INT32_MAX)
    throw std::runtime_error("the matrix is too large for 32-bit indices");

  std::vector<int32_t> offsets{0};
  std::vector<int32_t> columns;
  std::vector<double> values;
  for (int64_t row = 0; row < matrix.rows(); ++row) {
    for (auto [column, value] : matrix.row(row)) {
      columns.push_back(static_cast<int32_t>(column));
      values.push_back(value);
    }
    offsets.push_back(static_cast<int32_t>(values.size()));
  }
  return {matrix.rows(), matrix.columns(),
          DeviceArray<int32_t>::copyOf(offsets),
          DeviceArray<int32_t>::copyOf(columns),
          DeviceArray<double>::copyOf(values)};
}

Case makeProduct(Harness &harness, const std::string &entry, Layout layOut,
                 const DeviceCsr &csr) {
  LaidOut laidOut = layOut(harness.device(), csr);
  InputPool<double> x(csr.columns);
  DeviceArray<double> y(csr.rows);
  wf_value yValue = wf_vector(WF_F64, y.span(), csr.rows);
  auto arguments = [=](int64_t call) {
    return std::vector<wf_value>{
        laidOut.matrix, wf_vector(WF_F64, x.span(call), csr.columns),
        /*alpha=*/wf_f64(1), /*beta=*/wf_f64(0), yValue};
  };

  std::vector<Contestant> peers;
  for (const Call &call : cusparseCsrProducts(csr, x, y, harness.stream()))
    peers.push_back({"cusparse-csr", call});
  return {
      .ours = harness.bind("spmv", entry, arguments, {yValue}),
      .peers = peers,
      .leastBytes = double(csr.values.bytes() + csr.columnIndices.bytes() +
                           x.span(0).bytes + y.bytes()),
      .output = y.span(),
      .isRight =
          [=](int64_t call) { return isProduct(y.data(), csr, x.data(call)); },
  };
}

void runSpmvSuite(Harness &harness, const std::string &layoutName,
                  Layout layOut) {
  std::string entry = "spmv_" + layoutName + "_f64";
  auto run = [&](const std::string &name, auto makeMatrix, auto parameters) {
    harness.run("spmv-" + layoutName, name, [&] {
      return makeProduct(harness, entry, layOut, makeMatrix(parameters));
    });
  };
  run("5pt", stencilMatrix, Stencil{4096, 4096, 1, /*diagonals=*/false});
  run("27pt", stencilMatrix, Stencil{128, 128, 128, /*diagonals=*/true});
  run("fem", stencilMatrix,
      Stencil{64, 64, 64, /*diagonals=*/true, /*unknownsPerNode=*/3});
  run("scattered", scatteredMatrix, 1 << 21);
  run("27pt-small", stencilMatrix, Stencil{32, 32, 32, /*diagonals=*/true});
  for (const std::string &path : harness.options().matrixFiles)
    run(std::filesystem::path(path).stem(), readMatrix, path);
}

} // namespace

void runSpmvEllSuite(Harness &harness) {
  runSpmvSuite(harness, "ell", layOutAsEll);
}

} // namespace warpfold::bench
