// The suite `sum-types`: sums of 1 GiB of other elements than f32, against the
// limit. The narrower an element, the more arithmetic each byte costs.

#include "Suites.h"

#include "References.h"

namespace warpfold::bench {
namespace {

constexpr int64_t bytes = int64_t(1) << 30;

template <typename Element, typename Sum>
Case makeSum(Harness &harness, const std::string &module, wf_type elementType,
             wf_type sumType) {
  constexpr int64_t length = bytes / sizeof(Element);
  InputPool<Element> x(length);
  DeviceArray<Sum> sum(1);
  auto arguments = [=](int64_t call) {
    return std::vector{wf_vector(elementType, x.span(call), length)};
  };
  std::string entry = std::string("sum_") + wf_type_name(elementType);
  return {
      .ours = harness.bind(module, entry, arguments,
                           {wf_scalar(sumType, sum.span())}),
      .peers = {},
      .leastBytes = bytes,
      .output = sum.span(),
      .isRight =
          [=](int64_t call) { return isSum(sum.read(), x.data(call), length); },
  };
}

} // namespace

void runSumTypesSuite(Harness &harness) {
  harness.run("sum-types", "sum_f64/2^27", [&] {
    return makeSum<double, double>(harness, "reduce", WF_F64, WF_F64);
  });
  harness.run("sum-types", "sum_bf16/2^29", [&] {
    return makeSum<__nv_bfloat16, __nv_bfloat16>(harness, "types", WF_BF16,
                                                 WF_BF16);
  });
  harness.run("sum-types", "sum_i8/2^30", [&] {
    return makeSum<int8_t, int32_t>(harness, "types", WF_I8, WF_I32);
  });
}

} // namespace warpfold::bench
