// Tells AddressSanitizer and ThreadSanitizer of fibers, whose switches they
// would take for wild jumps. Other builds get nothing from it.

#ifndef WARPFOLD_RUNTIME_DEVICES_CPU_FIBERANNOTATIONS_H
#define WARPFOLD_RUNTIME_DEVICES_CPU_FIBERANNOTATIONS_H

#include <cstddef>

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#elif defined(__SANITIZE_THREAD__)
#include <sanitizer/tsan_interface.h>
#endif

namespace warpfold::runtime::cpu {

/// A thread's own stack is neither created nor destroyed, and is looked up at
/// each switch, since the thread may be another one in each call.
struct FiberAnnotations {
#if defined(__SANITIZE_ADDRESS__)
  void create(void *stack, size_t bytes) {
    bottom = stack;
    size = bytes;
  }
  /// The dropped frames' red zones would haunt whatever is mapped here next.
  void destroy() { __asan_unpoison_memory_region(bottom, size); }
  void leaveFor(FiberAnnotations &next) {
    __sanitizer_start_switch_fiber(&fakeStack, next.bottom, next.size);
  }
  void arriveFrom(FiberAnnotations &last) {
    __sanitizer_finish_switch_fiber(fakeStack, &last.bottom, &last.size);
  }

  const void *bottom = nullptr;
  size_t size = 0;
  void *fakeStack = nullptr;
#elif defined(__SANITIZE_THREAD__)
  void create(void *, size_t) { fiber = __tsan_create_fiber(0); }
  void destroy() { __tsan_destroy_fiber(fiber); }
  /// Inlined, or its own return would be booked to the next fiber.
  [[gnu::always_inline]] void leaveFor(FiberAnnotations &next) {
    fiber = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(next.fiber, 0);
  }
  void arriveFrom(FiberAnnotations &) {}

  void *fiber = nullptr;
#else
  void create(void *, size_t) {}
  void destroy() {}
  void leaveFor(FiberAnnotations &) {}
  void arriveFrom(FiberAnnotations &) {}
#endif
};

} // namespace warpfold::runtime::cpu

#endif // WARPFOLD_RUNTIME_DEVICES_CPU_FIBERANNOTATIONS_H
