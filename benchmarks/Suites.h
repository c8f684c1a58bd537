// The suites, each of which runs its cases on a harness.

#ifndef WARPFOLD_BENCHMARKS_SUITES_H
#define WARPFOLD_BENCHMARKS_SUITES_H

#include "Harness.h"

#include <array>

namespace warpfold::bench {

void runSumSuite(Harness &harness);
void runSumTypesSuite(Harness &harness);
void runBlasSuite(Harness &harness);
void runFusedSuite(Harness &harness);
void runSegmentsSuite(Harness &harness);
void runSpmvEllSuite(Harness &harness);

struct Suite {
  std::string_view name;
  void (*run)(Harness &);
};

inline constexpr std::array suites{
    Suite{"sum", runSumSuite},           Suite{"sum-types", runSumTypesSuite},
    Suite{"blas", runBlasSuite},         Suite{"fused", runFusedSuite},
    Suite{"segments", runSegmentsSuite}, Suite{"spmv-ell", runSpmvEllSuite},
};

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_SUITES_H
