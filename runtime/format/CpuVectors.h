// The instruction sets that a kernel for the CPU may be compiled for.

#ifndef WARPFOLD_FORMAT_CPUVECTORS_H
#define WARPFOLD_FORMAT_CPUVECTORS_H

#include <array>
#include <cstdint>
#include <string_view>

namespace warpfold::format {

/// Each includes those before it. `Baseline` is what all processors of the
/// architecture have.
enum class CpuVectors : uint8_t { Baseline, Avx2, Avx512 };

/// Indexed by CpuVectors: what its code may use, as LLVM spells it.
inline constexpr std::array<std::string_view, 3> cpuFeatures{
    "", "+avx2,+fma,+bmi,+bmi2,+popcnt",
    "+avx2,+fma,+bmi,+bmi2,+popcnt,+avx512f,+avx512vl,+avx512bw,+avx512dq"};

/// The widest that this processor runs.
inline CpuVectors detectCpuVectors() {
#ifdef __x86_64__
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("popcnt"))
    return __builtin_cpu_supports("avx512f") &&
                   __builtin_cpu_supports("avx512vl") &&
                   __builtin_cpu_supports("avx512bw") &&
                   __builtin_cpu_supports("avx512dq")
               ? CpuVectors::Avx512
               : CpuVectors::Avx2;
#endif
  return CpuVectors::Baseline;
}

} // namespace warpfold::format

#endif // WARPFOLD_FORMAT_CPUVECTORS_H
