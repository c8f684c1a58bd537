// The stand-in's device memory and pools.

#include "Calls.h"

#include <cstdlib>
#include <cstring>
#include <optional>

namespace warpfold::test {

static void *pointerTo(Address address) {
  return reinterpret_cast<void *>(address);
}

static void allocate(Address *address, size_t bytes, const char *kind) {
  requireContext();
  requireRelaxedMode();
  require(bytes > 0, "got no size");
  void *data;
  if (posix_memalign(&data, 256, bytes) != 0)
    throw Refusal{Result::OutOfMemory};
  handOut(address, kind, std::shared_ptr<void>(data, std::free));
}

static void copy(void *to, const void *from, size_t bytes, Stream stream) {
  requireContext();
  requireRelaxedMode();
  requireUsable(stream);
  memcpy(to, from, bytes);
}

static std::optional<ForeignMemory> describe(const void *data) {
  if (state.foreignMemory.contains(data))
    return state.foreignMemory.at(data);
  if (state.resources.contains(data))
    return ForeignMemory{state.resources.at(data).gpu};
  return std::nullopt;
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

Result cuMemHostAlloc(void **data, size_t bytes, HostAllocation flags) {
  return serve([&] {
    require(flags == HostAllocation::DeviceMapped, "maps nothing");
    Address address;
    allocate(&address, bytes, "host memory");
    *data = memset(pointerTo(address), 0xA5, bytes);
  });
}

Result cuMemHostGetDevicePointer_v2(Address *address, void *data, unsigned) {
  return serve([&] {
    requireContext();
    *address = reinterpret_cast<Address>(lookUp(data, "host memory"));
  });
}

Result cuMemFreeHost(void *data) {
  return serveRelease([&] {
    requireContext();
    takeBack(data, "host memory");
  });
}

/// Knows only the first byte of an allocation.
Result cuPointerGetAttributes(unsigned count, PointerAttribute *questions,
                              void **answers, Address address) {
  return serve([&] {
    using enum PointerAttribute;
    std::map<PointerAttribute, int> facts{{DeviceOrdinal, -2}};
    if (std::optional<ForeignMemory> memory = describe(pointerTo(address)))
      facts = {{MemoryType, memory->isOnHost ? 1 : 2},
               {IsManaged, memory->isManaged},
               {DeviceOrdinal, memory->gpu}};
    for (unsigned index = 0; index < count; ++index)
      *static_cast<int *>(answers[index]) = facts[questions[index]];
  });
}

Result cuMemcpyHtoD_v2(Address to, const void *from, size_t bytes) {
  return serve([&] { copy(pointerTo(to), from, bytes, nullptr); });
}

Result cuMemcpyHtoDAsync_v2(Address to, const void *from, size_t bytes,
                            Stream stream) {
  return serve([&] { copy(pointerTo(to), from, bytes, stream); });
}

Result cuMemcpyDtoH_v2(void *to, Address from, size_t bytes) {
  return serve([&] { copy(to, pointerTo(from), bytes, nullptr); });
}

Result cuMemcpyDtoHAsync_v2(void *to, Address from, size_t bytes,
                            Stream stream) {
  return serve([&] { copy(to, pointerTo(from), bytes, stream); });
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
    lookUp(pool, "pool");
    allocate(address, bytes, "pooled memory");
  });
}

Result cuMemFreeAsync(Address address, Stream) {
  return serveRelease([&] { takeBack(pointerTo(address), "pooled memory"); });
}

} // extern "C"

} // namespace warpfold::test
