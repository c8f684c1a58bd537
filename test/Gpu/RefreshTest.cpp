// A packed matrix takes new values inside a graph.

#include "Cuda.h"
#include "GpuTest.h"
#include "HostCsr.h"
#include "stress.h"

namespace warpfold::test {
namespace {

using Refresh = GpuTest;

TEST_F(Refresh, IsCapturedWithTheProductAfterIt) {
  HostCsr<> host = stencil(20, 20, 20, true);
  int64_t rows = host.rowCount();
  Matrix matrix =
      Matrix::pack(gpu(), host.describe(), {0, false, true, nullptr});
  Entry spmv = Module::loadImage(gpu(), stress_image).entry("spmv_packed");
  std::vector<double> newValues(host.columns.size()), hostX(rows);
  for (int64_t column = 0; column < rows; ++column)
    hostX[column] = column % 11;
  Buffer values(gpu(), newValues), x(gpu(), hostX), y(gpu(), x.bytes());

  PrimaryContext context;
  Stream stream;
  Graph graph(stream, CaptureScope::AllThreads, [&] {
    matrix.refresh(values, stream.handle);
    spmv.call({matrix, wf_vector(WF_F64, x, rows)},
              {wf_vector(WF_F64, y, rows)}, stream.handle);
  });

  for (int replay = 0; replay < 20; ++replay) {
    std::vector<double> expected(rows);
    for (int64_t row = 0; row < rows; ++row)
      for (int at = host.offsets[row]; at < host.offsets[row + 1]; ++at) {
        newValues[at] = replay + at % 13;
        expected[row] += newValues[at] * hostX[host.columns[at]];
      }
    values.upload(newValues.data(), values.bytes());
    graph.replay(stream);
    gpu().synchronize();
    ASSERT_EQ(y.download<double>(), expected) << "replay " << replay;
  }
}

} // namespace
} // namespace warpfold::test
