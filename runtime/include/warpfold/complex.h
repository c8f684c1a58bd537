/* Complex numbers in the language's own types: `_Complex` in C, and
 * std::complex in C++. Both lie in memory as Warpfold's do. */

#ifndef WARPFOLD_COMPLEX_H
#define WARPFOLD_COMPLEX_H

#include "warpfold/warpfold.h"

#ifdef __cplusplus
extern "C++" {
#include <complex>
}
typedef std::complex<float> wf_complex_float;
typedef std::complex<double> wf_complex_double;
#else
typedef float _Complex wf_complex_float;
typedef double _Complex wf_complex_double;
#endif

static inline wf_value wf_complex_f32(wf_complex_float number) {
  uint32_t parts[2];
  memcpy(parts, &number, sizeof parts);
  wf_value value = wf_immediate(WF_COMPLEX_F32, parts[0]);
  value.imaginary_bits = parts[1];
  return value;
}

static inline wf_value wf_complex_f64(wf_complex_double number) {
  uint64_t parts[2];
  memcpy(parts, &number, sizeof parts);
  wf_value value = wf_immediate(WF_COMPLEX_F64, parts[0]);
  value.imaginary_bits = parts[1];
  return value;
}

#endif /* WARPFOLD_COMPLEX_H */
