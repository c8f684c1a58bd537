// Numbered calls, no two of which have the same results or partial results. All
// values are integers, so the results are exact.

#ifndef WARPFOLD_TEST_GPU_WORKLOAD_H
#define WARPFOLD_TEST_GPU_WORKLOAD_H

#include "warpfold/warpfold.hpp"

namespace warpfold::test {

class Workload {
public:
  /// So many calls in a row take each entry with own and with pooled scratch.
  static constexpr int period = 8;
  /// The doubles that a call may write.
  static constexpr int slotLength = 64;

  Workload(const Device &device, int callCount);

  /// `count` slots that hold no call's result.
  Buffer blankSlots(int count) const;
  static wf_span slot(const Buffer &slots, int index);
  /// Enough for any call.
  Buffer makeScratch() const;

  void call(int number, wf_span result, void *stream, wf_span scratch) const;
  /// Slot `index` must hold the result of call `numberAt(index)`.
  void check(const Buffer &slots, int (*numberAt)(int index)) const;

private:
  /// Row 0 is long enough to be shared among blocks.
  struct HostMatrix {
    HostMatrix();

    std::vector<int32_t> offsets{0}, columns;
    std::vector<double> values;
    // A x for x = 0, 1, 2 ..., and for x = 1, 1, 1 ...
    std::vector<double> timesCounting, timesOnes;
  };

  std::pair<const Entry &, std::vector<wf_value>> describe(int number) const;
  std::vector<double> expected(int number) const;
  wf_csr describeCsr(wf_span offsets, wf_span columns, wf_span values) const;

  Device device;
  Module module;
  Entry sum = module.entry("sum"), spmvCsr = module.entry("spmv_csr"),
        spmvPacked = module.entry("spmv_packed"), grow = module.entry("grow");
  /// 0, 1, 2 ..., of which call n reads from element n on.
  Buffer counting;
  HostMatrix host;
  Buffer offsets{device, host.offsets}, columns{device, host.columns},
      values{device, host.values};
  Matrix csr, packed;
};

} // namespace warpfold::test

#endif // WARPFOLD_TEST_GPU_WORKLOAD_H
