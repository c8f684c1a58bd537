// The method that all suites share: a suite describes its cases, and the
// harness checks, times and reports them.

#ifndef WARPFOLD_BENCHMARKS_HARNESS_H
#define WARPFOLD_BENCHMARKS_HARNESS_H

#include "Report.h"
#include "Timing.h"

#include "warpfold/warpfold.hpp"

namespace warpfold::bench {

struct Options {
  std::vector<std::string> suites;
  /// A case runs if its name contains one of these, or if there are none.
  std::vector<std::string> caseFilters;
  std::vector<std::string> matrixFiles;
  /// Each holds one build of the kernels.
  std::vector<std::string> kernelDirectories;
  std::string jsonFile;
};

struct Contestant {
  std::string name;
  Call call;
};

struct Case {
  /// One for each build of the kernels.
  std::vector<Contestant> ours;
  /// Those of one name are a peer's algorithms, of which the fastest counts.
  std::vector<Contestant> peers;
  /// What the job cannot avoid moving.
  double leastBytes;
  /// Where every contestant leaves its result.
  wf_span output;
  /// Whether the output is right for the input of `call`.
  std::function<bool(int64_t call)> isRight;
};

/// Whose time a case measures.
enum class Clock : uint8_t { Device, Host };

class Harness {
public:
  explicit Harness(Options options);

  const Options &options() const { return chosen; }
  const Device &device() const { return gpu; }
  cudaStream_t stream() const { return timer.stream(); }
  const Report &report() const { return measurements; }
  /// Whether any case could not run or gave a wrong result.
  bool failed() const { return anyFailed; }

  /// An entry of `module`.ptx, from each build.
  std::vector<Entry> load(const std::string &module,
                          const std::string &entry) const;

  /// Calls of the entries that `load` gave, with scratch allocated ahead.
  std::vector<Contestant>
  bind(const std::vector<Entry> &entries,
       const std::function<std::vector<wf_value>(int64_t call)> &arguments,
       const std::vector<wf_value> &results) const;

  /// Makes and measures a case, if the options choose it. A failure is printed
  /// and the run goes on.
  void run(const std::string &suite, const std::string &name,
           const std::function<Case()> &makeCase, Clock clock = Clock::Device);

private:
  bool isChosen(const std::string &name) const;
  double measure(const Case &job, const Call &call, Clock clock) const;
  void attempt(const std::string &what, const std::function<void()> &action);

  Options chosen;
  Device gpu;
  Timer timer;
  /// What CUB's sum of 2^28 floats reaches.
  double limitBytesPerMicrosecond;
  Report measurements;
  bool anyFailed = false;
};

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_HARNESS_H
