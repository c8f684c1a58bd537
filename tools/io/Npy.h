// NumPy's .npy format.

#ifndef WARPFOLD_TOOLS_IO_NPY_H
#define WARPFOLD_TOOLS_IO_NPY_H

#include "io/Array.h"
#include "io/File.h"

#include <string>

namespace warpfold::io {

bool isNpy(const File &file);

/// The size that the header gives the file, which need not be complete.
double bytesOfNpy(const File &file);

/// Reads versions 1 to 3, in either byte order and either element order. An
/// unsigned dtype gives the integer type of its width, if the values fit that.
/// The two-byte void, which is how ml_dtypes saves a bfloat16, gives `bf16`.
Array parseNpy(const File &file);

/// Reads an array that is one string of ASCII.
std::string parseNpyString(const File &file);

/// An array's elements as numbers, whatever its dtype, in row-major order.
class NpyNumbers {
public:
  /// Refuses floats of 16 bits.
  explicit NpyNumbers(const File &file);

  ElementType type() const { return array.type; }
  const std::vector<int64_t> &shape() const { return array.shape; }
  int64_t size() const { return count; }
  /// Of a complex element, the real part.
  double operator[](int64_t index) const;
  std::complex<double> valueAt(int64_t index) const;

private:
  Array array;
  int64_t count;
  bool isUnsigned;
};

/// As an argument of `astype`: "'float32'".
std::string numpyNameOf(ElementType type);

/// What precedes `array.bytes` in the array's file.
std::string npyHeader(const Array &array);

} // namespace warpfold::io

#endif // WARPFOLD_TOOLS_IO_NPY_H
