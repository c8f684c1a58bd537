// The suite `segments`: sums of the segments of 2^26 floats, for several mixes
// of lengths, against CUB.

#include "Suites.h"

#include "Cub.h"
#include "References.h"

#include <random>

namespace warpfold::bench {
namespace {

constexpr int32_t length = 1 << 26;

/// A segment's length for a number that is uniform in (0, 1]. It is rounded
/// down, and must be at least 1.
using Distribution = std::function<double(double uniform)>;

Distribution upTo(int longest) {
  return [=](double uniform) { return 1 + (1 - uniform) * longest; };
}

/// The last segment is cut short where the elements end.
DeviceArray<int32_t> drawOffsets(const Distribution &distribution) {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): all runs have one input.
  std::mt19937 random;
  std::vector<int32_t> offsets{0};
  while (offsets.back() < length) {
    double uniform = (double(random()) + 1) * 0x1p-32;
    double end = offsets.back() + distribution(uniform);
    offsets.push_back(static_cast<int32_t>(std::min<double>(end, length)));
  }
  return DeviceArray<int32_t>::copyOf(offsets);
}

Case makeSegmentSums(Harness &harness, const Distribution &distribution) {
  InputPool<float> x(length);
  DeviceArray<int32_t> offsets = drawOffsets(distribution);
  DeviceArray<float> sums(offsets.size() - 1);
  auto arguments = [=](int64_t call) {
    return std::vector{wf_vector(WF_F32, x.span(call), length),
                       wf_vector(WF_I32, offsets.span(), offsets.size())};
  };
  CubSegmentSums cubSums(offsets, harness.stream());
  return {
      .ours = harness.bind("segments", "segment_sums", arguments,
                           {wf_vector(WF_F32, sums.span(), sums.size())}),
      .peers = {{"cub",
                 [=](int64_t call) { cubSums(x.data(call), sums.data()); }}},
      .leastBytes = double(x.span(0).bytes + offsets.bytes() + sums.bytes()),
      .output = sums.span(),
      .isRight =
          [=](int64_t call) {
            return areSegmentSums(sums.data(), x.data(call), offsets);
          },
  };
}

} // namespace

void runSegmentsSuite(Harness &harness) {
  auto run = [&](const std::string &name, const Distribution &distribution) {
    harness.run("segments", name,
                [&] { return makeSegmentSums(harness, distribution); });
  };
  run("uniform/1..16", upTo(16));
  run("uniform/1..256", upTo(256));
  run("uniform/1..8192", upTo(8192));
  run("power-law", [](double uniform) { return 4 / uniform; });
  run("8-equal", [](double) { return length / 8; });
}

} // namespace warpfold::bench
