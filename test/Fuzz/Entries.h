// What the fuzzers of the matrix formats ask of a matrix.

#ifndef WARPFOLD_TEST_FUZZ_ENTRIES_H
#define WARPFOLD_TEST_FUZZ_ENTRIES_H

#include "Fuzzer.h"

#include "io/CsrMatrix.h"
#include "io/ElementType.h"

namespace warpfold::fuzz {

/// The length picks the type, so that an input is just a file.
inline io::ElementType typeFor(std::string_view input) {
  return io::ElementType(WF_I1 + input.size() % format::elementTypes.size());
}

inline void checkEntries(const io::CsrMatrix &matrix, io::ElementType type) {
  for (int64_t row = 0; row < matrix.rows(); ++row) {
    int64_t previous = -1;
    for (const io::CsrMatrix::Entry &entry : matrix.row(row)) {
      int64_t column = entry.column;
      std::complex<double> value = matrix.valueOf(entry);
      require(column > previous && column < matrix.columns(),
              "columns increase, and are in range");
      require(io::canHold(partOf(type), value.real()) &&
                  io::canHold(partOf(type), value.imag()),
              "a value fits its type");
      previous = column;
    }
  }
}

} // namespace warpfold::fuzz

#endif // WARPFOLD_TEST_FUZZ_ENTRIES_H
