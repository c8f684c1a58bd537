// Spreads numbered tasks over the cores that the calling thread may use.

#ifndef WARPFOLD_RUNTIME_SUPPORT_PARALLEL_H
#define WARPFOLD_RUNTIME_SUPPORT_PARALLEL_H

#include <cstdint>
#include <functional>

namespace warpfold::runtime {

int64_t countWorkers();

/// Runs `task` for each number below `count`, and passes on an exception. Each
/// thread has its own copy of `task`, so what that holds by value is scratch.
void parallelFor(int64_t count, const std::function<void(int64_t)> &task);

} // namespace warpfold::runtime

#endif // WARPFOLD_RUNTIME_SUPPORT_PARALLEL_H
