// Complex elements, as device code and cuSPARSE both take them.

#ifndef WARPFOLD_BENCHMARKS_COMPLEX_H
#define WARPFOLD_BENCHMARKS_COMPLEX_H

namespace warpfold::bench {

template <typename T>
struct alignas(2 * sizeof(T)) Complex {
  T re, im = 0;
};

template <typename T>
inline constexpr bool isComplex = false;
template <typename T>
inline constexpr bool isComplex<Complex<T>> = true;

} // namespace warpfold::bench

#endif // WARPFOLD_BENCHMARKS_COMPLEX_H
