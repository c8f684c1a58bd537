// Gives a fiber its stack, above a page that catches an overflow.

#include "devices/cpu/Fiber.h"

#include <cfenv>
#include <new>
#include <sys/mman.h>
#include <unistd.h>

namespace warpfold::runtime::cpu {

/// An unoptimized kernel has a slot for each of its values. Untouched pages
/// cost nothing.
static constexpr size_t stackBytes = 1 << 20;

static size_t guardBytes() { return sysconf(_SC_PAGESIZE); }
static size_t mappingBytes() { return guardBytes() + stackBytes; }

Fiber::Fiber(Main main, void *argument) : main(main), argument(argument) {
  mapping =
      mmap(nullptr, mappingBytes(), PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
  if (mapping == MAP_FAILED)
    throw std::bad_alloc();
  if (mprotect(mapping, guardBytes(), PROT_NONE) != 0) {
    munmap(mapping, mappingBytes());
    throw std::bad_alloc();
  }
  char *top = static_cast<char *>(mapping) + mappingBytes();
  resumePoint = boost::context::detail::make_fcontext(top, stackBytes, start);
  annotations.create(top - stackBytes, stackBytes);
}

Fiber::~Fiber() {
  if (!mapping)
    return;
  annotations.destroy();
  munmap(mapping, mappingBytes());
}

void Fiber::start(Transfer transfer) {
  Fiber &self = arrive(transfer);
  // A fiber keeps the mode that it was made under, and a caller built with
  // -ffast-math flushes subnormals.
  std::fesetenv(FE_DFL_ENV);
  self.main(self.argument);
}

} // namespace warpfold::runtime::cpu
