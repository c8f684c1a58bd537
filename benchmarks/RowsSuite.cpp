// The suite `rows`: programs over 2^26 floats that use a row's folds on its
// members, against a copy. fused_torch.py adds PyTorch's times.

#include "Suites.h"

#include "References.h"

namespace warpfold::bench {
namespace {

/// A matrix in and a matrix out, of as many whole rows as 2^26 floats hold.
struct Rows {
  explicit Rows(int64_t width) : width(width) {}

  wf_value matrix(wf_span memory) const {
    return wf_pitched(WF_F32, memory, count, width, /*pitch=*/width);
  }

  int64_t width, count = (1 << 26) / width;
  InputPool<float> x{count * width};
  DeviceArray<float> y{count * width};
};

Contestant makeCopy(const Rows &rows, cudaStream_t stream) {
  return {copyName,
          [=](int64_t call) {
            check(cudaMemcpyAsync(rows.y.data(), rows.x.data(call),
                                  rows.y.bytes(), cudaMemcpyDeviceToDevice,
                                  stream));
          },
          [=](int64_t call) {
            return isCopy(rows.y.data(), rows.x.data(call), rows.y.size());
          }};
}

/// The entry takes `vectors` after the matrix.
Case makeCase(Harness &harness, const std::string &entry, const Rows &rows,
              const std::vector<DeviceArray<float>> &vectors, Check isRight) {
  auto arguments = [=](int64_t call) {
    std::vector values{rows.matrix(rows.x.span(call))};
    for (const DeviceArray<float> &vector : vectors)
      values.push_back(wf_vector(WF_F32, vector.span(), vector.size()));
    return values;
  };
  return {
      .ours =
          harness.bind("rows", entry, arguments, {rows.matrix(rows.y.span())}),
      .peers = {makeCopy(rows, harness.stream())},
      .leastBytes = 2 * double(rows.y.bytes()),
      .output = rows.y.span(),
      .isRight = std::move(isRight),
  };
}

Case makeSoftmax(Harness &harness, const Rows &rows) {
  return makeCase(harness, "softmax", rows, {}, [=](int64_t call) {
    return isSoftmax(rows.y.data(), rows.x.data(call), rows.count, rows.width);
  });
}

Case makeLayerNorm(Harness &harness, const Rows &rows) {
  constexpr double epsilon = 1e-5;
  DeviceArray<float> weight = randomArray<float>(rows.width, /*seed=*/2),
                     bias = randomArray<float>(rows.width, /*seed=*/3);
  return makeCase(
      harness, "layer_norm", rows, {weight, bias}, [=](int64_t call) {
        return isLayerNorm(rows.y.data(), rows.x.data(call), weight.data(),
                           bias.data(), epsilon, rows.count, rows.width);
      });
}

} // namespace

void runRowsSuite(Harness &harness) {
  auto run = [&](const std::string &name, auto make) {
    for (int64_t width :
         {128, 512, 1000, 4096, 8192, 16384, 32768, 50257, 65536, 131072})
      harness.run("rows", name + "/" + std::to_string(width),
                  [&] { return make(harness, Rows(width)); });
  };
  run("softmax", makeSoftmax);
  run("layer_norm", makeLayerNorm);
}

} // namespace warpfold::bench
