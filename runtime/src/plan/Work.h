// What a call comes to once its plan is evaluated: launches that a device can
// start with no further decision.

#ifndef WARPFOLD_RUNTIME_PLAN_WORK_H
#define WARPFOLD_RUNTIME_PLAN_WORK_H

#include "plan/Plan.h"

#include <memory_resource>

namespace warpfold::runtime {

struct Work {
  struct Step {
    const Launch *launch;
    unsigned gridSize;
    /// One for each parameter of the launch.
    std::span<uint64_t> slots;
  };

  /// Turns the slots that hold offsets into the scratch into addresses.
  void placeScratch(uint64_t address) {
    for (const Step &step : steps)
      for (size_t index = 0; index < step.slots.size(); ++index)
        if (step.launch->parameters[index].kind == Parameter::Kind::Scratch)
          step.slots[index] += address;
    missingScratchBytes = 0;
  }

  std::pmr::vector<Step> steps;
  /// If not 0, the device must find that much scratch and place it.
  size_t missingScratchBytes = 0;
};

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_PLAN_WORK_H
