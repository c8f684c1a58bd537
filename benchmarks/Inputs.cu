// Makes dense inputs on the device.

#include "Inputs.h"

#include "Parallel.cuh"

#include <cuda_bf16.h>

namespace warpfold::bench {

template <typename T>
DeviceArray<T> randomArray(int64_t size, uint64_t seed) {
  DeviceArray<T> array(size);
  T *elements = array.data();
  forEachIndex(size, [=] __device__(int64_t index) {
    uint64_t bits = randomBits(seed, index);
    elements[index] = std::is_integral_v<T> ? T(bits) : T(bits * 0x1p-64);
  });
  return array;
}

template DeviceArray<int8_t> randomArray(int64_t, uint64_t);
template DeviceArray<__nv_bfloat16> randomArray(int64_t, uint64_t);
template DeviceArray<float> randomArray(int64_t, uint64_t);
template DeviceArray<double> randomArray(int64_t, uint64_t);

void CacheEvictor::operator()(cudaStream_t stream) const {
  constexpr int64_t sectorBytes = 32;
  char *bytes = ballast.data();
  forEachIndex(
      ballast.size() / sectorBytes,
      [=] __device__(int64_t sector) {
        // The store keeps the load alive, and happens at most once.
        if (bytes[sector * sectorBytes] != 0)
          bytes[sector * sectorBytes] = 0;
      },
      stream);
}

} // namespace warpfold::bench
