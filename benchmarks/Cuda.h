// The CUDA runtime with exceptions and owners.

#ifndef WARPFOLD_BENCHMARKS_CUDA_H
#define WARPFOLD_BENCHMARKS_CUDA_H

#include "warpfold/warpfold.h"

#include <cuda_runtime_api.h>

#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace warpfold::bench {

inline void check(cudaError_t status) {
  if (status != cudaSuccess)
    throw std::runtime_error(std::string("CUDA: ") +
                             cudaGetErrorString(status));
}

/// Owns a handle of a CUDA library, such as a `cudaStream_t`.
template <typename Handle>
using Owned = std::shared_ptr<std::remove_pointer_t<Handle>>;

/// Owns the handle that `create(&handle, arguments...)` makes.
template <typename Handle, typename Create, typename Destroy,
          typename... Arguments>
Owned<Handle> own(Create create, Destroy destroy, Arguments... arguments) {
  Handle handle = nullptr;
  check(create(&handle, arguments...));
  return {handle, std::move(destroy)};
}

/// Device memory. Copies share it.
template <typename T>
class DeviceArray {
public:
  explicit DeviceArray(int64_t size = 0) : count(size) {
    void *allocated = nullptr;
    check(cudaMalloc(&allocated, bytes()));
    memory.reset(static_cast<T *>(allocated), cudaFree);
  }

  static DeviceArray copyOf(const std::vector<T> &contents) {
    DeviceArray array(contents.size());
    check(cudaMemcpy(array.data(), contents.data(), array.bytes(),
                     cudaMemcpyHostToDevice));
    return array;
  }

  static DeviceArray zeros(int64_t size) {
    DeviceArray array(size);
    check(cudaMemset(array.data(), 0, array.bytes()));
    return array;
  }

  /// Waits for the device, and fetches one element.
  T read(int64_t index = 0) const {
    T element{};
    check(cudaMemcpy(&element, data() + index, sizeof(T),
                     cudaMemcpyDeviceToHost));
    return element;
  }

  /// Waits for the device, and fetches every element.
  std::vector<T> readAll() const {
    std::vector<T> elements(count);
    check(cudaMemcpy(elements.data(), data(), bytes(), cudaMemcpyDeviceToHost));
    return elements;
  }

  T *data() const { return memory.get(); }
  int64_t size() const { return count; }
  size_t bytes() const { return count * sizeof(T); }
  wf_span span() const { return {data(), bytes()}; }

private:
  int64_t count;
  std::shared_ptr<T> memory;
};

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_CUDA_H
