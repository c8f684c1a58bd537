// Schedules the threads of a block. Fibers hand over to one another directly,
// and back to the host only when none can go on.

#include "devices/cpu/BlockRunner.h"

#include <utility>

namespace warpfold::runtime::cpu {

void BlockRunner::run(const wf_cpu_kernel &launched,
                      const Work::Dispatch &step) {
  unsigned blockSize = step.launch->blockSize;
  while (fibers.size() < blockSize)
    idle.push(&fibers.emplace_back(
        [](void *self) { static_cast<BlockRunner *>(self)->runThreads(); },
        this));
  sharedMemory.resize((step.launch->sharedBytes + sizeof(SharedChunk) - 1) /
                      sizeof(SharedChunk));

  kernel = &launched;
  parameters = step.slots.data();
  next.runner = this;
  next.block_size = blockSize;
  next.grid_size = step.gridSize;
  next.shared_memory = sharedMemory.data();
  next.shuffle = [](wf_cpu_thread *self, uint32_t value, uint32_t sourceLane) {
    return static_cast<Thread *>(self)->runner->shuffle(self->thread_id, value,
                                                        sourceLane);
  };
  next.barrier = [](wf_cpu_thread *self) {
    static_cast<Thread *>(self)->runner->barrier();
  };

  for (next.block_id = 0; next.block_id < next.grid_size; ++next.block_id) {
    next.thread_id = 0;
    unfinishedThreads = blockSize;
    yield();
    if (unfinishedThreads > 0)
      failWithDeadlock();
  }
}

/// Drops the stuck fibers, so that the next launch starts afresh.
void BlockRunner::failWithDeadlock() {
  size_t barrierCount = std::exchange(atBarrier.size, 0);
  for (Warp &warp : warps)
    warp.waiting.size = 0;
  idle.size = 0;
  fibers.clear();
  fail(WF_ERROR_DEVICE, "kernel '", kernel->symbol, "' deadlocks in block ",
       next.block_id, ": ", unfinishedThreads - barrierCount,
       " threads wait at a shuffle and ", barrierCount, " at a barrier");
}

void BlockRunner::runThreads() {
  while (true) {
    while (next.thread_id < next.block_size) {
      Thread thread = next;
      ++next.thread_id;
      kernel->run(parameters, &thread);
      // As on a GPU, a barrier does not wait for a thread that has returned.
      if (--unfinishedThreads == atBarrier.size)
        release(atBarrier);
    }
    idle.push(running);
    yield();
  }
}

uint32_t BlockRunner::shuffle(int64_t thread, uint32_t value,
                              uint32_t sourceLane) {
  Warp &warp = warps[thread / warpSize];
  auto &values = warp.values[warp.round % 2];
  values[thread % warpSize] = value;
  if (warp.waiting.size + 1 == warpSize) {
    ++warp.round;
    release(warp.waiting);
  } else {
    warp.waiting.push(running);
    yield();
  }
  return values[sourceLane % warpSize];
}

void BlockRunner::barrier() {
  if (atBarrier.size + 1 == unfinishedThreads)
    return release(atBarrier);
  atBarrier.push(running);
  yield();
}

void BlockRunner::release(auto &waiting) {
  while (waiting.size > 0)
    ready.push(waiting.pop());
}

/// Resuming comes before starting, which keeps few stacks in the cache.
void BlockRunner::yield() {
  Fiber *successor = &host;
  if (ready.size > 0)
    successor = ready.pop();
  else if (next.thread_id < next.block_size)
    successor = idle.pop();
  std::exchange(running, successor)->switchTo(*successor);
}

} // namespace warpfold::runtime::cpu
