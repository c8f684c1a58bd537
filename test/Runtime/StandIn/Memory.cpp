// The stand-in's device memory and pools.

#include "Calls.h"

#include <cstdlib>
#include <cstring>

namespace warpfold::test {

static void *pointerTo(Address address) {
  return reinterpret_cast<void *>(address);
}

static void allocate(Address *address, size_t bytes, const char *kind) {
  requireContext();
  require(bytes > 0, "got no size");
  void *data;
  if (posix_memalign(&data, 256, bytes) != 0)
    throw Refusal{Result::OutOfMemory};
  handOut(address, kind, std::shared_ptr<void>(data, std::free));
}

extern "C" {

Result cuMemAlloc_v2(Address *address, size_t bytes) {
  return serve([&] { allocate(address, bytes, "memory"); });
}

Result cuMemFree_v2(Address address) {
  return serveRelease([&] {
    requireContext();
    takeBack(pointerTo(address), "memory");
  });
}

Result cuMemcpyHtoD_v2(Address to, const void *from, size_t bytes) {
  return serve([&] {
    requireContext();
    memcpy(pointerTo(to), from, bytes);
  });
}

Result cuMemcpyDtoH_v2(void *to, Address from, size_t bytes) {
  return serve([&] {
    requireContext();
    memcpy(to, pointerTo(from), bytes);
  });
}

Result cuMemPoolCreate(PoolHandle *pool, const PoolProperties *) {
  return serve([&] {
    require(state.machine.hasMemoryPools, "is not supported");
    handOut(pool, "pool", std::make_shared<char>());
  });
}

Result cuMemPoolDestroy(PoolHandle pool) {
  return serveRelease([&] { takeBack(pool, "pool"); });
}

Result cuMemPoolSetAttribute(PoolHandle pool, PoolAttribute, void *) {
  return serve([&] { lookUp(pool, "pool"); });
}

Result cuMemAllocFromPoolAsync(Address *address, size_t bytes, PoolHandle pool,
                               Stream) {
  return serve([&] {
    requireRelaxedMode();
    lookUp(pool, "pool");
    allocate(address, bytes, "pooled memory");
  });
}

Result cuMemFreeAsync(Address address, Stream) {
  return serveRelease([&] {
    requireRelaxedMode();
    takeBack(pointerTo(address), "pooled memory");
  });
}

} // extern "C"

} // namespace warpfold::test
