// Places a call's scratch, which may be found only after the plan is evaluated.

#include "plan/Work.h"

namespace warpfold::runtime {

static void place(Work::Steps &steps, uint64_t address) {
  for (Work::Step &step : steps) {
    if (auto *loop = std::get_if<Work::Loop>(&step)) {
      loop->flags += address;
      place(loop->round, address);
      continue;
    }
    auto &[launch, gridSize, clusterSize, slots] =
        std::get<Work::Dispatch>(step);
    for (size_t index = 0; index < slots.size(); ++index)
      if (launch->parameters[index].kind == Parameter::Kind::Scratch)
        slots[index] += address;
  }
}

void Work::placeScratch(uint64_t address) {
  place(steps, address);
  missingScratchBytes = 0;
}

} // namespace warpfold::runtime
