// `Y = A X` for several row-major vectors in f64, against cuSPARSE: `spmm` with
// a packed matrix, and `spmm-csr` with the peer's own arrays.

#include "Suites.h"

#include "Cusparse.h"
#include "Matrices.h"
#include "References.h"
#include "SpmvLayouts.h"

#include <array>

namespace warpfold::bench {
namespace {

wf_value describeVectors(wf_span data, int64_t rows, int64_t width) {
  std::array extents{rows, width};
  return wf_tensor(WF_F64, data, extents.size(), extents.data());
}

Case makeCase(Harness &harness, const DeviceCsr<double> &csr, int64_t width) {
  InputPool<double> x(csr.columns * width);
  DeviceArray<double> y(csr.rows * width);
  Case job{.ours = {},
           .peers = cusparseProducts(csr, x, y, width, harness.stream()),
           .leastBytes = double(csr.values.bytes() + csr.columnIndices.bytes() +
                                x.span(0).bytes + y.bytes()),
           .output = y.span(),
           .isRight = [=](int64_t call) {
             return isProduct(y.data(), csr, x.data(call), width);
           }};

  auto enter = [&](const std::string &suite, const std::string &entry,
                   const LaidOut &laidOut) {
    auto arguments = [=](int64_t call) {
      return std::vector<wf_value>{
          laidOut.matrix, describeVectors(x.span(call), csr.columns, width)};
    };
    for (Contestant &build :
         harness.bind("spmm", entry, arguments,
                      {describeVectors(y.span(), csr.rows, width)})) {
      build.suite = suite;
      job.ours.push_back(build);
    }
  };
  if (harness.options().choosesSuite("spmm"))
    enter("spmm", "spmm_packed", pack(harness.device(), csr));
  if (harness.options().choosesSuite("spmm-csr"))
    enter("spmm-csr", "spmm_csr", wrapCsr(harness.device(), csr));
  return job;
}

} // namespace

void runSpmmSuites(Harness &harness) {
  auto run = [&](const std::string &name, auto makeMatrix, auto parameters) {
    for (int64_t width : {4, 8, 32})
      harness.run("spmm", name + "/" + std::to_string(width), [&] {
        return makeCase(harness, makeMatrix(parameters), width);
      });
  };
  run("27pt", stencilMatrix, Stencil{128, 128, 128, /*diagonals=*/true});
  run("fem", stencilMatrix,
      Stencil{64, 64, 64, /*diagonals=*/true, /*unknownsPerNode=*/3});
  run("scattered", scatteredMatrix, 1 << 21);
}

} // namespace warpfold::bench
