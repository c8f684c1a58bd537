// libFuzzer's entry point.

#include "Fuzzer.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  warpfold::fuzz::testInput({reinterpret_cast<const char *>(data), size});
  return 0;
}
