// No time is reported for a contestant whose result was not checked.

#include "Harness.h"

#include "Cub.h"

#include <fnmatch.h>

#include <algorithm>
#include <cstdio>
#include <utility>

namespace warpfold::bench {
namespace {

double measureLimit(const Timer &timer) {
  constexpr int length = 1 << 28;
  DeviceArray<float> x = randomArray<float>(length, /*seed=*/1);
  DeviceArray<float> result(1);
  CubSum sum(length, timer.stream());
  auto bytes = static_cast<double>(x.bytes());
  Call call = [&](int64_t) { sum(x.data(), result.data()); };
  return bytes / timer.timeDevice(call, timer.callsPerGraph(call, bytes));
}

/// Fills the output with huge numbers, so that a result that was not written
/// cannot pass. NaNs would fail a peer that multiplies them by `beta = 0`.
void spoil(wf_span output) {
  check(cudaMemset(output.data, 0x7f, output.bytes));
}

} // namespace

bool Options::choosesSuite(const std::string &name) const {
  return suites.empty() ||
         std::ranges::any_of(suites, [&](const std::string &pattern) {
           return fnmatch(pattern.c_str(), name.c_str(), /*flags=*/0) == 0;
         });
}

bool Options::choosesCase(const std::string &name) const {
  return caseFilters.empty() ||
         std::ranges::any_of(caseFilters, [&](const std::string &part) {
           return name.find(part) != std::string::npos;
         });
}

Harness::Harness(Options options)
    : chosen(std::move(options)), gpu(WF_GPU),
      limitBytesPerMicrosecond(measureLimit(callTimer)),
      measurements(gpu.name(), limitBytesPerMicrosecond) {}

const Module &Harness::load(const std::string &path) {
  if (!modules.contains(path))
    modules.emplace(path, Module::loadFile(gpu, path));
  return modules.at(path);
}

std::vector<Contestant>
Harness::bind(const std::string &module, const std::string &entryName,
              const std::function<std::vector<wf_value>(int64_t)> &arguments,
              const std::vector<wf_value> &results) {
  std::string file = "/" + module + ".ptx";
  std::vector<Contestant> contestants;
  for (const std::string &directory : chosen.kernelDirectories) {
    Entry entry = load(directory + file).entry(entryName);
    DeviceArray<char> scratch(entry.scratchBytes(arguments(0)));
    contestants.push_back({chosen.kernelDirectories.size() > 1 ? directory : "",
                           [=, stream = stream()](int64_t call) {
                             entry.call(arguments(call), results, stream,
                                        scratch.span());
                           }});
  }
  return contestants;
}

double Harness::measure(const Case &job, const Contestant &contestant,
                        Clock clock) const {
  const Call &call = contestant.call;
  const Check &isRight = contestant.isRight ? contestant.isRight : job.isRight;
  spoil(job.output);
  call(0);
  if (!isRight(0))
    throw std::runtime_error("wrong result");
  if (clock == Clock::Host)
    return callTimer.timeHost(call);

  // Calls that follow each other closely can race where a lone one cannot.
  int64_t calls =
      job.isLong ? 1 : callTimer.callsPerGraph(call, job.leastBytes);
  spoil(job.output);
  double microseconds = job.isLong ? callTimer.timeLongCall(call)
                                   : callTimer.timeDevice(call, calls);
  if (!isRight(calls - 1))
    throw std::runtime_error("wrong result in a graph");
  return microseconds;
}

std::vector<Harness::Timed>
Harness::measureFastest(const std::string &name, const Case &job,
                        const std::vector<Contestant> &contestants,
                        Clock clock) {
  std::vector<Timed> fastest;
  for (const Contestant &contestant : contestants) {
    std::string what = name + " by " +
                       (contestant.name.empty() ? "Warpfold" : contestant.name);
    attempt(
        contestant.suite.empty() ? what : contestant.suite + " " + what, [&] {
          Timed timed{&contestant,
                      measure(job, contestant, clock) / double(job.steps)};
          auto rival = std::ranges::find_if(fastest, [&](const Timed &other) {
            return other.contestant->name == contestant.name &&
                   other.contestant->suite == contestant.suite;
          });
          if (rival == fastest.end())
            fastest.push_back(timed);
          else if (timed.microseconds < rival->microseconds)
            *rival = timed;
        });
  }
  return fastest;
}

void Harness::run(const std::string &suite, const std::string &name,
                  const std::function<Case()> &makeCase, Clock clock) {
  if (!chosen.choosesCase(name))
    return;
  attempt(name, [&] {
    Case job = makeCase();
    if (job.ours.empty())
      return;
    PeerTimes peers;
    for (auto [peer, time] : measureFastest(name, job, job.peers, clock))
      peers[peer->name] = time;
    if (clock == Clock::Device)
      peers["limit"] =
          job.leastBytes / double(job.steps) / limitBytesPerMicrosecond;

    for (auto [build, time] : measureFastest(name, job, job.ours, clock))
      measurements.add({build->suite.empty() ? suite : build->suite, name,
                        build->name, time, peers, build->figures});
  });
}

void Harness::attempt(const std::string &what,
                      const std::function<void()> &action) {
  try {
    action();
  } catch (const std::exception &error) {
    std::fprintf(stderr, "warpfold-bench: %s: %s\n", what.c_str(),
                 error.what());
    anyFailed = true;
  }
}

} // namespace warpfold::bench
