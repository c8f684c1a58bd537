// Instantiates CUB's kernels, which only nvcc can.

#include "Cub.h"

#include <cub/device/device_reduce.cuh>
#include <cub/device/device_segmented_reduce.cuh>

namespace warpfold::bench {

CubSum::CubSum(int length, cudaStream_t stream)
    : length(length), stream(stream) {
  const float *x = nullptr;
  float *sum = nullptr;
  size_t bytes = 0;
  check(cub::DeviceReduce::Sum(nullptr, bytes, x, sum, length, stream));
  scratch = DeviceArray<char>(bytes);
}

void CubSum::operator()(const float *x, float *sum) const {
  size_t bytes = scratch.bytes();
  check(cub::DeviceReduce::Sum(scratch.data(), bytes, x, sum, length, stream));
}

#if CUB_VERSION >= 300100
/// Only the interface that takes an environment has the mode, and it asks a
/// `cuda::mr::resource` for scratch in each call. This one lends the same
/// memory every time, so that a graph holds nothing but kernels.
struct LentScratch {
  void *allocate_sync(size_t bytes, size_t) {
    if (bytes > memory.bytes)
      throw std::bad_alloc();
    return memory.data;
  }
  void *allocate(cuda::stream_ref, size_t bytes, size_t alignment = 1) {
    return allocate_sync(bytes, alignment);
  }
  void deallocate_sync(void *, size_t, size_t) {}
  void deallocate(cuda::stream_ref, void *, size_t, size_t = 1) {}

  bool operator==(const LentScratch &other) const {
    return memory.data == other.memory.data;
  }
  bool operator!=(const LentScratch &other) const { return !(*this == other); }

  wf_span memory;
};

VectorSum cubGpuToGpuSum(cudaStream_t stream) {
  // CUB needs a few words for each of some thousand blocks.
  DeviceArray<char> scratch(4 << 20);
  return [=](const float *x, int length, float *sum) {
    cuda::std::execution::prop resource{cuda::mr::get_memory_resource,
                                        LentScratch{scratch.span()}};
    cuda::std::execution::env environment{
        cuda::execution::require(cuda::execution::determinism::gpu_to_gpu),
        cuda::stream_ref(stream), resource};
    check(cub::DeviceReduce::Reduce(x, sum, length, cuda::std::plus<>(), 0.0f,
                                    environment));
  };
}
#else
VectorSum cubGpuToGpuSum(cudaStream_t) { return nullptr; }
#endif

CubSegmentSums::CubSegmentSums(const DeviceArray<int32_t> &offsets,
                               cudaStream_t stream)
    : offsets(offsets), stream(stream) {
  size_t bytes = 0;
  invoke(/*storage=*/nullptr, bytes, /*x=*/nullptr, /*sums=*/nullptr);
  scratch = DeviceArray<char>(bytes);
}

void CubSegmentSums::operator()(const float *x, float *sums) const {
  size_t bytes = scratch.bytes();
  invoke(scratch.data(), bytes, x, sums);
}

void CubSegmentSums::invoke(void *storage, size_t &bytes, const float *x,
                            float *sums) const {
  check(cub::DeviceSegmentedReduce::Sum(storage, bytes, x, sums,
                                        offsets.size() - 1, offsets.data(),
                                        offsets.data() + 1, stream));
}

} // namespace warpfold::bench
