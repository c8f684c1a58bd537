// Calls a solver of kernels/, and judges its answer by the true residual and by
// the textbook's methods on the host.

#ifndef WARPFOLD_TEST_EXECUTION_SOLUTION_H
#define WARPFOLD_TEST_EXECUTION_SOLUTION_H

#include "Layouts.h"
#include "Program.h"
#include "Systems.h"

namespace warpfold::test {

inline constexpr int64_t enoughIterations = 1000;

/// That one entry of its file, with `layout` in the type aliases.
const Program &solverProgram(const std::string &entry,
                             const std::string &layout = "packed");

struct Solution {
  explicit Solution(const Results &results)
      : x(toNumbers(results.at(0))),
        iterations(results.at(1).scalar<int64_t>()),
        residual(toNumbers(results.at(2)).at(0)) {}

  Numbers x;
  int64_t iterations;
  double residual;
};

double norm(const Numbers &x);

/// Far above what rounding parts the recurrence from the true residual by.
double rtolFor(wf_type type);

std::vector<Argument> argumentsFor(const System &system, const MatrixType &type,
                                   int64_t maxIterations = enoughIterations);

/// x must be finite, and the reported residual its true |b - A x| / |b|, as far
/// as sums in f64 and a result in `type` can tell.
void expectHonest(const Solution &solution, const System &system, wf_type type);
void expectSolved(const Solution &solution, const System &system, wf_type type);

/// How long "cg", "pcg" or "bicgstab" typically takes to reach `rtolFor(type)`.
int64_t iterationsOnHost(const std::string &method, const System &system,
                         wf_type type);

} // namespace warpfold::test

#endif // WARPFOLD_TEST_EXECUTION_SOLUTION_H
