// Alone in its file, so that the fuzzers can link a smaller host in its place.

#include "io/HostMemory.h"

#include <unistd.h>

namespace warpfold::io {

bool fitsInMemory(double bytes) {
  return bytes <=
         static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

} // namespace warpfold::io
