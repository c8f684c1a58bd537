// Makes dense inputs on the device.

#include "Inputs.h"

#include "Complex.h"
#include "Parallel.cuh"

#include <cuda_bf16.h>

namespace warpfold::bench {

template <typename T>
__device__ static void draw(T &element, uint64_t seed, int64_t index) {
  uint64_t bits = randomBits(seed, index);
  element = std::is_integral_v<T> ? T(bits) : T(bits * 0x1p-64);
}

template <typename T>
__device__ static void draw(Complex<T> &element, uint64_t seed, int64_t index) {
  draw(element.re, seed, 2 * index);
  draw(element.im, seed, 2 * index + 1);
}

template <typename T>
DeviceArray<T> randomArray(int64_t size, uint64_t seed) {
  DeviceArray<T> array(size);
  T *elements = array.data();
  forEachIndex(size, [=] __device__(int64_t index) {
    draw(elements[index], seed, index);
  });
  return array;
}

template DeviceArray<int8_t> randomArray(int64_t, uint64_t);
template DeviceArray<__nv_bfloat16> randomArray(int64_t, uint64_t);
template DeviceArray<float> randomArray(int64_t, uint64_t);
template DeviceArray<double> randomArray(int64_t, uint64_t);
template DeviceArray<Complex<float>> randomArray(int64_t, uint64_t);
template DeviceArray<Complex<double>> randomArray(int64_t, uint64_t);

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
