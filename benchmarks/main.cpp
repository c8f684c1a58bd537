// warpfold-bench: times Warpfold's kernels beside the vendor's libraries.

#include "Suites.h"

#include <algorithm>
#include <cstdio>
#include <filesystem>

using namespace warpfold::bench;

static void printUsage() {
  std::printf(R"(usage: warpfold-bench [OPTION]...

  --suite NAME       run this suite; by default, all
  --case SUBSTRING   run only the cases whose names contain this
  --matrix FILE.mtx  add a case to the SpMV suites
  --kernels DIR      take the .ptx modules from here; several are compared
  --json FILE        also write the rows to this file

All but --json may be repeated. The suites are:)");
  for (const Suite &suite : suites)
    std::printf(" %s", std::string(suite.name).c_str());
  std::printf("\n");
}

[[noreturn]] static void failUsage(const std::string &cause) {
  throw std::runtime_error(cause + "; see --help");
}

static Options parseOptions(const std::vector<std::string> &words) {
  Options options;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const std::string &option = *word;
    auto value = [&] {
      if (++word == words.end())
        failUsage(option + " needs a value");
      return *word;
    };
    if (option == "--suite")
      options.suites.push_back(value());
    else if (option == "--case")
      options.caseFilters.push_back(value());
    else if (option == "--matrix")
      options.matrixFiles.push_back(value());
    else if (option == "--kernels")
      options.kernelDirectories.push_back(value());
    else if (option == "--json")
      options.jsonFile = value();
    else
      failUsage("unknown option " + option);
  }

  for (const std::string &name : options.suites)
    if (std::ranges::count(suites, name, &Suite::name) == 0)
      failUsage("unknown suite " + name);
  if (options.kernelDirectories.empty())
    options.kernelDirectories.push_back(
        std::filesystem::canonical("/proc/self/exe")
            .parent_path()
            .parent_path() /
        "share/warpfold/benchmarks");
  return options;
}

static bool runSuites(const Options &options) {
  Harness harness(options);
  for (const Suite &suite : suites)
    if (options.suites.empty() ||
        std::ranges::count(options.suites, suite.name) > 0)
      suite.run(harness);
  harness.report().printMeans();
  if (!options.jsonFile.empty())
    harness.report().writeJson(options.jsonFile);
  return !harness.failed();
}

int main(int argc, char **argv) {
  try {
    std::vector<std::string> words(argv + 1, argv + argc);
    if (std::ranges::count(words, "--help") > 0) {
      printUsage();
      return 0;
    }
    return runSuites(parseOptions(words)) ? 0 : 1;
  } catch (const std::exception &error) {
    std::fprintf(stderr, "warpfold-bench: %s\n", error.what());
    return 1;
  }
}
