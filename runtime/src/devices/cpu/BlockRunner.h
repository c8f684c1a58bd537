// Runs a kernel's blocks in turn, with shuffles and barriers as meeting points
// of their threads.

#ifndef WARPFOLD_RUNTIME_DEVICES_CPU_BLOCKRUNNER_H
#define WARPFOLD_RUNTIME_DEVICES_CPU_BLOCKRUNNER_H

#include "devices/cpu/Fiber.h"
#include "plan/Work.h"
#include "warpfold/image.h"

#include <deque>

namespace warpfold::runtime::cpu {

/// A fiber runs one thread after another, and only a thread that has to wait
/// makes way for another fiber. So threads that meet nobody are plain calls.
class BlockRunner {
public:
  /// Fails if a block deadlocks.
  void run(const wf_cpu_kernel &launched, const Work::Dispatch &step);

private:
  static constexpr unsigned warpSize = 32;

  struct Thread : wf_cpu_thread {
    BlockRunner *runner;
  };

  /// Fibers that cannot go on, or not yet. Adding one never allocates, since
  /// nothing may throw on a fiber.
  template <size_t Capacity>
  struct FiberStack {
    void push(Fiber *fiber) { fibers[size++] = fiber; }
    Fiber *pop() { return fibers[--size]; }

    size_t size = 0;
    std::array<Fiber *, Capacity> fibers;
  };

  struct Warp {
    FiberStack<warpSize> waiting;
    /// A lane may bring its next value before the others have read this one,
    /// but can get no further, so two sets that alternate are enough.
    std::array<std::array<uint32_t, warpSize>, 2> values;
    unsigned round = 0;
  };

  struct alignas(16) SharedChunk {
    std::byte bytes[16];
  };

  [[noreturn]] void failWithDeadlock();

  // These run on the fibers.
  void runThreads();
  uint32_t shuffle(int64_t thread, uint32_t value, uint32_t sourceLane);
  void barrier();
  void release(auto &waiting);
  void yield();

  std::deque<Fiber> fibers;
  Fiber host;
  Fiber *running = &host;
  FiberStack<maxBlockSize> idle, ready, atBarrier;
  std::array<Warp, maxBlockSize / warpSize> warps;
  std::vector<SharedChunk> sharedMemory;

  const wf_cpu_kernel *kernel = nullptr;
  const uint64_t *parameters = nullptr;
  /// The next thread of the block to start.
  Thread next{};
  size_t unfinishedThreads = 0;
};

} // namespace warpfold::runtime::cpu

#endif // WARPFOLD_RUNTIME_DEVICES_CPU_BLOCKRUNNER_H
