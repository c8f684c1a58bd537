// Takes the place of tools/io/HostMemory.cpp. A valid file of one line can
// describe gigabytes of zeros, and filling them would teach a fuzzer nothing.

#include "io/HostMemory.h"

namespace warpfold::io {

bool fitsInMemory(double bytes) { return bytes <= 1 << 14; }

} // namespace warpfold::io
