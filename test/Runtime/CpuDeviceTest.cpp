// The CPU device: its memory, and how its threads meet.

#include "Support.h"

#include <atomic>
#include <cfenv>
#include <thread>

namespace warpfold::test {
namespace {

using Kernel = void (*)(const uint64_t *, wf_cpu_thread *);

/// An entry f(n: i64) -> i32 that runs `kernel(result, n)` on three blocks.
Entry entryFor(Kernel kernel, int blockSize, int clusterSize = 1) {
  std::string entry = R"({"name": "f", "setup": [], "scratch": 0,
    "arguments": [{"kind": "scalar", "name": "n", "type": "i64",
                   "by_value": true}],
    "results": [{"kind": "scalar", "type": "i32"}],
    "body": [{"op": "launch", "kernel": "k", "grid": 3, "shared": 128,
              "dependent": false, "parameters": [{"address": 1}, {"value": 0}],
              "block": )";
  return load(entry + std::to_string(blockSize) + R"(, "cluster": )" +
                  std::to_string(clusterSize) + "}]}",
              {{"k", kernel}})
      .entry("f");
}

uint32_t call(const Entry &entry, int64_t n = 0) {
  uint32_t result = 0;
  entry.call({wf_i64(n)}, {wf_scalar(WF_I32, spanOf(result))});
  return result;
}

/// Adds up 1 to the number of threads. In block 1, those from n on return
/// early.
void sum(const uint64_t *slots, wf_cpu_thread *thread) {
  if (thread->block_id == 1 && uint64_t(thread->thread_id) >= slots[1])
    return;
  uint32_t lane = thread->thread_id % 32;
  uint32_t value =
      thread->block_id * thread->block_size + thread->thread_id + 1;
  for (uint32_t step = 16; step > 0; step /= 2)
    value += thread->shuffle(thread, value, lane ^ step);

  auto *warpSums = static_cast<uint32_t *>(thread->shared_memory);
  warpSums[thread->thread_id / 32] = value;
  thread->barrier(thread);
  // Each warp reports its neighbour's sum, which only the barrier makes safe.
  uint32_t warps = (thread->block_id == 1 ? slots[1] : thread->block_size) / 32;
  if (lane == 0)
    std::atomic_ref(*pointer<uint32_t>(slots[0])) +=
        warpSums[(thread->thread_id / 32 + 1) % warps];
}

TEST(CpuDevice, ShufflesAndBarriersMeet) {
  for (uint32_t blockSize : {32, 96, 1024}) {
    uint32_t threads = 3 * blockSize;
    EXPECT_EQ(call(entryFor(sum, blockSize), blockSize),
              threads * (threads + 1) / 2);
  }
}

TEST(CpuDevice, BarriersDoNotWaitForThreadsThatReturned) {
  // 1 to 288, without the 161 to 192 of block 1's last warp.
  EXPECT_EQ(call(entryFor(sum, 96), 64), 41616u - 5648u);
}

TEST(CpuDevice, ReportsADeadlockAndRecovers) {
  Entry entry = entryFor(sum, 96);
  EXPECT_EQ(failure([&] { call(entry, 70); }, WF_ERROR_DEVICE),
            "f: kernel 'k' deadlocks in block 1: 6 threads wait at a shuffle "
            "and 64 at a barrier");
  EXPECT_EQ(call(entry, 96), 41616u);
}

/// Passes each block's number on twice, and makes a digit of what arrives. In
/// block 1, threads from n on return in between.
void rotate(const uint64_t *slots, wf_cpu_thread *thread) {
  uint32_t next = (thread->block_id + 1) % 3;
  uint32_t value = thread->exchange(thread, thread->block_id, next);
  if (thread->block_id == 1 && uint64_t(thread->thread_id) >= slots[1])
    return;
  value = thread->exchange(thread, value, next);
  *pointer<uint32_t>(slots[0]) |= value << (4 * thread->block_id);
}

TEST(CpuDevice, AllThreadsOfAClusterMeetInAnExchange) {
  Entry entry = entryFor(rotate, 64, 3);
  EXPECT_EQ(failure([&] { call(entry, 40); }, WF_ERROR_DEVICE),
            "f: an exchange is divergent: only 40 of 64 threads reach it, in "
            "block 1 of kernel 'k'");
  EXPECT_EQ(failure([&] { call(entry, 0); }, WF_ERROR_DEVICE),
            "f: an exchange is divergent: only 2 of 3 blocks reach it, in "
            "cluster 0 of kernel 'k'");
  EXPECT_EQ(call(entry, 64), 0x102U);
}

TEST(CpuDevice, KernelsGetTheDefaultFloatingPointMode) {
  auto addHalfAnUlp = [](const uint64_t *slots, wf_cpu_thread *) {
    volatile float large = 1 << 24;
    *pointer<uint32_t>(slots[0]) = uint32_t(large + 1);
  };
  std::fesetround(FE_UPWARD);
  uint32_t rounded = call(entryFor(addHalfAnUlp, 1));
  EXPECT_EQ(std::fegetround(), FE_UPWARD);
  std::fesetround(FE_TONEAREST);
  EXPECT_EQ(rounded, 1u << 24);
}

TEST(CpuDevice, TakesCallsFromSeveralThreads) {
  Entry entry = entryFor(sum, 96);
  std::vector<std::jthread> callers;
  for (int caller = 0; caller < 4; ++caller)
    callers.emplace_back([&] {
      for (int round = 0; round < 100; ++round)
        ASSERT_EQ(call(entry, 96), 41616u);
    });
}

TEST(CpuDevice, CopiesWithinItsBuffers) {
  Device device(WF_CPU);
  std::vector<int32_t> numbers{1, 2, 3};
  Buffer buffer(device, numbers);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(buffer.data()) % 256, 0u);
  EXPECT_EQ(buffer.download<int32_t>(), numbers);
  EXPECT_TRUE(Buffer(device, 0).download<int32_t>().empty());
  int32_t more[4] = {};
  EXPECT_EQ(failure([&] { buffer.upload(more, sizeof more); }),
            "the upload needs 16 bytes, but its buffer has 12");
}

TEST(CpuDevice, RunsOnlyItsOwnCode) {
  Device device(WF_CPU);
  EXPECT_EQ(failure([&] { Module::loadPtx(device, "// warpfold module"); },
                    WF_ERROR_UNSUPPORTED),
            "the CPU device cannot run PTX: load an image from `warpfold "
            "compile --emit object`");
  EXPECT_EQ(failure([&] { Module::loadFile(device, "missing.ptx"); },
                    WF_ERROR_NOT_FOUND),
            "missing.ptx: No such file or directory");
}

TEST(ModuleFile, HasABound) {
  EXPECT_EQ(failure([] { Module::loadFile(Device(WF_CPU), "/dev/zero"); },
                    WF_ERROR_INVALID_MODULE),
            "/dev/zero: a module may take at most 256 MiB");
}

} // namespace
} // namespace warpfold::test
