// Checks that a call stays inside its buffers, and writes nothing that it also
// reads or writes under another name.

#ifndef WARPFOLD_RUNTIME_PLAN_MEMORYCHECK_H
#define WARPFOLD_RUNTIME_PLAN_MEMORYCHECK_H

#include "plan/Plan.h"

#include <memory_resource>

namespace warpfold::runtime {

/// `values` has one for each operand, of its type.
void checkMemory(const Function &function, bool isOnGpu,
                 std::span<const wf_value *const> values, Region scratch,
                 std::pmr::memory_resource &arena);

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_PLAN_MEMORYCHECK_H
