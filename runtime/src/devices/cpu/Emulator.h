// Runs a GPU's kernel, one cluster of its blocks after the other.

#ifndef WARPFOLD_RUNTIME_DEVICES_CPU_EMULATOR_H
#define WARPFOLD_RUNTIME_DEVICES_CPU_EMULATOR_H

#include "devices/cpu/BlockRunner.h"

namespace warpfold::runtime::cpu {

class Emulator { // NOLINT(bugprone-random-generator-seed)
public:
  /// Fails if threads deadlock, one faults or the caller interrupts. With
  /// `checks`, clusters, blocks and threads run in shuffled order.
  void run(const wf_cpu_kernel &kernel, const Work::Dispatch &step, bool checks,
           Interruption &caller);

private:
  /// The numbers below `count`.
  std::vector<uint32_t> arrange(uint32_t count, bool shuffles);

  /// One for each block of a cluster.
  std::deque<BlockRunner> runners;
  /// Always seeded alike, so that a fault shows again.
  std::minstd_rand random;
};

} // namespace warpfold::runtime::cpu

#endif // WARPFOLD_RUNTIME_DEVICES_CPU_EMULATOR_H
